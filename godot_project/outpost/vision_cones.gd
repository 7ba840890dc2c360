extends MeshInstance3D
## Paints on the ground where each guard on screen could see the intruder. The cones shrink as he
## hides. Walls cut them off; behind low cover, where only a standing man shows, they are fainter.

const SCENERY_LAYER: int = 2
const DEGREES_PER_RAY: float = 4.0
const LOW_LINE: float = 0.85
## Just above the paving.
const LIFT: Vector3 = Vector3(0.0, 0.06, 0.0)
const COLORS: Array[Color] = [Color("c4f5d2"), Palette.CAUTION, Palette.DANGER]

@export var roster: Roster
@export var intruder: Intruder
## The one that the guards share.
@export var profile: SquadAIProfile

var _visibility: float = 1.0
var _query := PhysicsRayQueryParameters3D.new()
var _vertices := PackedVector3Array()
var _colors := PackedColorArray()


func _ready() -> void:
	mesh = ArrayMesh.new()
	_query.collision_mask = SCENERY_LAYER


func _physics_process(delta: float) -> void:
	_visibility = move_toward(_visibility, intruder.target.visibility, delta * 3.0)
	if Sample.should_redraw():
		_repaint()


func _repaint() -> void:
	_vertices.clear()
	_colors.clear()
	for guard: Node in roster.in_the_field():
		var offset: Vector3 = roster.body_of(guard).global_position - intruder.global_position
		if absf(offset.x) < 34.0 and absf(offset.z) < 26.0:
			_add_cone(guard)
	var surface := mesh as ArrayMesh
	surface.clear_surfaces()
	if not _vertices.is_empty():
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = _vertices
		arrays[Mesh.ARRAY_COLOR] = _colors
		surface.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)


## How far a man at [param feet] sees along a bearing: x over low cover, and y up to it.
func measure(feet: Vector3, direction: Vector3, limit: float) -> Vector2:
	var low: float = _cast(feet + Vector3.UP * LOW_LINE, direction, limit)
	if low == limit:
		return Vector2(limit, limit)
	var eye: Vector3 = feet + Vector3.UP * profile.eye_height
	return Vector2(maxf(_cast(eye, direction, limit), low), low)


func _add_cone(guard: Node) -> void:
	var focus: float = profile.focus_angle_degrees / 2.0
	var edge: float = profile.peripheral_angle_degrees / 2.0
	# A soldier's range goes with the square root of his target's visibility.
	var reach: float = profile.sight_range * sqrt(_visibility)
	_add_fan(guard, -focus, focus, reach, 0.22)
	_add_fan(guard, -edge, -focus, reach * profile.peripheral_acuity, 0.1)
	_add_fan(guard, focus, edge, reach * profile.peripheral_acuity, 0.1)


func _add_fan(guard: Node, from: float, to: float, limit: float, opacity: float) -> void:
	var pose: Transform3D = roster.body_of(guard).global_transform
	var origin: Vector3 = pose.origin + LIFT
	var facing: Vector3 = -pose.basis.z
	var color := Color(COLORS[guard.get_suspicion()], opacity)
	var faint := Color(color, opacity * 0.35)
	var rays: int = maxi(ceili((to - from) / DEGREES_PER_RAY), 1)
	var last_near: Vector3
	var last_far: Vector3
	for ray: int in rays + 1:
		var bearing: float = deg_to_rad(lerpf(from, to, float(ray) / rays))
		var direction: Vector3 = facing.rotated(Vector3.UP, bearing)
		var seen: Vector2 = measure(pose.origin, direction, limit)
		var near: Vector3 = origin + direction * seen.y
		var far: Vector3 = origin + direction * seen.x
		if ray > 0:
			_vertices.append_array([origin, last_near, near])
			_colors.append_array([Color(color, opacity * 0.15), color, color])
			if far != near or last_far != last_near:
				_vertices.append_array([last_near, last_far, far, last_near, far, near])
				_colors.append_array([faint, faint, faint, faint, faint, faint])
		last_near = near
		last_far = far


func _cast(from: Vector3, direction: Vector3, limit: float) -> float:
	_query.from = from
	_query.to = from + direction * limit
	var hit: Dictionary = get_world_3d().direct_space_state.intersect_ray(_query)
	return limit if hit.is_empty() else from.distance_to(hit["position"])
