extends Usable
## An alarm with a siren, whose wires the spy can cut.

const KEPT: PackedStringArray = ["is_cut"]
const WAILS: int = 8

var is_cut: bool = false:
	set(value):
		is_cut = value
		$Alarm.sabotaged = value
		$Button.visible = not value


func _ready() -> void:
	$Alarm.sounded.connect(_wail.unbind(1))


func get_prompt(_spy: Spy) -> String:
	return "" if is_cut else "Cut the wires"


func use(_spy: Spy) -> void:
	is_cut = true


func _wail() -> void:
	get_tree().call_group("lamps", "turn_red")
	create_tween().set_loops(WAILS).tween_callback(SquadAISound.play.bind($Siren)).set_delay(1.0)
