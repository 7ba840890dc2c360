# physics: both, 2d
extends SquadAIStory
## An outpost of three squads in a row, with walls between them so that only radio connects them.

const SIGHTING := Vector2(-24, 0)

var commander: Commander
var spotters: Array
var near: Array
var far: Array


func before_each():
	super()
	level.field(Vector2(100, 30), [Rect2(-15, -15, 1, 24), Rect2(20, -9, 1, 24)])
	commander = level.headquarters()
	spotters = level.squad(Vector2(-34, 0), 3, EAST, commander)
	near = level.squad(Vector2(0, 0), 3, EAST, commander)
	far = level.squad(Vector2(36, 0), 3, EAST, commander)
	far[0].patrol_route = level.route([Vector2(42, 6), Vector2(42, -6), Vector2(32, 0)])


func test_a_sighting_climbs_the_chain_and_brings_the_nearest_squad():
	spotters[0].profile = profile({"sight_range": 0.0})
	spotters[1].profile = SquadAIProfile.new()
	var traffic := record([commander] + spotters + near + far, "message_received")
	var far_states := record(far, "state_changed")
	var intruder := level.intruder(SIGHTING)

	await assert_eventually(all_in(near, Private.STATE_ENGAGE), 6)
	var hops := of_kind(traffic, SquadAIMessage.KIND_ENEMY_SIGHTED).map(
		func(message): return [message.sender, message.receiver]
	)
	var chain := [[spotters[1], spotters[0]], [spotters[0], commander], [commander, near[0]]]
	var places := chain.map(hops.find)
	assert_true(0 <= places[0] and places[0] < places[1] and places[1] < places[2], str(places))

	var belief: SquadAIContact = near[1].get_contacts()[0]
	assert_eq(belief.target_body, level.body(intruder))
	assert_eq(belief.witness, spotters[1])
	assert_eq(belief.relays, [spotters[0], commander, near[0]])
	assert_near(level.plan(belief.position), SIGHTING, 0.1)
	assert_true(belief.is_confirmed and not belief.is_first_hand and belief.confidence < 0.5)
	assert_has(near[1].explain(), level.body(spotters[1]).name)

	var patrolled_from := level.where(far[0])
	await assert_eventually(all_near(near, intruder, 8), 15, "the helpers arrive")
	assert_eq(far_states, [], "the far squad is undisturbed")
	assert_gt(level.distance(far[0], patrolled_from), 2, "and walks on")


func test_a_fruitless_search_ends_in_patrol():
	var intruder := level.intruder(SIGHTING)
	await assert_eventually(any_in(near, Private.STATE_ENGAGE), 6)
	intruder.visibility = 0

	await assert_eventually(any_in(spotters, Private.STATE_SEARCH), 10)
	await assert_eventually(all_in(spotters + near, Private.STATE_PATROL), 130, "with the hunt")
	await assert_eventually(all_near(near, Vector2.ZERO, 4), 40, "back at their post")


func test_a_player_who_wipes_out_a_squad_and_waits_is_found():
	var found := record(near, "contact_gained")
	await seconds(1)
	for man in spotters:
		man.report_death()
	var intruder := level.intruder(Vector2(-36, 4))

	await assert_eventually(any_in(near, Private.STATE_INVESTIGATE), 20, "the silence is noticed")
	assert_eq(near[0].get_contacts()[0].source, SquadAIContact.SOURCE_SILENCE)
	if await assert_eventually(filled(found), 50):
		assert_eq(found[0].target_body, level.body(intruder))


func test_a_jammed_squad_looks_silent_and_is_investigated():
	await seconds(1)
	var jammer := SquadAIJammer.new()
	level.marker(Vector2(-34, 0)).add_child(jammer)
	await frames(15)
	assert_false(spotters[0].is_radio_working())
	assert_true(near[0].is_radio_working())

	await assert_eventually(any_in(near, Private.STATE_INVESTIGATE), 20)
	level.move(jammer, Vector2(-34, 40))
	await assert_eventually(spotters[0].is_radio_working, 0.5, "the jammer was carried off")


func test_a_dead_leader_is_replaced_even_if_he_is_freed():
	far[0].faction = &"guards"
	far[0].profile = profile({"walk_speed": 2.0})
	far[2].succession_priority = 1
	var inherited: SquadAIProfile = far[0].profile
	var promotions := record(far[2], "rank_changed")
	var panics := record(far[1], "panic_changed")
	await seconds(2)
	far[0].report_death()
	level.body(far[0]).queue_free()

	await assert_eventually(filled(promotions), 25)
	await seconds(2)
	assert_eq(promotions, [Private.RANK_LEADER])
	assert_eq(panics, [true, false])
	assert_eq(far[1].superior, null)
	assert_eq(far[1].get_acting_superior(), far[2])
	assert_eq(far[2].get_acting_superior(), commander)
	far[1].visibility = 0.9
	await frames(3)
	assert_eq(far[1].get_acting_superior(), far[2], "an edit does not rewire him")
	assert_eq(far[1].get_effective_profile(), inherited)
	await assert_eventually(all_in([far[2]], Private.STATE_PATROL), 30, "his search ends")
	await assert_eventually(all_near([far[2]], Vector2(42, -6), 1.5), 15, "he walks the route")


func test_a_dead_commander_cuts_the_squads_off():
	await seconds(1)
	commander.report_death()
	level.intruder(SIGHTING)
	await assert_eventually(all_in(spotters, Private.STATE_ATTACK), 6, "they still fight")
	await assert_throughout(all_in(near + far, Private.STATE_PATROL), 12)


func test_with_no_squad_free_the_commander_goes_himself():
	commander.body = level.add(level.character(), Vector2(-5, 12), EAST)
	near[0].stay_at_post = true
	far[0].order_hold()
	var intruder := level.intruder(SIGHTING)

	await assert_eventually(all_in([commander], Private.STATE_ENGAGE), 6)
	await assert_eventually(all_near([commander], intruder, 6), 12)
	assert_true(all_near(near, Vector2.ZERO, 4).call())


func test_a_repeated_sighting_never_empties_the_base():
	var others := [near, far]
	for at in [Vector2(8, -8), Vector2(28, -8), Vector2(46, 12)]:
		others.append(level.squad(at, 2, EAST, commander))
	var intruder := level.intruder(SIGHTING)
	var sent := {}
	for squad in others:
		squad[0].state_changed.connect(func(_from, _to): sent[squad[0]] = true)

	for glimpse in 8:
		intruder.visibility = 1
		await seconds(2.5)
		intruder.visibility = 0
		await seconds(2.5)
	assert_true(sent.size() in [1, 2], "%d of five squads left" % sent.size())


func test_a_camera_sends_the_nearest_squad():
	var intruder := level.intruder(Vector2(-6, -12))
	intruder.visibility = 0
	level.director().report_sighting(level.body(intruder), level.point(Vector2(-6, -12)))

	await assert_eventually(all_in(near, Private.STATE_ENGAGE), 3)
	var belief: SquadAIContact = near[0].get_contacts()[0]
	assert_eq([belief.source, belief.witness], [SquadAIContact.SOURCE_INJECTED, null])
