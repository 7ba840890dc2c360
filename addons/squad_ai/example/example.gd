extends Node3D
## A guarded yard. The guards need none of this script: it only shows what two of them think.

@onready var _leaders: Array[SquadLeader] = [
	$Platoon/Alpha/AlphaLeader/SquadLeader, $Platoon/Bravo/BravoLeader/SquadLeader
]
@onready var _explanation: Label = $Screen/Text/Explanation


func _process(_delta: float) -> void:
	_explanation.text = "%s\n%s" % [_leaders[0].explain(), _leaders[1].explain()]


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).physical_keycode == KEY_R:
		get_tree().reload_current_scene()
