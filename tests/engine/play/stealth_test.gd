# physics: both, 2d
# timeout: 180
extends SquadAIDoorways
## The parts of a stealth level, as a game sets them up.


## Adds one of our nodes under a new marker.
func part(node: Node, at: Vector2, values := {}, direction := EAST) -> Node:
	for property in values:
		node.set(property, values[property])
	level.marker(at, direction).add_child(node, true)
	return node


func test_one_who_is_seen_going_into_a_locker_is_pulled_out():
	level.field()
	var guard := level.private(Vector2(-10, 0))
	var player := level.intruder(Vector2(0, 0))
	var locker := part(SquadAIHidingPlace.new(), Vector2(0.5, 0), {"search_chance": 0.0})
	var finds := record(locker, "occupant_found")
	var uses := record(locker, "use_ended")
	level.director()
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 3)
	locker.occupant = player
	await assert_eventually(all_in([guard], Private.STATE_SEARCH), 6)
	await assert_eventually(filled(finds), 10)
	assert_eq(
		[finds[0], uses[0], locker.occupant], [[guard, level.body(player)], [guard, true], null]
	)
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 1)
	var chain := level.director().get_detection_chain(player)
	assert_eq(chain[-1].circumstance, SquadAIDirector.CIRCUMSTANCE_OPENING)
	assert_eq(chain[-1].contact.witness, guard)


func test_an_occupant_who_has_walked_off_is_pointed_out():
	level.field()
	level.private(Vector2(-10, 0), WEST)
	var player := level.intruder(Vector2(0, 0))
	part(SquadAIHidingPlace.new(), Vector2(0.5, 0), {"occupant": player})
	await seconds(2)
	level.move(player, Vector2(12, 0))
	await seconds(2)
	expect_warning("Set `occupant` to null")


func test_smoke_hides_him_until_it_clears():
	level.field()
	var guard := level.private(Vector2(-5, 0))
	var smoke := SquadAIConcealment.new()
	level.zone(Rect2(-2, -3, 3, 6)).add_child(smoke)
	level.intruder(Vector2(4, 0))
	await assert_throughout(all_in([guard], Private.STATE_PATROL), 5)
	smoke.enabled = false
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 3)


func test_evidence_is_noticed_once_across_a_save_and_put_right():
	level.field()
	var guard := level.private(Vector2(-5, 0))
	var door := part(SquadAIEvidence.new(), Vector2(2, 0), {"needs_fixing": true})
	var notices := record(door, "noticed")
	var fixes := record(door, "fixed")
	var director := level.director()
	await assert_eventually(filled(notices), 1)
	assert_eq(guard.get_contacts()[0].source, SquadAIContact.SOURCE_EVIDENCE)
	await seconds(1)
	assert_eq(director.load_state(director.save_state()), OK)
	await assert_eventually(filled(fixes), 10)
	assert_eq([notices, fixes, door.enabled], [[guard], [guard], false])


func test_a_runner_tries_a_sabotaged_panel_and_then_the_next():
	level.field()
	var commander := level.headquarters()
	var guard := level.private(Vector2(5, 0), EAST, commander)
	var helpers := level.squad(Vector2(-15, 15), 2, WEST, commander)
	guard.radio_enabled = false
	guard.profile = profile({"shout_range": 0.0})
	commander.profile = profile({"roll_call_interval": 0.0})
	var dead := part(SquadAIAlarm.new(), Vector2(0, -3), {"sabotaged": true})
	var live := part(SquadAIAlarm.new(), Vector2(-6, -14), {"siren_radius": 5.0})
	var failures := record(dead, "sabotage_found")
	var rings := record(live, "sounded")
	level.intruder(Vector2(14, 0))
	await assert_eventually(filled(failures), 8)
	assert_true(all_in(helpers, Private.STATE_PATROL).call())
	await assert_eventually(filled(rings), 8)
	await assert_eventually(all_in(helpers, Private.STATE_ENGAGE), 3)


func test_a_trooper_wakes_a_kit_soldier_who_is_out_cold():
	level.field()
	var victim := level.kit("trooper", Vector2(4, 0))
	var rank: Node = victim.find_children("*", "Private", true, false)[0]
	await seconds(0.5)
	rank.knock_out()
	await seconds(2)
	var guard := level.private(Vector2(-4, 0))
	guard.profile = SquadAIProfile.preset("trooper")
	var woken := record(guard, "ally_woken")
	await assert_eventually(filled(woken), 15)
	await seconds(1)
	assert_eq(woken, [rank])
	assert_true(victim.is_alive())
	assert_ne(rank.get_state(), Private.STATE_KNOCKED_OUT)
	rank.knock_out()
	await assert_eventually(all_in([rank], Private.STATE_KNOCKED_OUT), 1, "a second time")


func test_reinforcements_that_the_game_spawns_are_sent():
	level.field(Vector2(80, 40))
	var commander := level.headquarters()
	commander.profile = profile({"reinforcements": 3})
	level.squad(Vector2(20, 0), 2, EAST, commander)
	level.intruder(Vector2(30, 0))
	var requests := record(commander, "reinforcements_requested")
	await assert_eventually(filled(requests), 5)
	assert_eq([requests[0][0], commander.get_reinforcements_left()], [3, 0])
	assert_near(level.plan(requests[0][1]), Vector2(30, 0), 1.0)
	var fresh := level.squad(Vector2(-35, 0), 3, EAST, commander)
	await assert_eventually(all_in(fresh, Private.STATE_ENGAGE), 3)


func test_two_men_meet_to_talk():
	level.field()
	var men := level.squad(Vector2(0, 0), 2)
	men[0].profile = profile({"pastime_interval": 2.0})
	var first := part(SquadAIPastime.new(), Vector2(5, 0), {"use_time": 3.0}, SOUTH)
	var second := part(
		SquadAIPastime.new(), Vector2(5, 1.5), {"use_time": 3.0, "partner": first}, NORTH
	)
	var starts := record([first, second], "use_started")
	var ends := record([first, second], "use_ended")
	await assert_eventually(filled(starts, 2), 12)
	await seconds(1.5)
	assert_lt(level.facing(level.body(men[0])).dot(level.facing(level.body(men[1]))), -0.95)
	await assert_eventually(filled(ends, 2), 2.5)


func test_a_noise_comes_through_an_open_door_and_not_a_shut_one():
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, [5])
	var leaf := level.wall(Rect2(4, -0.2, 2, 0.4))
	level.bake()
	described_link(Vector2(5, 0))
	var guard := level.private(Vector2(0, 6))
	guard.profile = profile({"hears_around_corners": true})
	var heard := record(guard, "noise_heard")
	var director := level.director()
	await seconds(1)
	director.report_noise(level.point(Vector2(0, -6)), 20)
	await seconds(0.5)
	assert_eq(heard, [])
	leaf.collision_layer = 0
	director.report_noise(level.point(Vector2(0, -6)), 20)
	await assert_eventually(filled(heard), 0.5)


func test_a_noise_is_heard_as_coming_from_the_doorway():
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, [5])
	level.bake()
	var guard := level.private(Vector2(0, 6))
	guard.profile = profile({"hears_around_corners": true})
	var heard := record(guard, "noise_heard")
	var director := level.director()
	await seconds(1)
	director.report_noise(level.point(Vector2(0, -6)), 20)
	await assert_eventually(filled(heard), 0.5)
	assert_near(level.plan(heard[0]), Vector2(5, 0), 1.5)


func test_a_stolen_radio_listens_answers_lies_and_is_shut_out():
	level.field(Vector2(80, 40))
	var men := level.squad(Vector2(-30, 0), 2, WEST)
	men[0].profile = profile({"roll_call_interval": 2.0, "false_report_limit": 1.0})
	var sentry := level.private(Vector2(30, 0), EAST, men[0])
	sentry.stay_at_post = true
	var radio := part(SquadAIStolenRadio.new(), Vector2(30, 1))
	var overheard := record(radio, "message_overheard")
	var shut_out := record(radio, "shut_out")
	radio.roll_called.connect(radio.answer_roll_call.unbind(1))
	await frames(2)
	spirit_away([sentry])
	radio.taken_from = level.body(sentry)
	await assert_throughout(all_in(men, Private.STATE_PATROL), 4)
	assert_true(overheard.any(func(message): return message.sender == men[1]))
	radio.send_false_sighting(level.point(Vector2(-10, 15)))
	await assert_eventually(all_in(men, Private.STATE_ENGAGE), 2)
	assert_true(men[1].get_contacts()[0].is_forged)
	await assert_eventually(filled(shut_out), 10)
	assert_eq([shut_out, radio.is_shut_out()], [[men[0]], true])


func test_a_light_meter_follows_lamps_and_their_shadows():
	level.field(Vector2(40, 40), [Rect2(1, 4, 0.4, 4)])
	var player := level.intruder(Vector2(0, 0))
	var meter: SquadAILightMeter = (
		SquadAILightMeter2D.new() if is_flat() else SquadAILightMeter3D.new()
	)
	level.body(player).add_child(meter)
	await seconds(0.3)
	assert_near(player.visibility, meter.dark_visibility, 0.001)
	var lamp := new_lamp(Vector2(2, 0))
	await seconds(0.3)
	assert_gt(player.visibility, 0.8)
	level.move(player, Vector2(0, 6))
	lamp.global_position += level.point(Vector2(0, 6)) - level.point(Vector2.ZERO)
	await seconds(0.3)
	assert_near(player.visibility, meter.dark_visibility, 0.001, "behind the wall")
	lamp.shadow_enabled = false
	await seconds(0.3)
	assert_gt(player.visibility, 0.8)
	lamp.free()
	await seconds(0.3)
	assert_near(player.visibility, meter.dark_visibility, 0.001, "shot out")


func new_lamp(at: Vector2) -> Node:
	var lamp: Node = level.add(PointLight2D.new() if is_flat() else OmniLight3D.new(), at)
	lamp.shadow_enabled = true
	if is_flat():
		var glow := Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
		glow.fill(Color.WHITE)
		lamp.texture = ImageTexture.create_from_image(glow)
		lamp.texture_scale = level.metre()
	else:
		lamp.position.y = 1.5
	return lamp


func test_mistakes_name_the_node_and_the_fix():
	level.field()
	var guard := level.private(Vector2(0, 0))
	var stranger := level.marker(Vector2(9, 9))
	part(SquadAIHidingPlace.new(), Vector2(5, 5), {"occupant": stranger, "search_chance": NAN})
	var bench := part(SquadAIPastime.new(), Vector2(5, 5), {"partner": stranger})
	part(SquadAIStolenRadio.new(), Vector2(5, 5), {"taken_from": stranger})
	var radio := part(SquadAIStolenRadio.new(), Vector2(5, 5), {"taken_from": guard})
	guard.add_child(SquadAIAlarm.new())
	guard.add_child(SquadAILightMeter3D.new())
	await frames(2)
	radio.answer_roll_call()
	await frames(5)
	assert_has(SquadAIChecks.get_warnings(bench)[0], "`partner`")
	for text in [
		"`occupant`",
		"`search_chance`",
		"`partner`",
		"not a rank",
		"no fallen man's radio",
		"has no body",
		"measures nothing"
	]:
		expect_warning(text)
