class_name HeistOverlay
extends WorldOverlay
## What a thief needs to see: the noise he makes, and where to go.

const RIPPLE_SECONDS: float = 0.6

## A kit player, 2D or 3D.
@export var player: Node
@export var pickups: Node
## Keeps the pointer to an unseen goal clear of the panels and the notice, in pixels.
@export var pointer_margin: Vector2 = Vector2(70.0, 150.0)

var _ripples: Array[Ripple] = []


class Ripple:
	var centre: Vector3
	var radius: float
	var progress: float = 0.0


func _ready() -> void:
	player.noise_made.connect(func(radius: float) -> void: add_ripple(Places.of(player), radius))


func add_ripple(centre: Vector3, radius: float) -> void:
	var ripple := Ripple.new()
	ripple.centre = centre
	ripple.radius = radius
	_ripples.append(ripple)
	var spread: Tween = create_tween()
	spread.tween_property(ripple, "progress", 1.0, RIPPLE_SECONDS)
	spread.tween_callback(func() -> void: _ripples.erase(ripple))


func _draw_world() -> void:
	for ripple: Ripple in _ripples:
		var color := Color(Palette.PAPER, (1.0 - ripple.progress) * 0.4)
		draw_ground_circle(ripple.centre, ripple.radius * ease(ripple.progress, 0.3), color, 1.2)
	var goal: Pickup = null
	for pickup: Pickup in pickups.get_children():
		if pickup.available:
			_draw_pickup(pickup)
			if (
				pickup.is_goal
				and (goal == null or _way_to(pickup).length() < _way_to(goal).length())
			):
				goal = pickup
	if goal != null and not _is_in_view(goal):
		_draw_pointer(goal)


func _draw_pickup(pickup: Pickup) -> void:
	if _is_in_view(pickup):
		var at: Vector2 = to_screen(Places.of(pickup)) + Vector2(0.0, -28.0)
		draw_dial(at, 9.0, pickup.progress, pickup.color)
		draw_circle(at, 3.5, pickup.color, true, -1.0, true)
		draw_caption(at + Vector2(0.0, -22.0), pickup.caption, pickup.color)


func _draw_pointer(goal: Pickup) -> void:
	var way: Vector2 = _way_to(goal).normalized()
	var room: Vector2 = (size / 2.0 - pointer_margin) / way.abs().maxf(0.001)
	var tip: Vector2 = size / 2.0 + way * minf(room.x, room.y)
	var arrow: PackedVector2Array = [
		tip + way * 12.0, tip + way.rotated(2.4) * 10.0, tip, tip + way.rotated(-2.4) * 10.0
	]
	draw_colored_polygon(arrow, goal.color)
	var words: String = "%s, %d m" % [goal.caption, _way_to(goal).length()]
	draw_caption(tip + Vector2(0.0, -22.0 if way.y > 0.0 else 22.0), words, goal.color, 12)


func _way_to(pickup: Pickup) -> Vector2:
	var offset: Vector3 = Places.of(pickup) - Places.of(player)
	return Vector2(offset.x, offset.z)


func _is_in_view(pickup: Pickup) -> bool:
	var place: Vector3 = Places.of(pickup)
	return is_on_screen(place) and get_rect().grow(-40.0).has_point(to_screen(place))
