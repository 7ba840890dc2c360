class_name ScriptedSpy
extends Node
## Plays the spy in a demo. He goes from prize to prize by the navigation mesh, through doors and
## by ladder or lift, and shoots whoever has noticed him.

const ARRIVAL: float = 0.35
const SHOOTING_RANGE: float = 45.0
const LOOK_RATE: float = 5.0
const REPLAN_SECONDS: float = 1.5
const TIME_LIMIT: float = 240.0
## Metres that count as getting somewhere.
const HEADWAY: float = 1.0
## The angles at which he tries to pass something, for a second each.
const SWERVES: PackedFloat32Array = [0.8, -0.8, 1.6, -1.6, PI]

@export var embassy: Sample
@export var spy: Spy
@export var controls: Node

## Where to go in place of the next prize.
var detour: Vector3 = Vector3.INF
var shoots: bool = true

var _path: PackedVector3Array = []
## The door, ladder or lift that each point of the path belongs to, or null.
var _fixtures: Array[Node] = []
var _until_replan: float = 0.0
var _lift: SquadAILift3D
var _goes_up: bool = false
var _checkpoint: Vector3
var _held_up: float = 0.0


func _ready() -> void:
	set_physics_process(false)
	if Sample.is_demo():
		take_over()


func _physics_process(delta: float) -> void:
	spy.direction = Vector3.ZERO
	if Sample.is_demo() and embassy.seconds > TIME_LIMIT:
		embassy.finish(false, "Out of time", "The spy never got back to the jeep.")
	if not spy.is_free():
		return
	var usable: Usable = spy.get_usable()
	if usable is Prize and not detour.is_finite():
		usable.use(spy)
	_open_doors()
	_watch_headway(delta)
	if _lift != null:
		_ride()
	else:
		_follow_path(delta)
	var enemy: Node3D = _nearest_enemy() if shoots else null
	spy.is_aiming = enemy != null
	spy.gait = Spy.Gait.RUN if enemy == null else Spy.Gait.WALK
	if enemy != null:
		_fight(enemy, delta)
	elif spy.direction != Vector3.ZERO:
		_look_along(spy.direction, delta)


func take_over() -> void:
	controls.process_mode = Node.PROCESS_MODE_DISABLED
	set_physics_process(true)


## A body at his feet would be nearer than the handle, so he does not go by what he is offered.
func _open_doors() -> void:
	for usable: Usable in get_tree().get_nodes_in_group(Usable.GROUP):
		var is_in_reach: bool = usable.global_position.distance_to(spy.position) < usable.reach
		if usable is DoorHandle and is_in_reach and usable.is_offered_to(spy):
			usable.use(spy)


func _watch_headway(delta: float) -> void:
	_held_up += delta
	if spy.position.distance_to(_checkpoint) > HEADWAY:
		_checkpoint = spy.position
		_held_up = 0.0


func _follow_path(delta: float) -> void:
	_until_replan -= delta
	# A new path from the middle of a doorway could lead back, so there he keeps the old one.
	var is_at_fixture: bool = not _fixtures.is_empty() and _fixtures[0] != null
	if _until_replan <= 0.0 and (not is_at_fixture or _held_up > SWERVES.size()):
		_plan(detour if detour.is_finite() else embassy.get_goal().global_position)
	if _path.is_empty() or not _walk_to(_path[0]):
		return
	var fixture: Node = _fixtures.pop_front()
	_path.remove_at(0)
	if _path.is_empty() or absf(_path[0].y - spy.position.y) < 2.0:
		return
	if fixture is SquadAILadder3D:
		spy.climb(fixture)
	elif fixture is SquadAILift3D:
		_lift = fixture
		_goes_up = _path[0].y > spy.position.y + 2.0


func _plan(goal: Vector3) -> void:
	_until_replan = REPLAN_SECONDS
	var query := NavigationPathQueryParameters3D.new()
	query.map = spy.get_world_3d().navigation_map
	query.start_position = spy.global_position
	query.target_position = goal
	var result := NavigationPathQueryResult3D.new()
	if NavigationServer3D.map_get_iteration_id(query.map) > 0:
		NavigationServer3D.query_path(query, result)
	_path = result.path
	_fixtures.clear()
	for id: int in result.path_owner_ids:
		var link := instance_from_id(id) as NavigationLink3D
		_fixtures.append(null if link == null else link.get_parent())


func _ride() -> void:
	var is_level: bool = absf(_lift.position.y + _lift.get_car_height() - spy.position.y) < 0.1
	var is_across: bool = _lift.get_car_height() == (_lift.height if _goes_up else 0.0)
	if is_level and is_across:
		_lift = null
	elif is_level and _walk_to(_lift.global_position):
		_lift.send(_goes_up)
	elif not is_level:
		_lift.send(spy.position.y > _lift.position.y + _lift.height / 2.0)


## Says whether he is there. He edges round anyone who is in his way.
func _walk_to(place: Vector3) -> bool:
	var offset: Vector3 = (place - spy.global_position).slide(Vector3.UP)
	if offset.length() < ARRIVAL:
		return true
	var swerve: float = SWERVES[int(_held_up) % SWERVES.size()] if spy.is_on_wall() else 0.0
	spy.direction = offset.normalized().rotated(Vector3.UP, swerve)
	return false


func _nearest_enemy() -> Node3D:
	var nearest: Node3D = null
	var least: float = SHOOTING_RANGE
	for guard: Node in embassy.roster.in_the_field():
		var body: Node3D = embassy.roster.body_of(guard)
		var distance: float = body.global_position.distance_to(spy.global_position)
		var is_threat: bool = guard.get_effective_profile().fights and guard.get_detection() > 0.9
		if distance < least and is_threat and spy.weapon.can_hit(body):
			nearest = body
			least = distance
	return nearest


func _fight(enemy: Node3D, delta: float) -> void:
	var chest: Vector3 = enemy.global_position + Vector3.UP * enemy.get_height() * 0.8
	if _look_along(chest - spy.weapon.global_position, delta):
		spy.fire_at(chest)


## Says whether he is looking that way yet.
func _look_along(line: Vector3, delta: float) -> bool:
	var yaw: float = atan2(-line.x, -line.z)
	var share: float = LOOK_RATE * delta * (2.0 if spy.is_aiming else 1.0)
	spy.look.x = lerp_angle(spy.look.x, yaw, share)
	spy.look.y = lerpf(spy.look.y, asin(line.normalized().y) - 0.08, share)
	return absf(angle_difference(spy.look.x, yaw)) < 0.1
