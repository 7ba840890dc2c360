extends "play.gd"
## The height of the view, and looking up and down with reason.


## A guard who faces east at the origin, and a player on a thin ledge at [param offset] from his
## feet. The guard's floor is a pillar, so it hides little below him.
func across_a_gap(offset: Vector2, values := {}) -> Array:
	start_over()
	level.patch(Rect2(-0.3, -0.3, 0.6, 0.6))
	level.block(Rect2(-0.3, -0.3, 0.6, 0.6), -20, 0)
	var guard := level.private(Vector2.ZERO)
	guard.profile = riflemen(values)
	var player := lift(level.intruder(EAST * offset.x), offset.y)
	return [guard, player]


## A hall with a beam under its roof, [param ahead] of a guard, and a player on the beam.
func under_a_beam(ahead: float, height: float) -> Array:
	start_over()
	level.block(Rect2(ahead - 0.15, -8, 0.3, 16), height - 0.2, height)
	level.field(Vector2(24, 24))
	return [level.private(Vector2.ZERO), lift(level.intruder(EAST * ahead), height)]


func test_a_calm_guard_sees_only_within_the_height_of_his_view():
	for angle in [40, 90, 130]:
		for distance in [3.5, 6.0]:
			for margin in [-6, 6]:
				var rise: float = distance * tan(deg_to_rad(angle / 2.0 + margin))
				# His eye is at 1.6 m. Above it the feet show first, and below it the head.
				for height in [1.6 + rise, 1.6 - rise - 1.8]:
					var offset := Vector2(distance, height)
					var guard = across_a_gap(offset, {"vertical_angle_degrees": angle})[0]
					var noticed := await until(func(): return guard.get_detection() > 0, 0.7)
					assert_eq(noticed, margin < 0, "%d° and %s" % [angle, offset])


func test_a_view_of_180_degrees_takes_in_all_heights():
	for height in [12.0, -8.0]:
		var guard = across_a_gap(Vector2(3, height), {"vertical_angle_degrees": 180})[0]
		await assert_eventually(all_in([guard], Private.STATE_ATTACK), 3, str(height))


func test_a_noise_from_the_rafters_gives_him_away():
	for place in [Vector2(3, 6), Vector2(5, 8), Vector2(-3, 5)]:
		var pair := under_a_beam(place.x, place.y)
		await assert_throughout(func(): return pair[0].get_detection() == 0, 3, str(place))
		pair[1].make_noise(15)
		await assert_eventually(all_in([pair[0]], Private.STATE_ATTACK), 6, str(place))


func test_a_hit_from_above_or_below_is_answered():
	for offset in [Vector2(4, 9), Vector2(-4, 9), Vector2(4, -7), Vector2(-5, -8)]:
		var pair := across_a_gap(offset)
		await assert_throughout(func(): return pair[0].get_detection() == 0, 1, str(offset))
		pair[0].report_hit(level.body(pair[1]))
		await assert_eventually(filled(record(pair[0], "attack_requested"), 3), 7, str(offset))


func test_a_searcher_looks_up_though_the_noise_was_on_the_floor():
	for height in [5.0, 7.0]:
		var pair := under_a_beam(2, height)
		await seconds(0.5)
		level.director().report_noise(level.point(Vector2(3, 2)), 10)
		await assert_eventually(func(): return pair[0].get_detection() > 0.3, 12, str(height))


func test_a_rifleman_keeps_firing_at_a_man_who_crosses_over_his_head():
	for speed in [1.5, 3.4]:
		start_over()
		level.block(Rect2(-14, 0.9, 28, 0.2), 4.8, 5)
		level.field(Vector2(30, 30))
		var guard := level.private(Vector2.ZERO)
		guard.profile = riflemen({"uses_cover": false})
		var player := lift(level.intruder(Vector2(10, 1)), 5)
		await assert_eventually(filled(record(guard, "attack_requested")), 3)
		var losses := record(guard, "contact_lost")
		await assert_eventually(walking(player, [Vector2(-6, 1)], speed), 12)
		await assert_eventually(filled(record(guard, "attack_requested")), 2, str(speed))
		assert_eq(losses, [], str(speed))
