class_name ShoulderCamera
extends SpringArm3D
## Follows the spy over his right shoulder, and comes closer as he aims.

const FOLLOW_RATE: float = 10.0
const RANGE: float = 120.0
## With the camera this near, he would fill the view.
const TOO_CLOSE: float = 0.55

@export var spy: Spy

var _height: float = 1.6
var _zoom: float = 0.0

@onready var camera: Camera3D = $Camera


func _physics_process(delta: float) -> void:
	var share: float = 1.0 - exp(-FOLLOW_RATE * delta)
	_height = lerpf(_height, 1.2 if spy.crouching else 1.62, share)
	_zoom = lerpf(_zoom, float(spy.is_aiming), share)
	spring_length = lerpf(2.6, 1.4, _zoom)
	camera.fov = lerpf(62.0, 48.0, _zoom)
	global_basis = Basis.from_euler(Vector3(spy.look.y, spy.look.x, 0.0))
	var head: Vector3 = spy.global_position + Vector3.UP * _height
	var beside: Vector3 = _first_thing(head, head + global_basis.x * 0.8, collision_mask)
	global_position = beside - global_basis.x * 0.25
	spy.get_node("Model").visible = not spy.is_hidden and get_hit_length() > TOO_CLOSE


## What is under the crosshair.
func get_aim_point() -> Vector3:
	var ahead: Vector3 = global_position - global_basis.z * RANGE
	return _first_thing(global_position, ahead, spy.weapon.shot_mask)


func _first_thing(from: Vector3, to: Vector3, mask: int) -> Vector3:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask, [spy.get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(query).get("position", to)
