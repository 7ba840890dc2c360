extends UnitOverlay
## "?" and "!" over the guards, inside a dial that fills as they make the intruder out.


func _draw_unit(unit: Node, at: Vector2) -> void:
	if not unit.is_radio_working():
		draw_caption(at, "jammed", Palette.JAMMED, 10)
		at.y -= 12.0
	var suspicion: int = unit.get_suspicion()
	var detection: float = unit.get_detection()
	if suspicion == Private.SUSPICION_NONE and detection == 0.0:
		return
	var color: Color = [Palette.QUIET, Palette.CAUTION, Palette.DANGER][suspicion]
	at.y -= 10.0
	draw_dial(at, 10.0, detection, color)
	draw_caption(at, ["?", "?", "!"][suspicion], color, 16)
