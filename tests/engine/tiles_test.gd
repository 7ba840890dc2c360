# physics: 2d
extends SquadAIStory
## Navigation that is made of cells, which has no margin and changes cell by cell.


class PittedTiles:
	extends TileMapLayer
	var pits := []

	func _use_tile_data_runtime_update(cell: Vector2i) -> bool:
		return cell in pits

	func _tile_data_runtime_update(_cell: Vector2i, data: TileData) -> void:
		data.set_navigation_polygon(0, null)


func test_tiles_that_a_script_takes_away_and_gives_back_are_followed():
	var tiles := tile_map(PittedTiles.new(), [".........", ".........", ".........", "........."])
	var man := level.private(Vector2(1.5, 0.5))
	await seconds(0.5)
	tiles.pits = [Vector2i(4, 0), Vector2i(4, 1), Vector2i(4, 2)]
	tiles.notify_runtime_tile_data_update()
	await let_tiles_sync()
	man.order_goto(level.point(Vector2(7.5, 0.5)))
	assert_false(await treads_on(Rect2(4, 0, 1, 3), man, Vector2(7.5, 0.5)))
	tiles.pits = []
	tiles.set_cell(Vector2i(4, 0))
	tiles.update_internals()
	tiles.set_cell(Vector2i(4, 0), 0, Vector2i.ZERO)
	await let_tiles_sync()
	man.order_goto(level.point(Vector2(1.5, 0.5)))
	assert_true(await treads_on(Rect2(4, 0, 1, 3), man, Vector2(1.5, 0.5)))


func test_a_body_winds_through_tile_corridors_and_a_wall_that_is_dug_through():
	var rows := ["..#.....#..", "..#.###.#..", "..#.#...#..", "..#.#.###..", "....#...#.."]
	var tiles := tile_map(TileMapLayer.new(), rows)
	var walls := build_walls(rows)
	var man := level.private(Vector2(0.5, 0.5))
	await let_tiles_sync()
	man.order_goto(level.point(Vector2(10.5, 0.5)))
	await seconds(1)
	walls[Vector2i(8, 4)].free()
	tiles.set_cell(Vector2i(8, 4), 0, Vector2i.ZERO)
	await let_tiles_sync()
	await assert_eventually(all_near([man], Vector2(10.5, 0.5), 0.5), 20)


func test_a_patrol_keeps_to_a_tile_map_that_sails_and_then_jumps():
	var rows := ["...........", "..#######..", "..#######..", "..........."]
	var tiles := tile_map(TileMapLayer.new(), rows)
	var man := level.private(Vector2(0.5, 1.5))
	man.patrol_route = level.route([Vector2(0.5, 1.5), Vector2(10.5, 1.5)])
	await let_tiles_sync()
	var ends := []
	for frame in 3000:
		tiles.position += level.point(Vector2(0.05, 0.02) if frame < 1500 else Vector2.ZERO)
		tiles.position += level.point(Vector2(-700, 300) if frame == 2000 else Vector2.ZERO)
		OS.delay_usec(200)
		await frames(1)
		var at := level.plan(tiles.to_local(level.body(man).global_position))
		if Rect2(2.1, 1.1, 6.8, 1.8).has_point(at) or not Rect2(0, 0, 11, 4).has_point(at):
			fail("at %s: %s" % [at, man.explain()])
			return
		if absf(at.x - 5.5) > 4.8 and (ends.is_empty() or ends[-1] != signf(at.x - 5.5)):
			ends.append(signf(at.x - 5.5))
	assert_gt(ends.size(), 4)


func test_a_body_is_never_held_up_by_doorways_one_tile_wide_from_any_side():
	var rows := [
		".....#.....", ".....#.....", "...........", "##.#####.##", "...........", "..........."
	]
	tile_map(TileMapLayer.new(), rows)
	build_walls(rows)
	var man := level.private(Vector2(0.5, 0.5))
	await let_tiles_sync()
	var stalls := []
	for cell in [[10, 0], [4, 5], [6, 0], [10, 4], [0, 2], [0, 4], [4, 0], [6, 4], [10, 2], [0, 0]]:
		var goal := Vector2(cell[0] + 0.5, cell[1] + 0.5)
		man.order_goto(level.point(goal))
		for half_second in 20:
			var before := level.where(man)
			await seconds(0.5)
			if level.distance(man, goal) < 0.5:
				break
			if level.distance(man, before) < 0.2:
				stalls.append(before)
		assert_lt(level.distance(man, goal), 0.5)
	assert_eq(stalls, [])


# physics: jolt
func test_a_body_keeps_off_the_corners_of_a_grid_map():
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
	for along in 4:
		for cell in [Vector3i(along, 0, 0), Vector3i(3, 0, along), Vector3i(along, 0, 3)]:
			grid.set_cell_item(cell, 0)
	level.root.add_child(grid)
	var man := level.private(Vector2(1, 1))
	await let_tiles_sync()
	man.order_goto(level.point(Vector2(1, 7)))
	var gaps := []
	var arrived := func():
		gaps.append(minf(level.distance(man, Vector2(6, 2)), level.distance(man, Vector2(6, 6))))
		return level.distance(man, Vector2(1, 7)) < 0.5
	await assert_eventually(arrived, 15)
	assert_gt(gaps.min(), SquadAITestLevel.BODY_RADIUS)


## A solid cell wherever a row has a hash, by its coordinates.
func build_walls(rows: Array) -> Dictionary:
	var walls := {}
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] == "#":
				walls[Vector2i(x, y)] = level.wall(Rect2(x, y, 1, 1))
	return walls


## Cells of one metre, with navigation wherever a row has a dot.
func tile_map(tiles: TileMapLayer, rows: Array) -> TileMapLayer:
	var side: float = level.pixels_per_meter
	tiles.tile_set = TileSet.new()
	tiles.tile_set.tile_size = Vector2i.ONE * int(side)
	tiles.tile_set.add_navigation_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	tiles.tile_set.add_source(atlas, 0)
	var square := NavigationPolygon.new()
	square.vertices = SquadAITestLevel.corners(Rect2(Vector2.ONE * -side / 2, Vector2.ONE * side))
	square.add_polygon([0, 1, 2, 3])
	atlas.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	for y in rows.size():
		for x in rows[y].length():
			if rows[y][x] == ".":
				tiles.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	level.root.add_child(tiles)
	return tiles


## Each cell is a region, which is built on a worker thread.
func let_tiles_sync() -> void:
	for frame in 20:
		OS.delay_msec(10)
		await frames(1)
