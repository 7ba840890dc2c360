extends PanelContainer
## What the inspected soldier would say for himself.

@export var overlay: BattleOverlay


func _process(_delta: float) -> void:
	var unit: Node = overlay.inspected
	visible = unit != null
	if unit == null:
		return
	%Callsign.text = unit.callsign
	%Callsign.self_modulate = Roster.color_of(unit)
	%Explanation.text = unit.explain()
	%Awareness.value = unit.get_awareness()
	%Aggression.value = unit.get_aggression()
	%Hiding.value = unit.get_hiding()
