# physics: jolt, 2d
extends SquadAIStory
## Links and regions that change under soldiers who are on their way.

const NEAR_BRIDGE := Rect2(-2, -2, 4, 4)
const FAR_BRIDGE := Rect2(-2, 6, 4, 4)

var server: Object = NavigationServer2D if is_flat() else NavigationServer3D


func test_a_squad_turns_from_a_link_that_is_switched_off():
	await turn_from_a_link(func(link): link.enabled = false)


func test_a_squad_turns_from_a_link_that_is_freed():
	await turn_from_a_link(func(link): link.free())


func test_a_squad_turns_from_a_link_that_is_moved():
	await turn_from_a_link(func(link): link.position = level.point(Vector2(0, 40)))


func test_a_link_that_closes_at_his_feet_holds_on_a_map_that_syncs_late():
	banks()
	server.map_set_use_async_iterations(level.region.get_navigation_map(), true)
	var door := level.link(Vector2(-2.5, 0), Vector2(2.5, 0))
	var man := level.private(Vector2(-9, 0))
	man.order_goto(level.point(Vector2(9, 0)))
	await wait_for_a_path(man)
	assert_gt(level.plan(man.get_path_ahead().back()).x, 8)
	await assert_eventually(func(): return level.where(man).x > -3, 8)
	door.enabled = false
	await assert_throughout(func(): return level.where(man).x < -1.5, 6)


func test_a_bridge_that_is_switched_off_is_left_for_another_and_taken_again_when_it_is_back():
	banks()
	var bridge := level.patch(NEAR_BRIDGE)
	level.patch(FAR_BRIDGE)
	var man := level.private(Vector2(-12, 0))
	man.order_goto(level.point(Vector2(12, 0)))
	await seconds(1)
	bridge.enabled = false
	assert_false(await treads_on(NEAR_BRIDGE, man, Vector2(12, 0)))
	man.order_goto(level.point(Vector2(-12, 0)))
	await seconds(0.5)
	bridge.enabled = true
	assert_true(await treads_on(NEAR_BRIDGE, man, Vector2(-12, 0)))


func test_a_man_on_a_bridge_that_is_switched_off_steps_back_before_he_sets_out_again():
	banks()
	var bridge := level.patch(NEAR_BRIDGE)
	level.patch(FAR_BRIDGE)
	var man := level.private(Vector2(-9, -1))
	for x in [-1.7, -1.5, -1.3, -1.1]:
		man.order_goto(level.point(Vector2(9, -1)))
		await assert_eventually(func(): return level.where(man).x > x, 8)
		bridge.enabled = false
		assert_false(await treads_on(Rect2(-1.9, -0.5, 3.8, 5.5), man, Vector2(9, -1)), str(x))
		bridge.enabled = true
		level.body(man).global_position = level.point(Vector2(-9, -1))


func test_a_deck_that_comes_to_rest_in_the_gap_lets_him_over():
	banks()
	var deck := level.patch(NEAR_BRIDGE)
	deck.position = level.point(Vector2(0, 60))
	var man := level.private(Vector2(-13, 0))
	man.order_goto(level.point(Vector2(12, 0)))
	await seconds(0.5)
	deck.position = level.point(Vector2.ZERO)
	assert_true(await treads_on(NEAR_BRIDGE, man, Vector2(12, 0)))


func test_regions_that_move_and_switch_elsewhere_cost_walkers_no_paths():
	level.field(Vector2(80, 30))
	var lift := level.patch(Rect2(-2, 20, 4, 4))
	var district := level.patch(Rect2(10, 30, 20, 20))
	var men := []
	for index in 10:
		men.append(level.private(Vector2(-35, index * 2 - 10)))
		men[-1].order_goto(level.point(Vector2(35, index * 2 - 10)))
	await seconds(3)
	var most_paths := 0.0
	for frame in 240:
		lift.position = level.point(Vector2(frame * 0.02, 0))
		district.enabled = frame % 60 < 30
		most_paths = maxf(most_paths, Performance.get_custom_monitor("Squad AI/Paths per second"))
		await frames(1)
	assert_eq(most_paths, 0.0)
	assert_true(men.all(func(man): return level.where(man).x > -28))


func test_a_dear_bridge_is_not_cut_across_even_for_a_few_steps():
	banks()
	var bridge := level.patch(NEAR_BRIDGE)
	level.patch(FAR_BRIDGE)
	var man := level.private(Vector2(-3, 0))
	bridge.travel_cost = 500
	man.order_goto(level.point(Vector2(3, 0)))
	assert_false(await treads_on(NEAR_BRIDGE, man, Vector2(3, 0)))


func test_a_few_steps_over_a_bridge_with_an_enter_cost_follow_the_engines_path():
	banks()
	level.patch(NEAR_BRIDGE).enter_cost = 500
	level.patch(FAR_BRIDGE)
	var man := level.private(Vector2(-3, 0))
	await seconds(1)
	var goal = level.point(Vector2(3, 0))
	var map: RID = level.region.get_navigation_map()
	var wanted := Array(server.map_get_path(map, level.point(Vector2(-3, 0)), goal, true))
	man.order_goto(goal)
	await assert_eventually(
		func(): return Performance.get_custom_monitor("Squad AI/Paths per second") > 0, 2, "he asks"
	)
	var goes_round := wanted.any(func(at): return level.plan(at).y > 4)
	assert_ne(await treads_on(NEAR_BRIDGE, man, Vector2(3, 0)), goes_round)


func test_a_change_of_cost_turns_a_man_who_has_set_out():
	banks()
	var bridge := level.patch(NEAR_BRIDGE)
	level.patch(FAR_BRIDGE)
	var man := level.private(Vector2(-12, 0))
	man.order_goto(level.point(Vector2(12, 0)))
	await seconds(1)
	bridge.travel_cost = 500
	assert_false(await treads_on(NEAR_BRIDGE, man, Vector2(12, 0)))
	man.order_goto(level.point(Vector2(-12, 0)))
	await seconds(0.5)
	bridge.travel_cost = 1
	assert_true(await treads_on(NEAR_BRIDGE, man, Vector2(-12, 0)))


func test_a_squad_crosses_a_region_that_was_made_on_the_server():
	banks()
	var model := level.patch(NEAR_BRIDGE)
	var bridge: RID = server.region_create()
	server.region_set_use_async_iterations(bridge, false)
	server.region_set_map(bridge, model.get_navigation_map())
	if is_flat():
		server.region_set_navigation_polygon(bridge, model.navigation_polygon)
	else:
		server.region_set_navigation_mesh(bridge, model.navigation_mesh)
	model.free()
	var men := level.squad(Vector2(-8, 4), 4)
	men[0].order_goto(level.point(Vector2(10, 4)))
	await assert_eventually(all_near(men, Vector2(10, 4), 5), 25)
	server.free_rid(bridge)
	await frames(3)


func test_an_agent_with_a_map_of_its_own_gets_a_warning_that_says_so():
	expect_warning("a navigation map of its own")
	level.field()
	var man := level.private(Vector2.ZERO)
	var agent = level.make("NavigationAgent")
	level.body(man).add_child(agent)
	var map: RID = server.map_create()
	agent.set_navigation_map(map)
	man.order_goto(level.point(Vector2(10, 0)))
	await assert_eventually(all_near([man], Vector2(10, 0), 1), 10)
	agent.set_navigation_map(RID())
	server.free_rid(map)


func test_a_squad_walks_a_level_of_more_regions_than_a_frame_reads():
	level.ground(Rect2(-2, -2, 64, 64))
	for x in 30:
		for y in 30:
			if x != 4 or y > 5:
				level.patch(Rect2(x * 2, y * 2, 2, 2))
	var men := level.squad(Vector2(5, 3), 3)
	men[0].order_goto(level.point(Vector2(13, 3)))
	assert_false(await treads_on(Rect2(8, 0, 2, 12), men[0], Vector2(13, 3)))
	await assert_eventually(all_near(men, Vector2(13, 3), 5), 10)


## Two banks, with no navigation between X = -2 and 2. Their edges match those of the bridges.
func banks() -> void:
	level.ground(Rect2(-16, -4, 32, 16))
	for y in [-2, 2, 6]:
		level.patch(Rect2(-14, y, 12, 4))
		level.patch(Rect2(2, y, 12, 4))


func turn_from_a_link(close: Callable) -> void:
	banks()
	var near := level.link(Vector2(-2.5, 0), Vector2(2.5, 0))
	level.link(Vector2(-2.5, 8), Vector2(2.5, 8))
	var men := level.squad(Vector2(-11, 0), 3)
	var crossings := record(men, "link_reached")
	men[0].order_goto(level.point(Vector2(10, 0)))
	await seconds(1)
	assert_true(men[0].get_path_ahead().all(func(at): return level.plan(at).y < 4))
	close.call(near)
	await assert_eventually(all_near(men, Vector2(10, 0), 5), 30)
	assert_eq(crossings.map(func(ends): return roundi(level.plan(ends[0]).y)), [8, 8, 8])
