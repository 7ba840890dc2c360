# timeout: 300
extends "sample.gd"

const WOODS = Vector3(-33.5, 0, 19.5)


func before_each():
	await open("outpost")


func kill(callsign):
	for unit in sample.roster.units:
		if unit.callsign == callsign:
			unit.get_driven_body().take_damage(INF)


func test_the_demo_raises_the_alarm_and_wins():
	var orders = []
	sample.commander.message_sent.connect(func(message): orders.append(message.kind))
	sample.get_node("ScriptedIntruder").take_over()
	await assert_eventually(is_over, 170)
	assert_has(orders, SquadAIMessage.KIND_ENEMY_SIGHTED)
	assert_true(sample.won, sample.outcome)


func test_a_guard_catches_a_walker_but_not_a_runner():
	for gait in [Intruder.Gait.WALK, Intruder.Gait.RUN]:
		await open("outpost")
		var intruder = sample.intruder
		intruder.reads_input = false
		intruder.position = Vector3(-3, 0, 25)
		await assert_eventually(func(): return sample.was_seen, 45)
		intruder.gait = gait
		intruder.direction = Vector3.LEFT
		await until(func(): return is_over() or intruder.position.x < -30, 12)
		assert_eq(intruder.is_alive(), gait == Intruder.Gait.RUN, str(intruder.position))
		assert_lt(intruder.position.x, -6, "he was on his way")


func test_left_alone_every_squad_patrols_and_nobody_finds_the_intruder():
	var guards = sample.roster.units
	var starts = guards.map(func(guard): return guard.get_driven_body().position)
	var reach = guards.map(func(_guard): return 0.0)
	for second in 90:
		await seconds(1)
		for index in guards.size():
			var distance = guards[index].get_driven_body().position.distance_to(starts[index])
			reach[index] = max(reach[index], distance)
	assert_gt(reach.min(), 8)
	assert_eq(guards.filter(func(guard): return guard.get_awareness() > 0), [])
	await assert_eventually(func(): return "report." in radio_lines(), 10)


func test_the_codebook_and_then_the_jeep_win():
	sample.intruder.target.enabled = false
	sample.intruder.position = Vector3(-35, 0, 22)
	await seconds(2)
	assert_false(is_over(), "the jeep alone")
	sample.intruder.position = Vector3(6.3, 0, -14.5)
	await assert_eventually(func(): return sample.jeep.available, sample.codebook.seconds + 0.5)
	sample.intruder.position = Vector3(-35, 0, 22)
	await assert_eventually(is_over, 2)
	assert_true(sample.won)
	assert_true(sample.hud.get_node("%Banner").visible)


func test_standing_in_the_square_loses_and_r_restarts():
	sample.intruder.position = Vector3(0, 0, -3)
	await assert_eventually(is_over, 60)
	assert_false(sample.won)
	await press(KEY_R)
	assert_false(is_over())
	assert_near(sample.intruder.position, WOODS, 0.1)


func test_lamplight_shows_him_and_sneaking_hides_him():
	var intruder = sample.intruder
	assert_near(intruder.target.visibility, Intruder.SHADOW_VISIBILITY, 0.001)
	intruder.position = Vector3(1, 0, 3.5)
	await frames(2)
	assert_near(intruder.target.visibility, 1.0, 0.001)
	intruder.reads_input = false
	intruder.gait = Intruder.Gait.SNEAK
	await frames(2)
	assert_near(intruder.target.visibility, Intruder.SNEAK_VISIBILITY, 0.001)


func test_a_stone_draws_a_guard_to_where_it_fell():
	var landing = Vector3(-6, 0, 27)
	sample.intruder.position = Vector3(-19, 0, 27)
	sample.intruder.throw_stone(landing)
	sample.intruder.position = WOODS
	var is_there = func(guard): return guard.get_driven_body().position.distance_to(landing) < 3
	await assert_eventually(func(): return sample.roster.units.any(is_there), 15)


func test_the_jammer_must_be_fetched_and_then_silences_guards_until_it_runs_down():
	var intruder = sample.intruder
	intruder.target.enabled = false
	await press(KEY_Q)
	assert_false(intruder.jammer.enabled)
	intruder.position = Vector3(-22.5, 0, -13.6)
	await seconds(1)
	await press(KEY_Q)
	intruder.position = Vector3(4, 0, -18.5)
	await assert_eventually(func(): return not sample.commander.is_radio_working(), 1)
	await assert_eventually(func(): return not intruder.jammer.enabled, Intruder.BATTERY_SECONDS)
	await assert_eventually(sample.commander.is_radio_working, 1)


func test_a_searchlight_brings_a_squad():
	sample.intruder.position = sample.get_node("Cameras/Yard/From").position
	sample.commander.get_effective_profile().sight_range = 0
	await assert_eventually(func(): return "on camera" in radio_lines(), 5)


func test_the_commanders_death_puts_out_the_searchlights_and_reddens_the_lamps():
	var light = sample.get_node("Compound/Lamps/Lamp1/Light")
	var before = light.light_color
	kill("Command")
	await seconds(2)
	assert_false(sample.get_node("Cameras/Gate/Searchlight/Light").visible)
	assert_false(sample.get_node("Compound/Headquarters/RadioMast/Beacon").visible)
	assert_lt(light.light_color.g, before.g - 0.3)


func test_a_wall_cuts_a_cone_and_low_cover_only_dims_it():
	var cones = sample.get_node("VisionCones")
	var seen = cones.measure(Vector3(-4.2, 0, -2), Vector3.FORWARD, 14)
	assert_near(seen, Vector2(5.8, 3.45), 0.1)


func test_a_fallen_guards_radio_sends_a_squad_where_the_cursor_is():
	var intruder = sample.intruder
	var victim = sample.get_node("Garrison/Echo/Echo2")
	var leader = victim.get_parent()
	intruder.target.enabled = false
	victim.corpse_hidden = true
	victim.get_driven_body().position = Vector3(-30, 0, 19)
	await frames(2)
	kill("Echo 2")
	await seconds(1)
	intruder.position = Vector3(-30.8, 0, 19)
	await assert_eventually(func(): return intruder.radio.taken_from == victim, 1)
	await assert_throughout(
		func(): return leader.get_state() == Private.STATE_PATROL, 25, "the roll is answered"
	)
	await press(KEY_F)
	await assert_eventually(func(): return leader.get_state() == Private.STATE_ENGAGE, 2)
	assert_true(leader.get_contacts()[0].is_forged)


func test_a_hunt_finds_one_who_hides_and_the_end_says_how():
	var intruder = sample.intruder
	intruder.position = Vector3(-3, 0, 26)
	await assert_eventually(func(): return sample.was_seen, 45)
	await seconds(0.3)
	intruder.position = WOODS
	await assert_eventually(func(): return "sweep out" in radio_lines(), 30)
	await assert_eventually(is_over, 120)
	assert_has(
		Debrief.words_for(intruder.director.get_detection_chain(intruder)), "during the hunt"
	)


func test_he_sneaks_into_the_locker_and_a_patrol_walks_past():
	var intruder = sample.intruder
	intruder.reads_input = false
	intruder.gait = Intruder.Gait.SNEAK
	intruder.position = sample.get_node("Fixtures/Locker").position
	var is_beside = func(guard):
		return guard.get_driven_body().position.distance_to(intruder.position) < 4
	await assert_eventually(func(): return sample.roster.units.any(is_beside), 60)
	await seconds(5)
	assert_eq([sample.was_seen, intruder.figure.visible], [false, false])


func test_a_guard_with_no_radio_runs_to_the_alarm():
	var rings = []
	sample.get_node("Fixtures/Panel/Alarm").sounded.connect(rings.append)
	for guard in sample.roster.units:
		guard.radio_enabled = false
	sample.intruder.health.max_health = 1e9
	sample.intruder.position = Vector3(1, 0, 13)
	await assert_eventually(func(): return rings.size() == 1, 30)
