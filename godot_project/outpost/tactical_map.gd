extends Control
## The whole outpost at a glance, so that a report can be followed beyond the edge of the screen.

## The part of the level shown, in metres.
const AREA: Rect2 = Rect2(-39.0, -30.0, 78.0, 60.0)

@export var scenery: Node3D
@export var roster: Roster
@export var traffic: RadioTraffic
@export var intruder: Intruder
@export var pickups: Node

var _footprints: Array[Rect2] = []


func _ready() -> void:
	for collision: CollisionShape3D in scenery.find_children("*", "CollisionShape3D", true, false):
		var extent: Vector3 = collision.shape.size
		var box: AABB = collision.global_transform * AABB(-extent / 2.0, extent)
		if box.end.y > 1.5 and AREA.has_point(Vector2(box.get_center().x, box.get_center().z)):
			_footprints.append(Rect2(box.position.x, box.position.z, box.size.x, box.size.z))


func _process(_delta: float) -> void:
	if Sample.should_redraw():
		queue_redraw()


func _draw() -> void:
	var zoom: Vector2 = size / AREA.size
	for footprint: Rect2 in _footprints:
		var corner: Vector2 = (footprint.position - AREA.position) * zoom
		draw_rect(Rect2(corner, (footprint.size * zoom).maxf(1.5)), Color(Palette.QUIET, 0.45))
	var guards: Array[Node] = roster.in_the_field()
	for guard: Node in guards:
		_draw_link(guard)
	for transmission: RadioTraffic.Transmission in traffic.transmissions:
		var from: Vector2 = _locate(transmission.sender)
		var spark: Vector2 = from.lerp(_locate(transmission.receiver), transmission.get_progress())
		var color := Color(transmission.color, transmission.get_fade())
		draw_line(from, spark, color, 0.5 if transmission.routine else 1.5, true)
	for guard: Node in guards:
		var radius: float = 2.0 if guard.get_rank() == Private.RANK_PRIVATE else 3.2
		draw_circle(
			_locate(roster.body_of(guard)),
			radius,
			roster.body_of(guard).marking_color,
			true,
			-1.0,
			true
		)
	for pickup: Pickup in pickups.get_children():
		if pickup.available:
			draw_rect(Rect2(_locate(pickup), Vector2.ZERO).grow(3.0), pickup.color, false, 1.5)
	draw_circle(_locate(intruder), 2.5, Palette.FRIENDLY, true, -1.0, true)
	draw_circle(_locate(intruder), 5.5, Palette.FRIENDLY, false, 0.6, true)


func _draw_link(guard: Node) -> void:
	var superior: Node = guard.get_acting_superior()
	if superior != null and Roster.is_alive(superior) and guard.is_radio_working():
		var from: Vector2 = _locate(roster.body_of(guard))
		draw_dashed_line(from, _locate(roster.body_of(superior)), Color(Palette.PAPER, 0.25))


func _locate(node: Node) -> Vector2:
	return (
		(Vector2(node.global_position.x, node.global_position.z) - AREA.position) * size / AREA.size
	)
