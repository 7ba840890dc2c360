# timeout: 400
extends "sample.gd"

const STOREY = 3.6

var spy:
	get:
		return sample.spy


func before_each():
	await open("embassy")


func unit(callsign):
	return sample.roster.units.filter(func(man): return man.callsign == callsign)[0]


func go_unseen(place):
	spy.agent.enabled = false
	if sample.has_node("Vale"):
		sample.get_node("Vale").free()
	spy.position = place
	await frames(3)


func prompt():
	return "" if spy.get_usable() == null else spy.get_usable().get_prompt(spy)


func send(event, values):
	for property in values:
		event.set(property, values[property])
	Input.parse_input_event(event)
	await frames(2)


func test_the_demo_shoots_its_way_out():
	sample.get_node("ScriptedSpy").take_over()
	await assert_eventually(is_over, 240)
	assert_true(sample.won, sample.outcome)
	assert_has(sample.outcome, "saw you at the ")


func test_left_alone_they_use_doors_stairs_and_the_lift_and_notice_nothing():
	var used = {}
	for link in sample.find_children("*", "SquadAILink", true, false):
		link.crossing_ended.connect(func(_unit, succeeded): used[link.kind] = succeeded)
	await assert_throughout(
		func(): return sample.roster.units.all(func(man): return man.get_awareness() == 0), 120
	)
	assert_eq(used, {SquadAILink.KIND_DOOR: true, SquadAILink.KIND_LIFT: true})


func test_a_gamepad_moves_looks_and_fires():
	var start = spy.position
	var shots = []
	spy.weapon.fired.connect(shots.append.bind(true))
	await send(InputEventJoypadMotion.new(), {axis = JOY_AXIS_LEFT_Y, axis_value = -1.0})
	await seconds(1)
	assert_lt(spy.position.z, start.z - 1.5)
	await send(InputEventJoypadMotion.new(), {axis = JOY_AXIS_RIGHT_X, axis_value = 1.0})
	await send(InputEventJoypadMotion.new(), {axis = JOY_AXIS_TRIGGER_RIGHT, axis_value = 1.0})
	await send(InputEventJoypadButton.new(), {button_index = JOY_BUTTON_B, pressed = true})
	assert_lt(spy.look.x, -0.1)
	assert_eq([shots.size(), spy.crouching], [1, true])


func test_the_office_opens_only_with_the_key():
	await go_unseen(Vector3(9, STOREY, -2.6))
	unit("Charlie").order_hold()
	assert_eq(prompt(), "Locked")
	await press(KEY_E)
	await seconds(1)
	assert_false(sample.office_door.is_open())
	sample.key.use(spy)
	await press(KEY_E)
	await assert_eventually(sample.office_door.is_open, 1)


func test_he_rides_the_lift_and_climbs_both_ladders():
	await go_unseen(Vector3(11.8, 0.05, -8.2))
	assert_eq(prompt(), "Go up")
	await press(KEY_E)
	await assert_eventually(
		func(): return prompt() == "Go down" and spy.position.y > STOREY - 0.1, 4
	)
	for climb in [
		[Vector3(-18, 0, -9), 1], [Vector3(-15, STOREY, 0), 2], [Vector3(-13.4, 2 * STOREY, 0), 1]
	]:
		await go_unseen(climb[0])
		await press(KEY_E)
		await seconds(4)
		assert_true(spy.is_free() and spy.is_on_floor())
		assert_near(spy.position.y, climb[1] * STOREY, 0.05)


func test_a_lamp_that_is_shot_out_hides_him_until_a_guard_mends_it():
	var lamp = sample.get_node("Level/Lamps/Yard")
	await go_unseen(lamp.position + Vector3(1, 0, -0.5))
	await seconds(0.3)
	assert_gt(spy.agent.visibility, 0.9)
	spy.fire_at(lamp.get_node("Head").global_position)
	await seconds(0.3)
	assert_lt(spy.agent.visibility, 0.45)
	await go_unseen(Vector3(-30, 0, 20))
	await assert_eventually(func(): return not lamp.is_broken, 150)


func test_a_locker_hides_him_from_the_patrol():
	await go_unseen(Vector3(-12.5, 0, -7))
	await press(KEY_E)
	spy.agent.enabled = true
	var body = unit("Bravo 1").get_driven_body()
	await assert_eventually(func(): return body.position.distance_to(spy.position) < 3.5, 40)
	await seconds(4)
	assert_eq([sample.was_seen, prompt()], [false, "Step out"])


func test_nobody_is_knocked_out_through_a_wall():
	unit("Command").get_driven_body().position = Vector3(-12, STOREY, -5.1)
	await go_unseen(Vector3(-12, STOREY, -3.9))
	assert_eq(prompt(), "Cut the wires")


func test_a_knock_out_a_radio_and_the_key_are_kept_at_a_checkpoint():
	var body = unit("Command").get_driven_body()
	await go_unseen(body.position + Vector3(0, 0, 1))
	for expected in ["Knock out", "Take the radio"]:
		assert_eq(prompt(), expected)
		await press(KEY_E)
	sample.get_node("Garrison/Reinforcements").squads_sent = 1
	sample.get_node("Level/Lamps/Hall").is_broken = true
	sample.key.use(spy)
	await seconds(0.5)
	var place = spy.position
	spy.take_damage(INF)
	await assert_eventually(is_over, 1)
	await press(KEY_R)
	await frames(3)
	assert_false(is_over())
	assert_near(spy.position, place, 0.05)
	assert_eq(
		[unit("Command").get_state(), spy.radio.taken_from],
		[Private.STATE_KNOCKED_OUT, unit("Command")]
	)
	assert_eq(sample.get_goal(), sample.dossier)
	assert_true(sample.get_node("Level/Lamps/Hall").is_broken)
	assert_eq(sample.roster.units.size(), 15)


func test_standing_in_the_drive_loses_and_the_end_says_how():
	spy.position = Vector3(1, 0, 15)
	await assert_eventually(is_over, 90)
	assert_false(sample.won)
	assert_has(sample.outcome, "saw you at the front lawn")


func test_the_end_names_the_sentry_who_found_him_and_not_the_last_man_to_join_in():
	sample.get_node("Vale").free()
	spy.position = Vector3(0, 0, 27)
	spy.agent.make_noise(40)
	await assert_eventually(func(): return sample.was_seen, 5)
	spy.position = Vector3(0, 0, 16)
	await assert_eventually(is_over, 90)
	assert_has(sample.outcome.get_slice(" saw you", 0).right(6), "Gate")
	assert_eq(sample.outcome.count("saw you"), 1, sample.outcome)


func test_a_man_on_the_brink_beside_a_ladder_gets_away_from_those_who_come_up():
	await go_unseen(Vector3(-30, 0, 20))
	var climbers = []
	for man in ["Alpha 1", "Alpha 2", "Bravo 1", "Bravo 2", "Gate 1"].map(unit):
		man.get_driven_body().position = Vector3(-18 + climbers.size(), 0, -12.9)
		man.order_goto(Vector3(-19.5, STOREY, -climbers.size()))
		climbers.append(man.get_driven_body())
	await assert_eventually(climbers.any.bind(func(it): return it.position.y > STOREY - 0.5), 10)
	var body = unit("Charlie").get_driven_body()
	body.position = Vector3(-17.33, STOREY, -7.49)
	unit("Charlie").order_goto(Vector3(-15.5, STOREY, -3))
	await assert_eventually(func(): return body.position.z > -5, 3)
