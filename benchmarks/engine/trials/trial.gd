class_name Trial
extends Node3D
## Lays out the level and the bodies, and times whole physics frames.

const SQUAD_SIZE: int = 8
## More than this get further copies of the field, so that the density stays the same.
const UNITS_PER_FIELD: int = 1000
const FIELDS_PER_ROW: int = 5
const FRAMES: int = 600
## A body that has been this many metres from its start has moved.
const MOVED: float = 3.0

var count: int = 0
var warm_up_frames: int = 60
var least_fields: int = 1
## Whether the bodies are CharacterBody3Ds with a capsule, or plain Node3Ds.
var solid: bool = true
var fields: Array[Field] = []
var bodies: Array[Node3D] = []


func run() -> Dictionary:
	var memory_before: int = _resident_bytes()
	await _lay_out_fields()
	_populate()
	var findings: Dictionary = await _measure()
	findings["memory_bytes"] = _resident_bytes() - memory_before
	return findings


## Puts squads on routes, in the same places in every trial.
func _populate() -> void:
	for first: int in range(0, count, SQUAD_SIZE):
		@warning_ignore("integer_division")
		var field: Field = fields[first / UNITS_PER_FIELD]
		var route: PackedVector3Array = field.make_route()
		var squad: Array[Node3D] = []
		for man: int in mini(SQUAD_SIZE, count - first):
			squad.append(field.add_body(field.spot_near(route[3], 4), solid))
		bodies.append_array(squad)
		_man(squad, route, field)


func _man(_squad: Array[Node3D], _route: PackedVector3Array, _field: Field) -> void:
	pass


## Called within each frame's time. The warm-up's frames have negative numbers.
func _before_frame(_frame: int) -> void:
	pass


func _measure() -> Dictionary:
	var starts: Array = range(bodies.size()).map(_position_of)
	var times := PackedFloat64Array()
	for frame: int in range(-warm_up_frames, FRAMES):
		var began: int = Time.get_ticks_usec()
		_before_frame(frame)
		await get_tree().physics_frame
		if frame >= 0:
			times.append((Time.get_ticks_usec() - began) / 1000.0)
	var moved: int = 0
	for index: int in bodies.size():
		moved += int(_position_of(index).distance_to(starts[index]) > MOVED)
	return {"frame_ms": times, "moved": moved}


func _position_of(index: int) -> Vector3:
	return bodies[index].position


func _make_field() -> Field:
	return Field.new()


func _lay_out_fields() -> void:
	for index: int in maxi(ceili(float(count) / UNITS_PER_FIELD), least_fields):
		var field: Field = _make_field()
		@warning_ignore("integer_division")
		field.position = Vector3(index % FIELDS_PER_ROW, 0, index / FIELDS_PER_ROW) * Field.SIDE
		if index > 0:
			field.navigation_mesh = fields[0].navigation_mesh
		add_child(field)
		fields.append(field)
	for field: Field in fields:
		await field.wait_until_navigable()


## Godot's own counter misses an extension's memory, so this asks Linux. Elsewhere it gives 0.
static func _resident_bytes() -> int:
	var status := FileAccess.open("/proc/%d/status" % OS.get_process_id(), FileAccess.READ)
	while status != null and not status.eof_reached():
		var line: String = status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int() * 1024
	return 0
