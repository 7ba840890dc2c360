# physics: jolt, 2d
extends "play.gd"
## Reach counts to the target's body, and aim follows the eye.


## A target whose collision shape is a box, [code]size.x[/code] from west to east.
func hulk(at: Vector2, size: Vector2, height: float) -> SquadAITarget:
	var target := level.intruder(at, level.upright())
	var shape := level.box_shape(size)
	if not is_flat():
		shape.shape.size.y = height
		shape.position.y = height / 2
	level.body(target).get_child(0).free()
	level.body(target).add_child(shape)
	target.height = height
	return target


func test_wide_long_tall_and_tiny_bodies_are_struck_from_beside_them():
	var shapes := [[4, 4, 2], [7, 2, 1.5], [1.2, 6, 1], [1, 1, 7], [0.2, 0.2, 0.25]]
	for index in shapes.size() * 3:
		start_over()
		level.field(Vector2(30, 30))
		var shape: Array = shapes[index % shapes.size()]
		var size := Vector2(shape[0], shape[1])
		var bearing := EAST.rotated(index * 0.9)
		var guard := level.private(bearing * 8, -bearing)
		set_movement([guard], MOVEMENTS[index % 3])
		hulk(Vector2.ZERO, size, shape[2])
		var blows := record(guard, "attack_requested")
		var story := "%s from %s, movement %d" % [shape, bearing, guard.movement]
		await assert_eventually(filled(blows, 2), 6, story)
		var gap := (level.where(guard).abs() - size / 2).max(Vector2.ZERO).length()
		assert_lt(gap, 1.2, story)
		assert_gt(gap, SquadAITestLevel.BODY_RADIUS - 0.05, story)


func test_a_cart_that_drives_off_is_caught():
	for size in [Vector2(5, 2), Vector2(2, 5), Vector2(3, 3)]:
		for movement in MOVEMENTS:
			start_over()
			level.field(Vector2(70, 12))
			var guard := level.private(Vector2(-32, 0))
			set_movement([guard], movement)
			var cart := hulk(Vector2(-25, 0), size, 1.5)
			var blows := record(guard, "attack_requested")
			await until(all_in([guard], Private.STATE_ATTACK), 2)
			var drive := walking(cart, [Vector2(32, 0)], 3)
			var story := "%s, movement %d" % [size, movement]
			await assert_eventually(func(): return not drive.call() and blows.size() > 1, 8, story)


func test_a_man_on_level_ground_is_reached_at_the_attack_range():
	for reach in [1.2, 2.5, 9.0]:
		start_over()
		level.field(Vector2(24, 24))
		var guard := level.private(Vector2.ZERO)
		guard.profile = profile({"attack_range": reach})
		guard.movement = Private.MOVEMENT_EXTERNAL
		var player := level.intruder(EAST * (reach + 0.05))
		var blows := record(guard, "attack_requested")
		await assert_throughout(blows.is_empty, 3, str(reach))
		level.move(player, EAST * (reach - 0.05))
		await assert_eventually(filled(blows), 1.5, str(reach))


# physics: both
func test_a_low_crate_gives_no_immunity():
	var index := 0
	for height in [0.4, 0.8, 1.2]:
		for size in [Vector2(0.8, 0.8), Vector2(1.4, 1.4), Vector2(1, 5)]:
			index += 1
			start_over()
			level.block(Rect2(-size / 2, size), 0, height)
			level.field(Vector2(20, 20))
			var bearing := EAST.rotated(index * 0.7)
			var guard := level.private(bearing * 7, -bearing)
			set_movement([guard], MOVEMENTS[(index + index / 3) % 3])
			lift(level.intruder(Vector2.ZERO), height)
			var story := "%s by %s m from %s, movement %d" % [size, height, bearing, guard.movement]
			await assert_eventually(filled(record(guard, "attack_requested"), 2), 7, story)


# physics: jolt
func test_a_high_perch_is_safe_until_he_steps_off_it():
	for height in [3.0, 4.5]:
		start_over()
		level.block(Rect2(-0.5, -0.5, 1, 1), 0, height)
		level.field(Vector2(24, 24))
		var guard := level.private(Vector2(-9, 0))
		var player := lift(level.intruder(Vector2.ZERO), height)
		var blows := record(guard, "attack_requested")
		await assert_eventually(all_in([guard], Private.STATE_ATTACK), 3)
		await assert_throughout(blows.is_empty, 6, str(height))
		var jump_down := walking(player, [Vector2(0, 4)], 3)
		await assert_eventually(jump_down, 3)
		player.make_noise(20)
		await assert_eventually(filled(blows), 6, str(height))


func test_a_turret_fires_where_its_eye_points_whichever_way_its_hull_does():
	for hull in [EAST, NORTH, WEST]:
		start_over()
		level.field(Vector2(30, 30))
		var tank := level.private(Vector2.ZERO, hull)
		tank.profile = riflemen({"peripheral_angle_degrees": 360, "peripheral_acuity": 1})
		tank.movement = Private.MOVEMENT_EXTERNAL
		tank.eye = level.add(level.make("Marker"), Vector2.ZERO, NORTH, level.body(tank))
		if not is_flat():
			tank.eye.position.y = 1.5
		level.intruder(Vector2(10, 0))
		var shots := record(tank, "attack_requested")
		await assert_eventually(all_in([tank], Private.STATE_ATTACK), 2)
		await assert_throughout(shots.is_empty, 2, "the hull faces %s" % hull)
		level.turn(tank.eye, EAST)
		await assert_eventually(filled(shots, 2), 2.5, "the hull faces %s" % hull)
