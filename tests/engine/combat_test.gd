# physics: both, 2d
extends SquadAIStory
## The attack contract, cover, and the signals of a fight.


func test_a_rifleman_requests_attacks_at_his_rate_until_he_sees_the_death():
	level.field()
	var man := level.private(Vector2.ZERO)
	man.profile = profile({"uses_cover": false}, SquadAIProfile.preset("rifleman"))
	var attacks := record(man, "attack_requested")
	var intruder := level.intruder(Vector2(12, 0))
	await assert_eventually(filled(attacks), 3)
	assert_eq([attacks[0], man.get_attack_target()], [level.body(intruder), level.body(intruder)])
	await seconds(10.5 * man.profile.attack_interval)
	assert_near(attacks.size(), 11, 1)

	intruder.report_death()
	level.body(intruder).queue_free()
	await assert_eventually(all_in([man], Private.STATE_PATROL), 2, "no search for a dead man")


func test_a_rifleman_takes_cover_at_a_marker():
	level.low_wall(Rect2(3, 2, 0.5, 3))
	level.field()
	level.director().geometry_cover = false
	var spot := level.marker(Vector2(2.3, 3.5))
	spot.add_child(SquadAICover.new())
	await take_cover_near(level.where(spot), 0.7)


func test_a_rifleman_finds_cover_in_the_level_itself():
	level.low_wall(Rect2(3, 2, 0.5, 3))
	level.field()
	await take_cover_near(Vector2(2.4, 3.5), 2)


func take_cover_near(spot: Vector2, reach: float):
	var man := level.private(Vector2.ZERO)
	man.profile = profile({"hiding": 0.8}, SquadAIProfile.preset("rifleman"))
	var crouches := record(man, "crouch_changed")
	var attacks := record(man, "attack_requested")
	level.intruder(Vector2(17, 3))
	await assert_eventually(man.is_in_cover, 8)
	assert_lt(level.distance(man, spot), reach)
	await assert_eventually(filled(crouches), 4)
	await assert_eventually(filled(attacks, attacks.size() + 1), 10, "he rises to fire")


func test_each_signal_marks_one_change():
	level.low_wall(Rect2(3, 2, 0.5, 3))
	level.field()
	var men := level.squad(Vector2(-4, 0), 4, EAST, level.headquarters())
	men[0].difficulty = Private.DIFFICULTY_NORMAL
	var man: Private = men[1]
	var getters := {
		"suspicion_changed": man.get_suspicion,
		"crouch_changed": man.is_crouching,
		"panic_changed": man.is_panicked,
		"plan_changed": man.get_plan,
		"metastate_changed": man.get_metastate,
	}
	var histories := {}
	for signal_name in getters:
		histories[signal_name] = record(man, signal_name)
		histories[signal_name].append(getters[signal_name].call())
	var ranks := record(man, "rank_changed")
	var states := record(man, "state_changed")
	var gained := record(man, "contact_gained")
	var lost := record(man, "contact_lost")
	var in_step := func():
		var state: int = states.back()[1] if states else Private.STATE_PATROL
		var agrees := func(key): return histories[key].back() == getters[key].call()
		return state == man.get_state() and getters.keys().all(agrees)

	var intruder := level.intruder(Vector2(14, 3))
	await assert_throughout(in_step, 8)
	men[0].report_death()
	await assert_throughout(in_step, 6)
	intruder.visibility = 0
	await assert_throughout(in_step, 45)
	intruder.visibility = 1
	level.move(intruder, level.where(man) + level.facing(man) * 2)
	await assert_eventually(filled(gained, gained.size() + 1), 3)
	man.report_death()
	man.report_death()
	await frames(3)

	assert_eq(states.back()[1], Private.STATE_DEAD)
	for index in states.size():
		assert_ne(states[index][0], states[index][1])
		assert_eq(states[index][0], states[index - 1][1] if index else Private.STATE_PATROL)
	for signal_name in histories:
		var history: Array = histories[signal_name]
		assert_true(history.size() > 1 or signal_name == "crouch_changed", signal_name)
		for index in range(1, history.size()):
			assert_ne(history[index], history[index - 1], signal_name)
	assert_eq(ranks, [Private.RANK_LEADER, Private.RANK_NONE])
	assert_eq(lost.size(), gained.size())
