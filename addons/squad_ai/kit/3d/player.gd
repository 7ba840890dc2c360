@tool
class_name SquadAIPlayer3D
extends SquadAIBody3D
## A top-down player whom soldiers can see, hear and kill. It needs no input map: WASD or the
## arrows move, Shift runs, Ctrl or C sneaks, and a click attacks whoever is under the cursor.

## A footstep or a shot that soldiers within [param radius] metres may hear.
signal noise_made(radius: float)

## How he moves.
enum Gait {
	SNEAK,  ## Crouching, and silent.
	WALK,  ## With quiet footsteps.
	RUN,  ## With loud footsteps.
}

const _ACCELERATION: float = 40.0
const _TURN_RATE: float = 14.0
const _STEP_LENGTH: float = 1.6
## How far from a body a click may land, in metres.
const _PICK_RADIUS: float = 1.5

## Turn off to steer from a script, through [member direction], [member gait] and [method attack].
@export var reads_input: bool = true
@export_group("Movement")
## Speed while crouching, which makes no noise.
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var sneak_speed: float = 2.0
## Speed with no other key held.
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var walk_speed: float = 3.4
## Speed while Shift is held.
@export_range(0.0, 10.0, 0.1, "suffix:m/s") var run_speed: float = 6.0
@export_group("Noise")
## How far a walking step is heard.
@export_range(0.0, 50.0, 0.1, "suffix:m") var walk_noise_radius: float = 3.0
## How far a running step is heard.
@export_range(0.0, 50.0, 0.1, "suffix:m") var run_noise_radius: float = 10.0
## How far his shots are heard.
@export_range(0.0, 50.0, 0.1, "suffix:m") var shot_noise_radius: float = 2.0
@export_group("Attack")
## How far he can shoot.
@export_range(0.0, 50.0, 0.1, "suffix:m") var attack_range: float = 7.0
## Least time between two shots.
@export_range(0.05, 10.0, 0.05, "suffix:s") var attack_interval: float = 2.0

## Where to move, in world space. Its length is at most 1.
var direction: Vector3 = Vector3.ZERO
## Whether he sneaks, walks or runs.
var gait: Gait = Gait.WALK

var _cooldown: float = 0.0
var _stride: float = 0.0
var _clicked: bool = false


func _physics_process(delta: float) -> void:
	_cooldown = maxf(_cooldown - delta, 0.0)
	if reads_input:
		_read_input()
	crouching = gait == Gait.SNEAK
	agent.height = get_height()
	_move(delta)
	super(delta)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_clicked = _clicked or event.pressed


## Shoots at [param target] if [method can_attack] and the weapon is ready. Returns whether it did.
func attack(target: Node3D) -> bool:
	if _cooldown > 0.0 or not can_attack(target):
		return false
	_cooldown = attack_interval
	global_rotation.y = _yaw_of(target.global_position - global_position)
	weapon.shoot(target, is_moving())
	agent.reported_shot_radius = shot_noise_radius
	agent.report_shot()
	if shot_noise_radius > 0.0:
		noise_made.emit(shot_noise_radius)
	return true


## Whether [param target] is in range, with nothing in the way.
func can_attack(target: Node3D) -> bool:
	if target == null or not is_alive():
		return false
	var in_range: bool = global_position.distance_to(target.global_position) <= attack_range
	return in_range and weapon.can_hit(target)


## From 0 just after a shot to 1 when the weapon is ready.
func get_readiness() -> float:
	return 1.0 - _cooldown / maxf(attack_interval, 0.001)


## The point under the mouse, [param height] metres above the player's feet.
func get_cursor_point(height: float = 0.0) -> Vector3:
	var camera: Camera3D = get_viewport().get_camera_3d()
	if camera == null:
		return global_position
	var mouse: Vector2 = get_viewport().get_mouse_position()
	var point: Variant = Plane(Vector3.UP, global_position.y + height).intersects_ray(
		camera.project_ray_origin(mouse), camera.project_ray_normal(mouse)
	)
	return global_position if point == null else point


## The character nearest the mouse that can take damage, or null.
func get_cursor_target() -> Node3D:
	var cursor: Vector3 = get_cursor_point(1.0)
	var reach := SphereShape3D.new()
	reach.radius = _PICK_RADIUS
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = reach
	query.transform.origin = cursor
	query.exclude = [get_rid()]
	var nearest: Node3D = null
	var least: float = INF
	for overlap: Dictionary in get_world_3d().direct_space_state.intersect_shape(query):
		var body := overlap["collider"] as CharacterBody3D
		if body != null and body.has_method("take_damage"):
			if cursor.distance_to(body.global_position) < least:
				least = cursor.distance_to(body.global_position)
				nearest = body
	return nearest


func _read_input() -> void:
	var keys: Vector2 = SquadAIKeys.get_direction()
	var camera: Camera3D = get_viewport().get_camera_3d()
	direction = Vector3(keys.x, 0.0, keys.y).rotated(
		Vector3.UP, camera.global_rotation.y if camera else 0.0
	)
	if SquadAIKeys.is_sneaking():
		gait = Gait.SNEAK
	else:
		gait = Gait.RUN if SquadAIKeys.is_running() else Gait.WALK
	if _clicked:
		attack(get_cursor_target())
	# Holding the button keeps firing, but only a click that the interface let through starts it.
	_clicked = _clicked and Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)


func _move(delta: float) -> void:
	var speed: float = [sneak_speed, walk_speed, run_speed][gait]
	var level := Vector3(velocity.x, 0.0, velocity.z)
	level = level.move_toward(direction.limit_length() * speed, _ACCELERATION * delta)
	# A floor with no collider would otherwise swallow him.
	var falls: bool = not is_on_floor() and test_move(global_transform, Vector3.DOWN * 100.0)
	velocity = level + Vector3.UP * (velocity.y + get_gravity().y * delta if falls else 0.0)
	move_and_slide()

	var aiming: bool = _cooldown > 0.0 and attack_interval - _cooldown < 0.4
	if not direction.is_zero_approx() and not aiming:
		global_rotation.y = rotate_toward(global_rotation.y, _yaw_of(direction), _TURN_RATE * delta)
	_stride += get_real_velocity().length() * delta
	if _stride >= _STEP_LENGTH:
		_stride = 0.0
		_make_noise([0.0, walk_noise_radius, run_noise_radius][gait])


func _make_noise(radius: float) -> void:
	if radius > 0.0:
		agent.make_noise(radius)
		noise_made.emit(radius)


static func _yaw_of(toward: Vector3) -> float:
	return atan2(-toward.x, -toward.z)
