extends Node3D
## Pans, turns and zooms about a point on the ground, in real time whatever the game's speed.

const NEAREST: float = 10.0
## In camera distances a second.
const PAN_RATE: float = 0.6
const TURN_RATE: float = 1.6
const DRAG_RATE: float = 0.005

@export var bounds: Vector3 = Vector3(35.0, 0.0, 22.0)
@export var farthest: float = 80.0

@onready var _camera: Camera3D = $Camera
@onready var _distance: float = _camera.position.z


func _process(scaled_delta: float) -> void:
	var delta: float = scaled_delta / Engine.time_scale
	var keys: Vector2 = Input.get_vector("pan_left", "pan_right", "pan_up", "pan_down")
	var pan: Vector3 = Vector3(keys.x, 0.0, keys.y).rotated(Vector3.UP, rotation.y)
	position = (position + pan * PAN_RATE * _distance * delta).clamp(-bounds, bounds)
	rotation.y += Input.get_axis("turn_left", "turn_right") * TURN_RATE * delta
	_camera.position.z = lerpf(_camera.position.z, _distance, 1.0 - exp(-10.0 * delta))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_WHEEL_UP:
			_distance = maxf(_distance * 0.88, NEAREST)
		elif event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
			_distance = minf(_distance / 0.88, farthest)
	elif event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		rotation.y -= event.relative.x * DRAG_RATE
		rotation.x = clampf(rotation.x - event.relative.y * DRAG_RATE, -1.5, -0.3)
