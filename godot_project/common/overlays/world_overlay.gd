class_name WorldOverlay
extends Control
## Draws flat marks over [Places] of the level. Subclasses override [method _draw_world].

const CIRCLE_SEGMENTS: int = 64
## In a 2D level, how far up the screen a metre of height shows, in metres.
const FLAT_LIFT: float = 0.25

## Null in a 2D level.
var _camera: Camera3D


func _process(_delta: float) -> void:
	if Sample.should_redraw():
		queue_redraw()


func _draw() -> void:
	_camera = get_viewport().get_camera_3d()
	_draw_world()


func to_screen(point: Vector3) -> Vector2:
	if _camera != null:
		return _camera.unproject_position(point)
	var flat := Vector2(point.x, point.z - point.y * FLAT_LIFT)
	return get_viewport().canvas_transform * (flat * SquadAIBody2D.PIXELS_PER_METER)


func is_on_screen(point: Vector3) -> bool:
	return not _is_behind(point) and get_rect().grow(40.0).has_point(to_screen(point))


func draw_world_line(points: PackedVector3Array, color: Color, width: float = 1.5) -> void:
	var line := PackedVector2Array()
	for point: Vector3 in points:
		if not _is_behind(point):
			line.append(to_screen(point))
	if line.size() > 1:
		draw_polyline(line, color, width, true)


func draw_dashed_path(points: PackedVector3Array, color: Color) -> void:
	for index: int in points.size() - 1:
		if is_on_screen(points[index]) and is_on_screen(points[index + 1]):
			draw_dashed_line(
				to_screen(points[index]), to_screen(points[index + 1]), color, 1.5, 4.0
			)


func draw_ground_circle(centre: Vector3, radius: float, color: Color, width: float = 1.5) -> void:
	var points := PackedVector3Array()
	for step: int in CIRCLE_SEGMENTS + 1:
		points.append(
			centre + Vector3.RIGHT.rotated(Vector3.UP, TAU * step / CIRCLE_SEGMENTS) * radius
		)
	draw_world_line(points, color, width)


## A ring round a man's feet, left open where his body stands in front of it.
func draw_foot_ring(feet: Vector3, color: Color, width: float = 1.5) -> void:
	if _camera == null:
		draw_ground_circle(feet, 0.7, color, width)
		return
	var away: Vector3 = (feet - _camera.global_position).slide(Vector3.UP).normalized()
	var points := PackedVector3Array()
	for step: int in 17:
		points.append(feet + away.rotated(Vector3.UP, lerpf(0.8, TAU - 0.8, step / 16.0)) * 0.7)
	draw_world_line(points, color, width)


## Outlined text, centred on [param at].
func draw_caption(at: Vector2, words: String, color: Color, font_size: int = 13) -> void:
	var font: Font = get_theme_font("font", "Heading")
	var origin: Vector2 = at + Vector2(-150.0, font_size * 0.38)
	var centred: HorizontalAlignment = HORIZONTAL_ALIGNMENT_CENTER
	var outline := Color(Palette.INK, color.a * 0.9)
	draw_string_outline(font, origin, words, centred, 300.0, font_size, 5, outline)
	draw_string(font, origin, words, centred, 300.0, font_size, color)


## A dark disc whose rim fills clockwise.
func draw_dial(at: Vector2, radius: float, share: float, color: Color) -> void:
	draw_circle(at, radius + 2.5, Color(Palette.INK, 0.85), true, -1.0, true)
	draw_arc(at, radius, 0.0, TAU, 28, Color(color, 0.25), 2.5, true)
	if share > 0.0:
		draw_arc(at, radius, -PI / 2.0, TAU * share - PI / 2.0, 28, color, 2.5, true)


func draw_bar(at: Vector2, width: float, share: float, color: Color) -> void:
	var bar := Rect2(at.x - width / 2.0, at.y - 1.5, width, 3.0)
	draw_rect(bar.grow(1.0), Color(Palette.INK, 0.8))
	bar.size.x *= share
	draw_rect(bar, color)


func _draw_world() -> void:
	pass


func _is_behind(point: Vector3) -> bool:
	return _camera != null and _camera.is_position_behind(point)
