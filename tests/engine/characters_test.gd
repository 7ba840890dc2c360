# physics: jolt, 2d
extends SquadAIStory
## A game keeps its own characters: their controllers, agents, eyes, cutscenes and pools.


func external(at: Vector2) -> Private:
	var man := level.private(at)
	man.movement = Private.MOVEMENT_EXTERNAL
	return man


func test_a_game_that_moves_him_its_own_way_reports_arrival_or_failure():
	level.field()
	var man := external(Vector2.ZERO)
	man.patrol_route = level.route([Vector2(10, 0), Vector2(0, 10), Vector2(-10, 0)])
	var goals := record(man, "move_requested")
	await assert_eventually(filled(goals), 1)
	level.move(man, Vector2(8.5, 1))
	man.report_arrival()
	await assert_eventually(filled(goals, 2), 2)
	man.report_move_failed()
	await assert_eventually(filled(goals, 3), 3)
	assert_eq(goals.map(level.plan), [Vector2(10, 0), Vector2(0, 10), Vector2(-10, 0)])


func test_a_controller_that_follows_its_own_agent_needs_no_change():
	level.field(Vector2(30, 30), [Rect2(-0.5, -4, 1, 8)])
	var man := external(Vector2(-6, 0))
	var body := level.body(man)
	var agent = level.make("NavigationAgent")
	agent.path_desired_distance = level.point(EAST).x * 0.7
	agent.target_desired_distance = level.point(EAST).x * 1.5
	body.add_child(agent)
	var done := record(man, "order_completed")
	man.order_goto(level.point(Vector2(6, 0)))

	var drive := func():
		if not agent.is_navigation_finished():
			var way := level.plan(agent.get_next_path_position()) - level.where(man)
			body.velocity = level.point(way.normalized() * 4)
			body.move_and_slide()
		return not done.is_empty()
	await assert_eventually(drive, 6)
	assert_lt(level.distance(man, Vector2(6, 0)), 2)


func test_an_agents_navigation_layers_are_used():
	level.ground(Rect2(-12, -12, 24, 24))
	level.patch(Rect2(-10, -3, 10, 6))
	level.patch(Rect2(0, -3, 10, 6), 2)
	var man := level.private(Vector2(-8, 0))
	var agent = level.make("NavigationAgent")
	level.body(man).add_child(agent)
	man.order_goto(level.point(Vector2(8, 0)))
	await assert_throughout(func(): return level.where(man).x < 0.1, 3)
	agent.navigation_layers = 3
	man.order_goto(level.point(Vector2(8, 1)))
	await assert_eventually(all_near([man], Vector2(8, 1), 1), 4)


func test_he_looks_from_his_eye_and_the_way_it_faces():
	level.field(Vector2(40, 40), [Rect2(-3, -1.5, 0.3, 3)])
	var man := external(Vector2.ZERO)
	var periscope := level.add(level.make("Marker"), Vector2(0, 4), EAST, level.body(man))
	if not is_flat():
		periscope.position.y = 1.6
	man.eye = periscope
	level.intruder(Vector2(-9, 0))
	await assert_throughout(func(): return man.get_detection() == 0, 1)
	level.turn(periscope, WEST)
	await assert_eventually(
		func(): return man.get_detection() > 0.5, 2, "round the wall, behind him"
	)
	periscope.free()
	await assert_eventually(func(): return man.get_detection() == 0, 8, "his own eyes again")


func test_a_cutscene_takes_control_and_he_notices_nothing_meanwhile():
	level.field()
	var man := level.private(Vector2.ZERO)
	man.take_control()
	level.intruder(Vector2(6, 0))
	await assert_throughout(func(): return man.get_contacts().is_empty(), 2)
	man.release_control()
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 2)


func test_a_knocked_out_man_is_a_body_until_he_is_revived():
	level.field()
	var man := level.private(Vector2(8, 0))
	man.patrol_route = level.route([Vector2(8, 8), Vector2(8, 0)])
	var states := record(man, "state_changed")
	man.knock_out()
	assert_eq([man.get_state(), man.get_rank()], [Private.STATE_KNOCKED_OUT, Private.RANK_NONE])
	await seconds(1)
	var found := record(level.private(Vector2.ZERO), "body_found")
	await assert_throughout(all_near([man], Vector2(8, 0), 0.05), 3)
	assert_eq(found, [level.body(man)])

	man.revive()
	await assert_eventually(func(): return level.distance(man, Vector2(8, 0)) > 2, 8)
	assert_eq(states[0], [Private.STATE_PATROL, Private.STATE_KNOCKED_OUT])
	assert_eq(states[1][0], Private.STATE_KNOCKED_OUT)


func test_the_dead_cannot_be_knocked_out_but_can_be_revived():
	level.field()
	var man := level.private(Vector2.ZERO)
	var ranks := record(man, "rank_changed")
	await frames(3)
	man.report_death()
	man.knock_out()
	await assert_throughout(all_in([man], Private.STATE_DEAD), 0.5)
	man.revive()
	man.order_goto(level.point(Vector2(5, 0)))
	await assert_eventually(all_near([man], Vector2(5, 0), 1), 3)
	assert_eq(ranks, [Private.RANK_NONE, Private.RANK_PRIVATE])


func test_a_pooled_man_is_reset_in_the_tree_or_out_of_it():
	level.field()
	var men := [level.private(Vector2(0, -1)), level.private(Vector2(0, 1))]
	var intruder := level.intruder(Vector2(15, 0))
	await assert_eventually(all_in(men, Private.STATE_ATTACK), 3)
	intruder.enabled = false
	var states := [record(men[0], "state_changed"), record(men[1], "state_changed")]
	spirit_away(men)
	await frames(3)
	var pooled := level.body(men[1])
	level.root.remove_child(pooled)
	await seconds(2)

	for man in men:
		man.reset()
		assert_eq([man.get_state(), man.get_rank()], [Private.STATE_PATROL, Private.RANK_PRIVATE])
	level.move(men[0], Vector2(-10, -5))
	level.add(pooled, Vector2(-10, 5))
	await assert_throughout(all_near(men, Vector2(-10, 0), 5.1), 3, "these are their new posts")
	for index in 2:
		assert_eq([men[index].get_contacts(), men[index].get_awareness()], [[], 0.0])
		assert_eq(states[index].slice(1), [[Private.STATE_DEAD, Private.STATE_PATROL]])


func test_a_player_who_respawns_is_a_target_again():
	level.field()
	var man := level.private(Vector2.ZERO)
	var intruder := level.intruder(Vector2(10, 0))
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 2)
	intruder.report_death()
	await assert_eventually(all_in([man], Private.STATE_PATROL), 2)
	await assert_eventually(all_near([man], Vector2.ZERO, 0.6), 10)
	intruder.reset()
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 4)


func test_a_body_whose_processing_is_disabled_waits_for_it():
	level.field()
	var man := level.private(Vector2.ZERO)
	man.process_mode = Node.PROCESS_MODE_ALWAYS
	await frames(3)
	level.body(man).process_mode = Node.PROCESS_MODE_DISABLED
	man.order_goto(level.point(Vector2(5, 0)))
	await assert_throughout(all_near([man], Vector2.ZERO, 0.1), 1)
	level.body(man).process_mode = Node.PROCESS_MODE_INHERIT
	await assert_eventually(all_near([man], Vector2(5, 0), 1), 5)
