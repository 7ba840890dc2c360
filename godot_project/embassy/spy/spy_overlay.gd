extends WorldOverlay
## The crosshair, the prompt, the way to the goal, and a mark for each man who is making him out.

## The marks of the watchers stand this far from the crosshair, in pixels.
const RING: float = 120.0
const MARGIN: float = 60.0

@export var embassy: Sample
@export var spy: Spy
@export var goal_label: Label
@export var health_bar: ProgressBar
@export var light_bar: ProgressBar


func _draw_world() -> void:
	goal_label.text = embassy.get_goal().goal
	health_bar.value = spy.health.get_fraction()
	light_bar.value = spy.light_meter.light
	if not embassy.outcome.is_empty():
		return
	var middle: Vector2 = size / 2.0
	draw_rect(Rect2(Vector2.ZERO, size), Color(0.6, 0.0, 0.0, (1.0 - health_bar.value) * 0.22))
	if spy.is_hidden:
		_draw_slats()
	draw_circle(middle, 3.5, Color(Palette.INK, 0.6), true, -1.0, true)
	draw_circle(middle, 2.0, Color(Palette.PAPER, 1.0 if spy.is_aiming else 0.6), true, -1.0, true)
	if spy.get_usable() != null:
		draw_caption(
			middle + Vector2(0, 70), "E  " + spy.get_usable().get_prompt(spy), Palette.PAPER, 18
		)
	_draw_goal(embassy.get_goal().global_position + Vector3.UP * 1.2)
	for guard: Node in embassy.roster.in_the_field():
		_draw_watcher(guard, middle)


func _draw_slats() -> void:
	for slat: int in 9:
		draw_rect(Rect2(0.0, size.y * slat / 8.5, size.x, size.y / 16.0), Color(Palette.INK, 0.9))


func _draw_goal(place: Vector3) -> void:
	var at: Vector2 = size / 2.0 + _bearing_of(place) * size.x
	if is_on_screen(place):
		at = to_screen(place)
	at = at.clamp(Vector2.ONE * MARGIN, size - Vector2.ONE * MARGIN * 1.5)
	var corners: PackedVector2Array = [
		Vector2(0, -7), Vector2(7, 0), Vector2(0, 7), Vector2(-7, 0), Vector2(0, -7)
	]
	draw_polyline(Transform2D(0.0, at) * corners, Palette.FRIENDLY, 2.0, true)
	draw_caption(
		at + Vector2(0, 18), "%d m" % spy.global_position.distance_to(place), Palette.FRIENDLY, 11
	)


func _draw_watcher(guard: Node, middle: Vector2) -> void:
	var detection: float = guard.get_detection_of(spy)
	if detection > 0.0:
		var angle: float = _bearing_of(Places.of(embassy.roster.body_of(guard))).angle()
		var color: Color = Palette.DANGER if detection >= 1.0 else Palette.CAUTION
		draw_arc(middle, RING, angle - 0.2, angle + 0.2, 12, Color(color, 0.25), 6.0, true)
		draw_arc(
			middle, RING, angle - 0.2 * detection, angle + 0.2 * detection, 12, color, 6.0, true
		)


## Up the screen is ahead.
func _bearing_of(place: Vector3) -> Vector2:
	var offset: Vector3 = place - spy.global_position
	return Vector2(offset.x, offset.z).rotated(spy.look.x).normalized()
