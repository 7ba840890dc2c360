class_name Building
extends Field
## A floor of 64 rooms in the middle of the field, each with a doorway in every wall.

const ROOMS: int = 8
const ROOM_SIZE: float = 10.0
const DOORWAY: float = 2.0


## The middle of a room, by its number.
func room(index: int) -> Vector3:
	var cell := Vector3(index % ROOMS, 0, floorf(float(index) / ROOMS))
	return (cell - Vector3(ROOMS - 1, 0, ROOMS - 1) / 2.0) * ROOM_SIZE


func _furnish() -> void:
	for line: int in ROOMS + 1:
		var start: float = 0.0
		for index: int in ROOMS + 1:
			var end: float = index * ROOM_SIZE + _rng.randf_range(1.0, 7.0) * float(index < ROOMS)
			_add_walls(line * ROOM_SIZE, start, end)
			start = end + DOORWAY


## One along each axis.
func _add_walls(across: float, start: float, end: float) -> void:
	var at := Vector2((start + end) / 2.0, across) - Vector2.ONE * ROOMS * ROOM_SIZE / 2.0
	_add_block(Vector3(at.x, 1.5, at.y), Vector3(end - start, 3, 0.3))
	_add_block(Vector3(at.y, 1.5, at.x), Vector3(0.3, 3, end - start))
