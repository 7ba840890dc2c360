# physics: both, 2d
extends SquadAIStory
## Orders, the three kinds of movement, and keeping out of each other's way.


func test_orders_go_hold_follow_and_clear():
	level.field()
	var men := level.squad(Vector2(-10, 0), 3)
	var done := record(men[0], "order_completed")
	men[0].order_goto(level.point(Vector2(0, 0)))
	await seconds(1)
	assert_true(all_in(men, Private.STATE_OBJECTIVE).call())
	assert_near(level.plan(men[0].get_destination()), Vector2.ZERO, 0.5)
	assert_near(level.plan(men[0].get_path_ahead().back()), Vector2.ZERO, 0.5)
	await seconds(5)
	assert_eq(done.size(), 1)

	var guide := level.marker(Vector2(0, 10))
	men[0].order_follow(guide)
	await assert_eventually(all_near(men, guide, 6), 6)
	level.move(guide, Vector2(14, 10))
	await assert_eventually(all_near(men, guide, 6), 6)
	men[0].order_hold()
	await seconds(1)
	guide.free()
	await assert_throughout(all_near([men[0]], level.where(men[0]), 1), 3)

	men[0].clear_orders()
	await assert_eventually(all_near(men, Vector2(-10, 0), 4), 20, "back to their post")


func test_any_node_can_be_a_body_and_may_face_any_way():
	level.field()
	var man := Private.new()
	man.body = level.add(level.make("Node"), Vector2.ZERO)
	man.forward_offset_degrees = 180
	level.root.add_child(man)
	man.order_goto(level.point(Vector2(0, 12)))
	await seconds(2)
	assert_gt(level.where(man).y, 5)
	assert_near(level.facing(man), NORTH, 0.05, "his model's front is its back")
	assert_near(level.plan(man.get_look_direction()).normalized(), SOUTH, 0.05)


func test_a_game_can_move_the_body_itself():
	level.field(Vector2(30, 30), [Rect2(-0.5, -4, 1, 8)])
	var man := level.private(Vector2(-6, 0))
	man.movement = Private.MOVEMENT_EXTERNAL
	assert_eq(man.get_desired_velocity(), level.point(Vector2.ZERO), "a vector from the start")
	var goals := record(man, "move_requested")
	var done := record(man, "order_completed")
	man.order_goto(level.point(Vector2(6, 0)))
	await assert_throughout(all_near([man], Vector2(-6, 0), 0.001), 1)
	assert_near(level.plan(goals.back()), Vector2(6, 0), 0.1)

	var drive := func():
		level.body(man).velocity = man.get_desired_velocity()
		level.body(man).move_and_slide()
		return not done.is_empty()
	await assert_eventually(drive, 8)
	assert_lt(level.distance(man, Vector2(6, 0)), 1)


func test_the_game_takes_control_and_gives_it_back():
	level.field()
	var man := level.private(Vector2.ZERO)
	man.order_goto(level.point(Vector2(15, 0)))
	await seconds(1)
	man.enabled = false
	await frames(2)
	level.move(man, Vector2(0, 8))
	await assert_throughout(all_near([man], Vector2(0, 8), 0.001), 2)
	assert_eq(level.body(man).velocity, level.point(Vector2.ZERO))
	man.enabled = true
	await assert_eventually(all_near([man], Vector2(15, 0), 1), 8)


func test_two_squads_pass_head_on_through_a_door_with_a_sentry_in_it():
	await pass_through_a_door(Private.MOVEMENT_SLIDE)


func test_gliding_squads_pass_through_the_door_too():
	await pass_through_a_door(Private.MOVEMENT_GLIDE)


func pass_through_a_door(movement: int):
	level.field(Vector2(30, 20), [Rect2(-0.25, -10, 0.5, 9), Rect2(-0.25, 1, 0.5, 9)])
	var eastward := level.squad(Vector2(-6, 0), 4, EAST)
	var westward := level.squad(Vector2(6, 0), 4, WEST)
	var sentry := level.private(Vector2.ZERO, NORTH)
	var everyone := eastward + westward + [sentry]
	for man in everyone:
		man.movement = movement
	eastward[0].order_goto(level.point(Vector2(9, 0)))
	westward[0].order_goto(level.point(Vector2(-9, 0)))

	var tightest := [INF]
	var through := func():
		tightest[0] = minf(tightest[0], tightest_gap(everyone))
		return (
			all_near(eastward, Vector2(9, 0), 5).call()
			and all_near(westward, Vector2(-9, 0), 5).call()
		)
	await assert_eventually(through, 20)
	assert_gt(tightest[0], 2 * SquadAITestLevel.BODY_RADIUS - 0.02, "nobody overlaps")

	await seconds(6)
	assert_lt(level.distance(sentry, Vector2.ZERO), 0.7, "the sentry is back at his post")
	var spots := everyone.map(level.where)
	var at_rest := func():
		return range(9).all(
			func(index): return level.distance(everyone[index], spots[index]) < 0.002
		)
	await assert_throughout(at_rest, 4, "nobody jitters")
