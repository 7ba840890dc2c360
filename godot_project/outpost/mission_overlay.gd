extends WorldOverlay
## What the intruder needs to see: the noise he makes, his jammer's reach and where to go.

const RIPPLE_SECONDS: float = 0.6
## Keeps the pointer to an unseen goal clear of the panels.
const POINTER_MARGIN: Vector2 = Vector2(310.0, 64.0)

@export var intruder: Intruder
@export var pickups: Node

var _ripples: Array[Ripple] = []


class Ripple:
	var centre: Vector3
	var radius: float
	var progress: float = 0.0


func _ready() -> void:
	intruder.stone_landed.connect(_add_ripple)
	intruder.noise_made.connect(
		func(radius: float) -> void: _add_ripple(intruder.global_position, radius)
	)


func _draw_world() -> void:
	for ripple: Ripple in _ripples:
		var color := Color(Palette.PAPER, (1.0 - ripple.progress) * 0.4)
		draw_ground_circle(ripple.centre, ripple.radius * ease(ripple.progress, 0.3), color, 1.2)
	if intruder.jammer.enabled:
		draw_ground_circle(intruder.global_position, intruder.jammer.radius, Palette.JAMMED)
	for pickup: Pickup in pickups.get_children():
		if pickup.available:
			_draw_pickup(pickup)


func _draw_pickup(pickup: Pickup) -> void:
	var at: Vector2 = to_screen(pickup.global_position) + Vector2(0.0, -28.0)
	if get_rect().grow(-20.0).has_point(at):
		draw_dial(at, 9.0, pickup.progress, pickup.color)
		draw_circle(at, 3.5, pickup.color, true, -1.0, true)
		draw_caption(at + Vector2(0.0, -22.0), pickup.caption, pickup.color)
	elif pickup.is_goal:
		var offset: Vector3 = pickup.global_position - intruder.global_position
		var way: Vector2 = Vector2(offset.x, offset.z).normalized()
		var room: Vector2 = (size / 2.0 - POINTER_MARGIN) / way.abs().maxf(0.001)
		var tip: Vector2 = size / 2.0 + way * minf(room.x, room.y)
		var arrow: PackedVector2Array = [
			tip + way * 12.0, tip + way.rotated(2.4) * 10.0, tip, tip + way.rotated(-2.4) * 10.0
		]
		draw_colored_polygon(arrow, pickup.color)
		var words: String = "%s, %d m" % [pickup.caption, offset.length()]
		draw_caption(tip + Vector2(0.0, -22.0 if way.y > 0.0 else 22.0), words, pickup.color, 12)


func _add_ripple(centre: Vector3, radius: float) -> void:
	var ripple := Ripple.new()
	ripple.centre = centre
	ripple.radius = radius
	_ripples.append(ripple)
	var spread: Tween = create_tween()
	spread.tween_property(ripple, "progress", 1.0, RIPPLE_SECONDS)
	spread.tween_callback(func() -> void: _ripples.erase(ripple))
