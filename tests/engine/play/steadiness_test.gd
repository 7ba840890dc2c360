# physics: jolt, 2d
extends "play.gd"
## How men carry themselves, measured as a player close by would see it.


## Counts turns of over 10 degrees that are turned back within half a second.
func twitches(men: Array, duration: float) -> int:
	var swings := men.map(
		func(man): return {facing = level.facing(level.body(man)), angle = 0.0, began = 0}
	)
	var count := 0
	for frame in int(duration * 60):
		await frames(1)
		for index in men.size():
			var swing: Dictionary = swings[index]
			var facing := level.facing(level.body(men[index]))
			var turn: float = swing.facing.angle_to(facing)
			swing.facing = facing
			if absf(turn) > 0.002 and signf(turn) != signf(swing.angle):
				count += int(absf(swing.angle) > deg_to_rad(10) and frame - swing.began < 30)
				swing.merge({angle = 0.0, began = frame}, true)
			swing.angle += turn
	return count


func test_a_squad_patrols_among_pillars_without_twitching():
	var pillars := []
	for index in 16:
		pillars.append(Rect2(index % 4 * 7 - 12 + index % 3, index / 4 * 7 - 12, 2, 2))
	level.field(Vector2(40, 40), pillars)
	var men := level.squad(Vector2(-16, -16), 5)
	men[0].patrol_route = level.route(
		[Vector2(15, 14), Vector2(-15, 10), Vector2(14, -14), Vector2(-16, -16)]
	)
	assert_lt(await twitches(men, 90), 12)


func test_a_squad_that_walks_back_along_its_own_trail_does_not_twitch():
	level.field(Vector2(50, 20))
	var men := level.squad(Vector2(-15, 0), 4)
	men[0].patrol_route = level.route([Vector2(15, 0), Vector2(-15, 0)])
	await assert_eventually(all_near([men[0]], Vector2(15, 0), 2), 25)
	await assert_eventually(func(): return level.where(men[0]).x < 5, 20)
	assert_eq(await twitches(men, 8), 0)


func test_a_trooper_gathers_speed_brakes_and_backs_away_slowly():
	level.field(Vector2(60, 30))
	var man := level.private(Vector2(-20, 0))
	man.profile = SquadAIProfile.preset("trooper")
	man.order_goto(level.point(Vector2(0, 0)))
	var speeds := [0.0]
	for frame in 360:
		await frames(1)
		speeds.append(level.plan(man.get_desired_velocity()).length())
	assert_near(speeds.max(), man.profile.run_speed, 0.05)
	assert_lt(level.distance(man, Vector2.ZERO), 0.6)
	assert_gt(speeds.filter(func(speed): return speed > 0.1 and speed < 4).size(), 24)

	man.rules_of_engagement = Private.ENGAGEMENT_ON_THE_MOVE
	level.intruder(Vector2(5, 0))
	await assert_eventually(filled(record(man, "attack_requested")), 5)
	man.order_goto(level.point(Vector2(-25, 0)))
	await seconds(1.5)
	assert_near(
		level.plan(man.get_desired_velocity()).x,
		-man.profile.run_speed * man.profile.back_speed_share,
		0.1
	)


func test_two_squads_pass_through_a_corridor_one_man_wide():
	for preset in ["normal", "trooper"]:
		await start_over()
		level.field(Vector2(40, 20), [Rect2(-5, -10, 10, 9.25), Rect2(-5, 0.75, 10, 9.25)])
		var squads := [level.squad(Vector2(-12, 0), 4), level.squad(Vector2(12, 0), 4, WEST)]
		for side in 2:
			squads[side][0].profile = SquadAIProfile.preset(preset)
			squads[side][0].order_goto(level.point(Vector2(15 - side * 30, 0)))
		var are_through := func():
			return (
				all_near(squads[0], Vector2(15, 0), 7).call()
				and all_near(squads[1], Vector2(-15, 0), 7).call()
			)
		await assert_eventually(are_through, 45, preset)
