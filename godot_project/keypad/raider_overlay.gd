extends UnitOverlay
## Shows who is on orders, who has broken off to fight, and who holds which slot.


func _draw_world() -> void:
	for unit: Node in roster.in_the_field():
		var color: Color = Palette.CAUTION if unit.is_following_orders() else Palette.DANGER
		draw_foot_ring(roster.body_of(unit).global_position, color, 1.0)
	super()


func _draw_unit(unit: Node, at: Vector2) -> void:
	if unit.get_slot() >= 0:
		at.y -= 5.0
		draw_dial(at, 7.0, 1.0, Palette.CAUTION if unit.get_slot() == 0 else Palette.QUIET)
		draw_caption(at, str(unit.get_slot() + 1), Palette.PAPER, 11)
		at.y -= 16.0
	if not unit.is_following_orders():
		draw_caption(at + Vector2(0.0, -3.0), "!", Palette.DANGER, 17)
