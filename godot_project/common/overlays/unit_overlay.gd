class_name UnitOverlay
extends WorldOverlay
## Rank insignia, wounds and panic over each soldier's head. Subclasses add their own marks.

@export var roster: Roster


func _draw_world() -> void:
	for unit: Node in roster.in_the_field():
		var body: Node = roster.body_of(unit)
		var crown: Vector3 = Places.of(body) + Vector3.UP * (body.get_height() + 0.2)
		if not is_on_screen(crown):
			continue
		var at: Vector2 = to_screen(crown) + Vector2(0.0, -8.0)
		if body.health.get_fraction() < 1.0:
			draw_bar(at, 18.0, body.health.get_fraction(), body.marking_color)
			at.y -= 7.0
		at.y -= _draw_insignia(at, unit.get_rank(), body.marking_color)
		if unit.is_panicked():
			draw_caption(at, "panic", Palette.CAUTION, 10)
			at.y -= 12.0
		_draw_unit(unit, at)


## [param at] is the free spot above his insignia.
func _draw_unit(_unit: Node, _at: Vector2) -> void:
	pass


## A star for a commander and chevrons for a leader. Returns the height it took.
func _draw_insignia(at: Vector2, rank: int, color: Color) -> float:
	if rank == Private.RANK_COMMANDER:
		draw_colored_polygon(_star(at + Vector2(0.0, -4.0), 12.0), Palette.INK)
		draw_colored_polygon(_star(at + Vector2(0.0, -4.0), 8.5), color)
		return 17.0
	if rank != Private.RANK_LEADER:
		return 0.0
	for row: int in 2:
		var tip: Vector2 = at + Vector2(0.0, -2.0 - row * 5.0)
		var chevron: PackedVector2Array = [tip + Vector2(-6, 4), tip, tip + Vector2(6, 4)]
		draw_polyline(chevron, Palette.INK, 4.0, true)
		draw_polyline(chevron, color, 1.8, true)
	return 13.0


static func _star(centre: Vector2, radius: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for corner: int in 10:
		var reach: float = radius if corner % 2 == 0 else radius * 0.48
		points.append(centre + Vector2.UP.rotated(TAU * corner / 10.0) * reach)
	return points
