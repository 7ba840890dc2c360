# physics: both, 2d
extends SquadAIStory
## Routes and paths over Godot's navigation map.


func test_a_squad_patrols_round_a_wall_and_back():
	level.field(Vector2(30, 30), [Rect2(-0.5, -6, 1, 12)])
	var men := level.squad(Vector2(-8, 0), 3)
	men[0].patrol_route = level.route([Vector2(8, 0), Vector2(-8, 0)])
	await assert_eventually(all_near(men, Vector2(8, 0), 4), 20)
	await assert_eventually(all_near(men, Vector2(-8, 0), 4), 20)
	assert_true(all_in(men, Private.STATE_PATROL).call())


func test_a_path_node_is_walked_back_and_forth_along_its_bends():
	level.field()
	var path = level.make("Path")
	path.curve = level.make("Curve")
	path.curve.add_point(level.point(Vector2.ZERO))
	path.curve.add_point(
		level.point(Vector2(4, 0)), level.point(Vector2.ZERO), level.point(Vector2(8, 0))
	)
	path.curve.add_point(level.point(Vector2(4, 8)), level.point(Vector2(8, 0)))
	level.add(path, Vector2(-4, 0), level.upright())
	var man := level.private(Vector2(-4, 0))
	man.patrol_route = path
	man.patrol_mode = Private.PATROL_BACK_AND_FORTH
	for stop in [Vector2(6, 4), Vector2(0, 8), Vector2(6, 4), Vector2(-4, 0)]:
		await assert_eventually(all_near([man], stop, 1.2), 12, str(stop))


func test_a_waypoint_holds_him_and_turns_him_and_stays_put_when_its_parent_moves():
	level.field()
	var man := level.private(Vector2.ZERO)
	var route := level.route([Vector2(5, 0), Vector2(-5, 0)])
	route.get_child(0).set_meta("wait", 6)
	level.turn(route.get_child(0), SOUTH)
	route.reparent(level.body(man))
	man.patrol_route = route
	await assert_eventually(all_near([man], Vector2(5, 0), 0.8), 5)
	man.visibility = 0.5
	await assert_throughout(all_near([man], Vector2(5, 0), 0.8), 5)
	assert_gt(level.facing(man).dot(SOUTH), 0.5)
	await assert_eventually(all_near([man], Vector2(-5, 0), 0.8), 10)


func test_soldiers_wait_for_a_late_navigation_mesh():
	level.ground(Rect2(-15, -15, 30, 30))
	level.wall(Rect2(-0.5, -5, 1, 10))
	var man := level.private(Vector2(-6, 0))
	var arrived := record(man, "order_completed")
	man.order_goto(level.point(Vector2(6, 0)))
	await assert_throughout(all_near([man], Vector2(-6, 0), 0.05), 4)
	assert_eq(arrived, [])
	assert_has(man.explain(), "navigation")

	level.bake()
	await assert_eventually(filled(arrived), 10)
	assert_lt(level.distance(man, Vector2(6, 0)), 1)


func test_no_path_is_taken_from_a_map_that_holds_only_some_of_its_regions():
	level.ground(Rect2(-12, -12, 24, 24))
	var server: Object = NavigationServer2D if is_flat() else NavigationServer3D
	server.map_set_use_async_iterations(level.region.get_navigation_map(), true)
	level.patch(Rect2(-10, -3, 10, 6))
	server.region_set_use_async_iterations(level.patch(Rect2(0, -3, 10, 6)).get_rid(), true)
	var man := level.private(Vector2(-8, 0))
	man.order_goto(level.point(Vector2(8, 0)))
	await wait_for_a_path(man)
	assert_near(level.plan(man.get_path_ahead().back()), Vector2(8, 0), 0.1)


func test_a_man_far_from_the_mesh_waits_and_says_so():
	expect_warning("is not near any navigation mesh")
	level.ground(Rect2(-20, -20, 40, 40))
	level.patch(Rect2(5, -3, 10, 6))
	var man := level.private(Vector2(-8, 0))
	man.order_goto(level.point(Vector2(8, 0)))
	await seconds(1)
	# The warning also allows real time for a slow worker thread.
	OS.delay_msec(2100)
	await assert_throughout(all_near([man], Vector2(-8, 0), 0.05), 7)
	level.patch(Rect2(-10, -3, 15, 6))
	await assert_eventually(all_near([man], Vector2(8, 0), 1), 8, "his part of the level arrived")


func test_a_rebaked_mesh_opens_the_way():
	var gate := level.wall(Rect2(-0.5, -10, 1, 20))
	level.field(Vector2(20, 20))
	var man := level.private(Vector2(-6, 0))
	var arrived := record(man, "order_completed")
	man.order_goto(level.point(Vector2(6, 0)))
	await assert_eventually(filled(arrived), 10, "as near as he can get")
	assert_near(level.where(man), Vector2(-1, 0), 1)

	gate.get_parent().remove_child(gate)
	level.bake()
	gate.free()
	await seconds(1)
	man.order_goto(level.point(Vector2(6, 1)))
	await assert_eventually(all_near([man], Vector2(6, 1), 1), 5)


func test_a_chase_survives_a_rebake_and_a_mesh_that_is_gone_for_a_while():
	level.field(Vector2(50, 20))
	var man := level.private(Vector2(-18, 0))
	man.profile = profile({"sight_range": 60.0, "memory_time": 100.0})
	var intruder := level.intruder(Vector2(18, 0))
	await assert_eventually(func(): return level.where(man).x > -15, 5)
	level.low_wall(Rect2(0, -6, 0.5, 12))
	level.bake()
	await seconds(1)
	level.region.enabled = false
	await seconds(1)
	level.region.enabled = true
	await assert_eventually(all_near([man], intruder, 2), 12)


func test_navigation_layers_are_respected():
	level.ground(Rect2(-12, -12, 24, 24))
	for x in [-10, 4]:
		for y in [-3, 3]:
			level.patch(Rect2(x, y, 6, 6 if y < 0 else 4))
	level.patch(Rect2(-4, -3, 8, 6), 2)
	level.patch(Rect2(-4, 3, 8, 4))
	var barred := level.private(Vector2(-7, 1))
	var cleared := level.private(Vector2(-7, -1))
	cleared.navigation_layers = 3
	barred.order_goto(level.point(Vector2(7, 1)))
	cleared.order_goto(level.point(Vector2(7, -1)))

	var restricted := Rect2(-4, -3, 8, 6).grow(-0.2)
	var trespassers := {}
	var arrived := func():
		for man in [barred, cleared]:
			if restricted.has_point(level.where(man)):
				trespassers[man] = true
		return level.where(barred).x > 6 and level.where(cleared).x > 6
	await assert_eventually(arrived, 10)
	assert_eq(trespassers.keys(), [cleared])


func test_a_link_carries_them_over_a_gap_and_through_a_wall():
	level.ground(Rect2(-12, -6, 10, 12))
	level.ground(Rect2(2, -6, 10, 12))
	level.wall(Rect2(2, -6, 0.3, 12))
	level.bake()
	level.link(Vector2(-3.5, 3), Vector2(4, 3))
	var men := [level.private(Vector2(-8, 3)), level.private(Vector2(-10, -4))]
	men[1].movement = Private.MOVEMENT_GLIDE
	var crossings := record(men, "link_reached")
	men[0].order_goto(level.point(Vector2(9, 3)))
	men[1].order_goto(level.point(Vector2(9, -3)))

	await assert_eventually(all_near(men, Vector2(9, 0), 3.8), 12)
	if assert_eq(crossings.size(), 2):
		for crossing in crossings:
			assert_near(level.plan(crossing[0]), Vector2(-3.5, 3), 0.3)
			assert_near(level.plan(crossing[1]), Vector2(4, 3), 0.3)
	men[0].order_goto(level.point(Vector2(-8, -4)))
	await assert_eventually(all_near([men[0]], Vector2(-8, -4), 1), 10, "and back again")


func test_a_man_gets_round_a_crate_that_the_mesh_knows_nothing_of():
	level.field()
	level.wall(Rect2(-0.6, -0.6, 1.2, 1.2))
	level.wall(Rect2(-0.6, 7.4, 1.2, 1.2))
	var men := [level.private(Vector2(-5, 0)), level.private(Vector2(-5, 8))]
	men[1].movement = Private.MOVEMENT_GLIDE
	men[0].order_goto(level.point(Vector2(5, 0)))
	men[1].order_goto(level.point(Vector2(5, 8)))
	await assert_eventually(func(): return men.all(func(man): return level.where(man).x > 4), 15)


func test_a_man_whom_a_crate_keeps_just_off_the_mesh_steps_round_it():
	level.ground(Rect2(-12, -4, 24, 16))
	level.patch(Rect2(-10, 0, 20, 10))
	level.wall(Rect2(-0.8, 0.2, 1.6, 1))
	var man := level.private(Vector2(0, -0.3))
	man.order_goto(level.point(Vector2(0, 8)))
	await assert_eventually(all_near([man], Vector2(0, 8), 1), 10)


func test_a_man_who_is_walled_in_gives_up_and_goes_on_once_he_is_let_out():
	level.field()
	var gate := level.wall(Rect2(2, -20, 0.4, 40))
	var man := level.private(Vector2.ZERO)
	man.movement = Private.MOVEMENT_GLIDE
	man.patrol_route = level.route([Vector2(8, 0), Vector2(-4, 0)])
	await assert_eventually(all_near([man], Vector2(2, 0), 0.8), 4)
	await assert_eventually(all_near([man], Vector2(-4, 0), 1), 35, "he tries the next waypoint")
	await assert_throughout(func(): return level.where(man).x < 2, 8, "never through the wall")
	gate.queue_free()
	await assert_eventually(all_near([man], Vector2(8, 0), 1), 35)


func test_a_glider_who_feels_his_way_along_a_thin_fence_never_slips_through():
	level.field()
	level.wall(Rect2(2, -60, 0.1, 120))
	var men := []
	for index in 4:
		men.append(level.private(Vector2(1.5 - index, index * 9 - 14)))
		men[-1].movement = Private.MOVEMENT_GLIDE
		men[-1].order_goto(level.point(Vector2(3 + index * 3, index * 7 - 8)))
	await assert_throughout(func(): return men.all(func(man): return level.where(man).x < 2), 120)


# physics: 2d
func test_a_tile_map_layer_is_walked_at_another_scale():
	level.pixels_per_meter = 16.0
	level.director().pixels_per_meter = 16.0
	var tiles := TileMapLayer.new()
	tiles.tile_set = TileSet.new()
	tiles.tile_set.tile_size = Vector2i(32, 32)
	tiles.tile_set.add_navigation_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	tiles.tile_set.add_source(atlas, 0)
	var square := NavigationPolygon.new()
	square.vertices = SquadAITestLevel.corners(Rect2(-16, -16, 32, 32))
	square.add_polygon([0, 1, 2, 3])
	atlas.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	for along in 6:
		tiles.set_cell(Vector2i(along, 0), 0, Vector2i.ZERO)
		tiles.set_cell(Vector2i(5, along), 0, Vector2i.ZERO)
	level.root.add_child(tiles)
	await walk_an_elbow_of_cells()


# physics: jolt
func test_a_grid_map_is_walked():
	level.ground(Rect2(-5, -5, 25, 25))
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var square := NavigationMesh.new()
	square.vertices = SquadAITestLevel.corners(Rect2(-1, -1, 2, 2)).map(level.point)
	square.add_polygon([0, 1, 2, 3])
	grid.mesh_library.set_item_navigation_mesh(0, square)
	grid.cell_center_y = false
	grid.bake_navigation = true
	for along in 6:
		grid.set_cell_item(Vector3i(along, 0, 0), 0)
		grid.set_cell_item(Vector3i(5, 0, along), 0)
	level.root.add_child(grid)
	await walk_an_elbow_of_cells()


## No wall keeps the formation on these 2 m cells: only the copy of the ground does.
func walk_an_elbow_of_cells():
	var men := level.squad(Vector2(4, 1), 4)
	var arms := [Rect2(0, 0, 12, 2).grow(0.15), Rect2(10, 0, 2, 12).grow(0.15)]
	var strays := {}
	var arrived := func():
		for man in men:
			if not arms.any(func(arm): return arm.has_point(level.where(man))):
				strays[man] = level.where(man)
		return all_near(men, Vector2(11, 10), 5).call()
	men[0].order_goto(level.point(Vector2(11, 10)))
	await wait_for_a_path(men[0])
	await assert_eventually(arrived, 20)
	assert_eq(strays, {})
