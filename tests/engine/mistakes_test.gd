# physics: jolt, 2d
extends SquadAIRaid
## Each mistake gives one warning that names the node, however long it lasts, and breaks nothing.


func named(node: Node, title: String) -> Node:
	node.name = title
	return node


func test_a_missing_body_is_reported_and_picked_up_when_it_comes():
	expect_warning('Private "/root/Test/Level/Ghost" has no body')
	expect_warning('SquadAITarget "/root/Test/Stray" has no body')
	level.field()
	var ghost := named(Private.new(), "Ghost")
	level.root.add_child(ghost)
	add_child(named(SquadAITarget.new(), "Stray"))
	ghost.order_goto(level.point(Vector2(6, 0)))
	await seconds(2)
	assert_has(ghost.explain(), "no body")
	level.add(level.character(), Vector2.ZERO, EAST, ghost)
	await assert_eventually(all_near([ghost], Vector2(6, 0), 1), 4, "his order waited for him")


func test_a_level_with_no_navigation_mesh_is_reported_once():
	expect_warning("is waiting for a navigation mesh")
	level.ground(Rect2(-20, -20, 40, 40))
	level.region.enabled = false
	level.squad(Vector2.ZERO, 3)[0].patrol_route = level.route([Vector2(9, 0), Vector2(0, 9)])
	await seconds(12)


func test_bad_wiring_is_reported():
	expect_warning("he would be his own superior")
	expect_warning("has a `superior` that is not an officer")
	expect_warning("shares its body with")
	expect_warning("is a second director")
	level.field()
	var first := level.enlist(SquadLeader.new(), Vector2(0, -4))
	var second := level.enlist(SquadLeader.new(), Vector2(0, 4), EAST, first)
	first.superior = second
	assert_eq(first.get_effective_faction(), &"guards")
	var man := level.private(Vector2(-5, 0), EAST, level.marker(Vector2.ZERO))
	level.body(man).add_child(Private.new())
	level.director()
	level.root.add_child(SquadAIDirector.new())
	await seconds(2)

	first.superior = null
	await assert_eventually(func(): return second.get_acting_superior() == first, 1, "once mended")


func test_ranks_under_an_offset_parent_are_reported():
	expect_warning('/Camp" is moved or turned')
	level.field()
	var leader := SquadLeader.new()
	named(level.marker(Vector2(10, 5)), "Camp").add_child(leader)
	level.add(level.character(), Vector2.ZERO, EAST, leader)
	level.body(level.private(Vector2(2, 0))).reparent(leader)
	await seconds(1)


func test_bad_arguments_are_ignored():
	var other_vector: Variant = Vector3.ONE if is_flat() else Vector2.ONE
	expect_warning("ignored `order_goto`, which was given a %s" % type_string(typeof(other_vector)))
	expect_warning("ignored `order_goto`, which was given NaN")
	expect_warning("ignored `order_attack`, which was given a value of type String")
	expect_warning("ignored `order_follow`")
	expect_warning("ignored `make_noise`")
	expect_warning("ignored `report_noise`, which was given null")
	expect_warning("ignored `report_sighting`")
	level.field()
	var man := level.private(Vector2.ZERO)
	var intruder := level.intruder(Vector2(-5, 0))
	var freed: Variant = Node.new()
	freed.free()
	for repeat in 30:
		man.order_goto(other_vector)
		man.order_goto(level.point(Vector2(NAN, 0)))
		man.order_attack("the gate")
		man.order_follow(null)
		man.finish_action()
		intruder.make_noise(NAN)
		level.director().report_noise(null, 5)
		level.director().report_sighting(level.root, level.point(Vector2.ZERO))
		await frames(1)
	assert_true(all_in([man], Private.STATE_PATROL).call())
	man.report_hit(freed)
	man.report_hit(null)
	await seconds(1)


func test_values_out_of_range_are_repaired_and_the_resource_is_left_alone():
	expect_warning("`run_speed` is NaN")
	expect_warning("`sight_range` is -5")
	for property in ["visibility", "patrol_wait", "think_interval", "path_budget"]:
		expect_warning("has `%s` out of range" % property)
	expect_warning("has a `movement` that is none of its constants")
	level.field()
	level.director().think_interval = 0
	level.director().path_budget = -1
	var men := level.squad(Vector2.ZERO, 3)
	men[0].profile = profile({"run_speed": NAN, "sight_range": -5.0})
	men[0].visibility = INF
	men[0].patrol_wait = NAN
	men[0].movement = 9
	men[0].order_goto(level.point(Vector2(10, 0)))
	await seconds(1)
	men[0].profile.hearing = 2.0
	await assert_eventually(all_near(men, Vector2(10, 0), 4), 5)
	assert_eq(men[0].profile.sight_range, -5.0)


func test_a_position_that_is_not_finite_is_reported():
	expect_warning("has a position that is not a finite number")
	level.field()
	var man := Private.new()
	man.body = level.add(level.make("Node"), Vector2.ZERO)
	level.root.add_child(man)
	man.order_goto(level.point(Vector2(10, 0)))
	await seconds(0.5)
	level.move(man, Vector2(NAN, 0))
	await seconds(1)
	level.move(man, Vector2(0, 3))
	await assert_eventually(all_near([man], Vector2(10, 0), 1), 8)


func test_bad_routes_and_bodies_are_reported():
	expect_warning("but has no waypoints")
	expect_warning("has `wait` metadata that is not a number")
	expect_warning("needs a CharacterBody")
	expect_warning("drives a RigidBody")
	level.field()
	level.private(Vector2(-5, 0)).patrol_route = level.route([])
	var man := Private.new()
	man.body = level.marker(Vector2.ZERO)
	man.movement = Private.MOVEMENT_SLIDE
	man.patrol_route = level.route([Vector2(5, 0)])
	man.patrol_route.get_child(0).set_meta("wait", "a while")
	level.root.add_child(man)
	var barrel := level.add(level.make("RigidBody"), Vector2(0, 9))
	barrel.gravity_scale = 0
	barrel.add_child(Private.new())
	await assert_eventually(all_near([man], Vector2(5, 0), 1), 5)


func test_a_trigger_that_can_take_nobody_in_is_reported():
	expect_warning("they are of another faction")
	expect_warning("has an area that soldiers cannot step into")
	expect_warning("is a trigger's area")
	level.field(Vector2(40, 40), [Rect2(4.5, -10.5, 1, 1)])
	var for_others := level.trigger(Vector2(5, 0), Vector2(4, 4))
	for_others.faction = "gaurds"
	level.private(Vector2(-5, 0)).objective = for_others
	level.private(Vector2(-5, -10)).objective = level.trigger(Vector2(5, -10), Vector2(0.5, 0.5))
	var area := level.trigger(Vector2(5, 10), Vector2(4, 4)).get_parent()
	level.private(Vector2(-5, 10)).objective = area
	await seconds(6)


func test_bad_objectives_are_reported():
	expect_warning('/Nowhere" has no area')
	expect_warning("has an area that encloses nothing")
	expect_warning("anchor `../Missing` leads to no Node")
	expect_warning('/Idea" cannot be an objective')
	expect_warning("`tether` is -1")
	level.field()
	level.root.add_child(named(ObjectivesTrigger.new(), "Nowhere"))
	level.add(level.make("Area"), Vector2.ZERO).add_child(ObjectivesTrigger.new())
	level.root.add_child(named(Node.new(), "Idea"))
	level.private(Vector2(-15, 9)).objective = level.root.get_node("Idea")
	keypad = level.trigger(Vector2(5, 0))
	keypad.primary = role([null, step(SquadAIStep.KIND_WORK, 1)])
	keypad.primary.steps[1].anchor = ^"../Missing"
	keypad.primary.tether = -1
	keypad.secondaries.append(null)
	keypad.next_objective = keypad
	level.private(Vector2(-5, 0)).objective = keypad
	await assert_eventually(keypad.is_completed, 8)
	await seconds(1)
