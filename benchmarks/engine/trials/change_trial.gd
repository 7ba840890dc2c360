class_name ChangeTrial
extends Node
## Times a level that keeps changing, first empty and then from the frame in which soldiers join.
## The difference between the worst frames is what the addon adds.

const FRAMES: int = 600
## A lagging map needs real time to take a change in, so frames are this far apart.
const PAUSE_MSEC: int = 4
const SETTLING_FRAMES: int = 150

var count: int = 0


func run() -> Dictionary:
	_add_floor()
	_lay_out()
	for frame: int in SETTLING_FRAMES:
		OS.delay_msec(10)
		await get_tree().physics_frame
	var empty: PackedFloat64Array = await _time_frames()
	var bodies: Array[Node] = []
	for index: int in count:
		var body: Node = _make_body(index)
		var man := Private.new()
		man.body = body
		body.add_child(man)
		add_child(body)
		man.order_goto(body.get("position") + _errand())
		bodies.append(body)
	var starts: Array = bodies.map(func(body: Node) -> Variant: return body.get("position"))
	var times: PackedFloat64Array = await _time_frames()
	var moved: int = 0
	for index: int in count:
		moved += int(
			(bodies[index].get("position") - starts[index]).length() > _errand().length() / 4
		)
	return {"frame_ms": times, "empty_frame_ms": empty, "moved": moved}


func _lay_out() -> void:
	pass


func _change(_frame: int) -> void:
	pass


func _make_body(index: int) -> Node:
	var body := Node3D.new()
	body.position = Vector3(2, 0, 2 + index * 4)
	return body


## From a man's start to his goal.
func _errand() -> Variant:
	return Vector3(40, 0, 0)


func _time_frames() -> PackedFloat64Array:
	var times := PackedFloat64Array()
	for frame: int in FRAMES:
		OS.delay_msec(PAUSE_MSEC)
		var began: int = Time.get_ticks_usec()
		_change(frame)
		await get_tree().physics_frame
		times.append((Time.get_ticks_usec() - began) / 1000.0)
	return times


func _add_floor() -> void:
	var box := BoxShape3D.new()
	box.size = Vector3(200, 1, 200)
	var collider := CollisionShape3D.new()
	collider.shape = box
	var ground := StaticBody3D.new()
	ground.position.y = -0.5
	ground.add_child(collider)
	add_child(ground)


func _add_region(mesh: NavigationMesh, at: Vector3) -> NavigationRegion3D:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	region.use_edge_connections = false
	region.position = at
	add_child(region)
	return region


## Squares of 4 m, with one in sixteen left out for a pillar.
static func _make_paving(side: int) -> NavigationMesh:
	var corners := PackedVector3Array()
	var mesh := NavigationMesh.new()
	for row: int in side + 1:
		for column: int in side + 1:
			var index: int = corners.size()
			corners.append(Vector3(column, 0, row) * 4)
			if row > 0 and column > 0 and Vector2i(column, row) % 4 != Vector2i(3, 3):
				mesh.add_polygon([index - side - 2, index - side - 1, index, index - 1])
	mesh.vertices = corners
	return mesh
