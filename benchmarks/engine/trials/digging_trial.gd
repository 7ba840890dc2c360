class_name DiggingTrial
extends ChangeTrial
## A tile map of 10,000 cells, from which a tunnel is dug at six cells a second.

const SIDE: int = 100
const CELL: int = 32

var _tiles := TileMapLayer.new()
var _face := Vector2i(SIDE, 50)


func _lay_out() -> void:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	_tiles.tile_set = TileSet.new()
	_tiles.tile_set.tile_size = Vector2i(CELL, CELL)
	_tiles.tile_set.add_navigation_layer()
	_tiles.tile_set.add_source(atlas, 0)
	var half: float = CELL / 2.0
	var square := NavigationPolygon.new()
	square.vertices = [
		Vector2(-half, -half), Vector2(half, -half), Vector2(half, half), Vector2(-half, half)
	]
	square.add_polygon([0, 1, 2, 3])
	atlas.get_tile_data(Vector2i.ZERO, 0).set_navigation_polygon(0, square)
	for row: int in SIDE:
		for column: int in SIDE:
			_tiles.set_cell(Vector2i(column, row), 0, Vector2i.ZERO)
	add_child(_tiles)


func _change(frame: int) -> void:
	if frame % 10 == 0:
		_tiles.set_cell(_face, 0, Vector2i.ZERO)
		_face.x += 1


func _make_body(index: int) -> Node:
	var body := Node2D.new()
	body.position = _tiles.map_to_local(Vector2i(2, 2 + index * 4))
	return body


func _errand() -> Variant:
	return Vector2(40 * CELL, 0)
