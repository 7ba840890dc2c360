extends Node2D
## Each guard's field of view, cut off by walls and racks.

const TALL_LAYER: int = 2
const DEGREES_PER_RAY: float = 3.0
const COLORS: Array[Color] = [Color("e6f5d8"), Palette.CAUTION, Palette.DANGER]

@export var roster: Roster
## The one that the guards share.
@export var profile: SquadAIProfile

var _vertices := PackedVector2Array()
var _colors := PackedColorArray()


func _physics_process(_delta: float) -> void:
	if not Sample.should_redraw():
		return
	_vertices.clear()
	_colors.clear()
	var focus: float = profile.focus_angle_degrees / 2.0
	var edge: float = profile.peripheral_angle_degrees / 2.0
	var reach: float = profile.sight_range * SquadAIBody2D.PIXELS_PER_METER
	for guard: Node in roster.in_the_field():
		_add_fan(guard, -focus, focus, reach, 0.16)
		_add_fan(guard, -edge, -focus, reach * profile.peripheral_acuity, 0.08)
		_add_fan(guard, focus, edge, reach * profile.peripheral_acuity, 0.08)
	queue_redraw()


func _draw() -> void:
	if not _vertices.is_empty():
		RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), [], _vertices, _colors)


func _add_fan(guard: Node, from: float, to: float, limit: float, opacity: float) -> void:
	var pose: Transform2D = roster.body_of(guard).global_transform
	var color := Color(COLORS[guard.get_suspicion()], opacity)
	var query := PhysicsRayQueryParameters2D.create(pose.origin, pose.origin, TALL_LAYER)
	var rays: int = maxi(ceili((to - from) / DEGREES_PER_RAY), 1)
	var last: Vector2
	for ray: int in rays + 1:
		query.to = (
			pose.origin + pose.x.rotated(deg_to_rad(lerpf(from, to, float(ray) / rays))) * limit
		)
		var end: Vector2 = get_world_2d().direct_space_state.intersect_ray(query).get(
			"position", query.to
		)
		if ray > 0:
			_vertices.append_array([pose.origin, last, end])
			_colors.append_array([Color(color, opacity * 0.3), color, color])
		last = end
