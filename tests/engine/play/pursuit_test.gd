# physics: both, 2d
extends "play.gd"
## A faster pursuer lands a blow in bounded time, however the player moves.

enum Evasion { FLEE, HOP, CIRCLE, WEAVE, ORBIT }


## Far too much ground to bake.
func open_country():
	level.ground(Rect2(-200, -200, 400, 400))
	level.patch(Rect2(-200, -200, 400, 400))


func heading(evasion: Evasion, away: Vector2, time: float, turn_rate: float) -> Vector2:
	match evasion:
		Evasion.CIRCLE:
			return EAST.rotated(time * turn_rate)
		Evasion.WEAVE:
			return away.rotated(sin(time * 3))
		Evasion.ORBIT:
			return away.rotated(1.3)
	return away


func chase(number: int, movement: int):
	start_over()
	open_country()
	var random := seeded(number * 3 + movement)
	var run_speed := random.randf_range(2.5, 8)
	var speed := run_speed * random.randf_range(0.5, 0.9)
	var lead := random.randf_range(2.5, 6)
	var turn_rate := speed / random.randf_range(1.5, 8)
	var evasion := number % Evasion.size() as Evasion
	var jump := random.randf_range(4, 7) if evasion == Evasion.HOP else 0.0
	var bearing := EAST.rotated(random.randf() * TAU)
	var guard := level.private(Vector2.ZERO, bearing)
	var reach := random.randf_range(1, 2.5 if number % 3 == 0 else 1.3)
	guard.profile = profile({"run_speed": run_speed, "attack_range": reach})
	set_movement([guard], movement)
	var player := level.intruder(bearing * lead)
	level.body(player).get_child(0).shape.radius *= random.randf_range(0.7, 1.6)
	await until(all_in([guard], Private.STATE_ATTACK), 2)

	var blows := record(guard, "attack_requested")
	var time := [0.0]
	var evade := func(count: int):
		time[0] += get_physics_process_delta_time()
		var away := level.where(guard).direction_to(level.where(player))
		step(player, heading(evasion, away, time[0], turn_rate) * speed, jump)
		return blows.size() >= count
	var story := (
		"seed %d: %s at %.1f m/s from %.1f m/s, reach %.2f"
		% [number, Evasion.find_key(evasion), speed, run_speed, reach]
	)
	var limit := 3 + 1.25 * lead / (run_speed - speed)
	# At arm's length, an orbit keeps ahead of his aim, so the second blow has no bound.
	if await assert_eventually(evade.bind(1), limit, story) and evasion != Evasion.ORBIT:
		var count := 2 if evasion == Evasion.WEAVE else 4
		await assert_eventually(evade.bind(count), 5, story + ", and again")


func test_one_who_slides_catches_any_slower_player():
	for number in seeds(15):
		await chase(number, Private.MOVEMENT_SLIDE)


func test_one_who_glides_catches_any_slower_player():
	for number in seeds(15):
		await chase(number, Private.MOVEMENT_GLIDE)


func test_one_whom_the_game_moves_catches_any_slower_player():
	for number in seeds(15):
		await chase(number, Private.MOVEMENT_EXTERNAL)


func test_a_faster_player_gets_away():
	for movement in MOVEMENTS:
		start_over()
		open_country()
		var guard := level.private(Vector2.ZERO)
		set_movement([guard], movement)
		var player := level.intruder(Vector2(3, 0))
		var blows := record(guard, "attack_requested")
		await assert_eventually(all_in([guard], Private.STATE_ATTACK), 2)
		await until(walking(player, [Vector2(40, 0)], 5), 8)
		assert_gt(level.where(guard).x, 20, "he gave chase")
		assert_eq(blows, [])


func test_laps_of_a_table_or_a_pillar_do_not_save_him():
	for movement in MOVEMENTS:
		for size in [1.5, 4.0]:
			for build in ["low_wall", "wall"]:
				start_over()
				var solid := Rect2(-size / 2, -size / 2, size, size)
				level.call(build, solid)
				level.field(Vector2(24, 24))
				var lap := SquadAITestLevel.corners(solid.grow(0.9))
				var guard := level.private(lap[0] + WEST * 4)
				set_movement([guard], movement)
				var player := level.intruder(lap[0])
				var blows := record(guard, "attack_requested")
				await until(all_in([guard], Private.STATE_ATTACK), 2)
				var laps := walking(player, lap + lap + lap + lap + lap + lap, 3.2)
				await until(func(): return laps.call() or blows, 15)
				assert_ne(blows, [], "movement %d, a %s of %s m" % [movement, build, size])


func test_a_whole_squad_does_not_get_in_its_own_way():
	for movement in MOVEMENTS:
		for width in [2.4, 20.0]:
			start_over()
			level.field(Vector2(90, width))
			var men := level.squad(Vector2(-38, 0), 1)
			for place in [-39.5, -41.0, -42.5]:
				men.append(level.private(Vector2(place, 0), EAST, men[0]))
			set_movement(men, movement)
			var player := level.intruder(Vector2(-33, 0))
			var blows := record(men, "attack_requested")
			await until(any_in(men, Private.STATE_ATTACK), 2)
			var flee := walking(player, [Vector2(44, 0)], 3.4)
			var story := "movement %d, %s m wide" % [movement, width]
			await assert_eventually(func(): return not flee.call() and blows, 8, story)
