# physics: both, 2d
extends SquadAIRaid
## Raiders who fight their way to an objective.

const START := Vector2(-34, 0)
const GOAL := Vector2(32, 0)


func before_each():
	super()
	level.field(Vector2(84, 36))
	build_keypad(GOAL, 8, 2)


## An enemy who cannot be killed, and who hits every raider twice a second.
func open_fire(at: Vector2, men: Array) -> SquadAITarget:
	var defender := level.intruder(at)
	var clock := Timer.new()
	clock.process_callback = Timer.TIMER_PROCESS_PHYSICS
	clock.timeout.connect(defender.report_shot)
	for man in men:
		clock.timeout.connect(man.report_hit.bind(level.body(defender)))
	defender.add_child(clock)
	clock.start(0.5)
	return defender


func test_of_six_under_fire_three_at_most_break_off_and_the_rest_gain_ground():
	var men := raiders(START, 6)
	open_fire(Vector2(-8, 12), men)
	var passive_shots := []
	for man in men:
		man.attack_requested.connect(
			func(_target):
				if not is_active(man):
					passive_shots.append(level.where(man).x)
		)
	var most_active := [0]
	var three_arrived := func():
		most_active[0] = maxi(most_active[0], men.filter(is_active).size())
		return men.filter(func(man): return level.distance(man, GOAL) < 7).size() >= 3

	await assert_eventually(three_arrived, 45)
	assert_eq(most_active[0], 3)
	if assert_gt(passive_shots.size(), 5):
		assert_gt(passive_shots.max() - passive_shots.min(), 10, "they shot on the move")


func test_half_of_any_number_rounded_down_may_break_off():
	var men := raiders(START, 7)
	men[0].profile = profile({"run_speed": 0.2, "walk_speed": 0.2}, SquadAIProfile.preset("normal"))
	open_fire(START + Vector2(12, 0), men)
	var caps := []
	while men:
		await seconds(4)
		caps.push_front(men.filter(is_active).size())
		spirit_away([men.pop_back()])
	assert_eq(caps, [0, 1, 1, 2, 2, 3, 3])


func test_a_sole_survivor_never_turns_aside_but_shoots_on_the_move():
	var men := raiders(START, 4)
	var survivor: Private = men.pop_back()
	open_fire(Vector2(-10, 9), [survivor])
	var shots := record(survivor, "attack_requested")
	await seconds(3)
	for man in men:
		man.report_death()
		level.body(man).collision_layer = 0
	await seconds(0.5)
	shots.clear()

	var strayed := []
	var done := func():
		if is_active(survivor) or survivor.get_state() != Private.STATE_OBJECTIVE:
			strayed.append(survivor.explain())
		return keypad.is_completed()
	await assert_eventually(done, 60)
	assert_eq(strayed.slice(0, 1), [])
	assert_gt(shots.size(), 2)


func test_a_force_field_across_the_route_is_attacked_and_the_rest_ignored():
	var across := level.emplacement(SquadAITarget.KIND_OBSTACLE, Vector2(0, 0), Vector2(0.4, 10))
	across.width = 10
	var beside := level.emplacement(SquadAITarget.KIND_OBSTACLE, Vector2(-14, 11), Vector2(0.4, 4))
	beside.width = 4
	level.emplacement(SquadAITarget.KIND_TURRET, Vector2(-16, -9), Vector2.ONE, NORTH)
	var men := raiders(START, 3)
	var attacks := record(men, "attack_requested")

	await assert_eventually(filled(attacks, 6), 20)
	var field := level.body(across)
	assert_true(attacks.all(func(target): return target == field))
	var spent := attacks.size()
	across.report_death()
	field.queue_free()
	await assert_eventually(keypad.is_completed, 30, "the route resumes")
	assert_eq(attacks.size(), spent)


func test_a_turret_that_covers_the_route_is_attacked():
	var turret := level.emplacement(SquadAITarget.KIND_TURRET, Vector2(-10, -9), Vector2.ONE, SOUTH)
	var attacks := record(raiders(START, 2), "attack_requested")
	if await assert_eventually(filled(attacks), 12):
		assert_eq(attacks[0], level.body(turret))


func test_a_target_as_the_objective_is_destroyed():
	var generator := level.emplacement(SquadAITarget.KIND_OBSTACLE, Vector2(0, 8), Vector2(2, 2))
	var men := raiders(START, 2)
	men[0].objective = generator
	var attacks := record(men, "attack_requested")
	await assert_eventually(filled(attacks, 3), 20)
	generator.report_death()
	level.body(generator).queue_free()
	await assert_eventually(all_in(men, Private.STATE_PATROL), 10)


func test_after_a_fight_a_holder_resumes_the_step_that_he_left():
	var first := level.marker(GOAL + Vector2(-3, 4), WEST)
	var second := level.marker(GOAL + Vector2(-3, -4), WEST)
	keypad.primary = role([step(SquadAIStep.KIND_WORK, 100, level.marker(GOAL))])
	keypad.primary.may_fight = false
	keypad.secondaries.resize(1)
	keypad.secondaries[0] = role(
		[step(SquadAIStep.KIND_GO_TO, 0, first), step(SquadAIStep.KIND_GUARD, 0, second)]
	)
	var men := await file_in(2)
	var guard: Private = men[1]
	await assert_eventually(all_near([guard], first, 1), 8)
	await assert_eventually(all_near([guard], second, 1), 8)
	await seconds(1)
	var left := record(keypad, "role_left")
	var resumed := record(guard, "role_resumed")

	var enemy := level.intruder(GOAL + Vector2(-10, -4))
	await assert_eventually(all_near([guard], enemy, 2), 8)
	enemy.report_death()
	await assert_eventually(filled(resumed), 5)
	await assert_throughout(func(): return level.distance(guard, first) > 3, 5, "not from the top")
	assert_lt(level.distance(guard, second), 1)
	assert_eq([left, resumed.size()], [[guard], 1])
	assert_lt(level.distance(men[0], GOAL), 1, "the operator never left")


func test_a_target_objective_is_over_while_the_target_is_dead():
	var generator := level.emplacement(SquadAITarget.KIND_OBSTACLE, Vector2(0, 8), Vector2(2, 2))
	var men := raiders(START, 2)
	await frames(3)
	generator.report_death()
	await frames(3)
	men[0].objective = generator
	await seconds(1)
	await assert_throughout(all_in(men, Private.STATE_PATROL), 2, "it was dead when named")
	var attacks := record(men, "attack_requested")
	generator.reset()
	await assert_eventually(filled(attacks, 3), 20, "it stands again")


func test_naming_a_target_again_tells_them_where_it_is_now():
	var courier := level.intruder(Vector2(0, 8))
	courier.visibility = 0
	var men := raiders(START, 2)
	men[0].objective = courier
	await seconds(1)
	level.move(courier, Vector2(0, -8))
	await frames(2)
	men[0].objective = courier
	await assert_eventually(all_near(men, Vector2(0, -8), 7), 20)
