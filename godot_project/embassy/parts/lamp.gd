extends Node3D
## A lamp that can be shot out. A guard who notices that puts a new bulb in.

const KEPT: PackedStringArray = ["is_broken"]
const BREAKING_NOISE: float = 7.0
const ALARM_COLOR: Color = Color("ff7a66")

@export var director: SquadAIDirector

var is_broken: bool = false:
	set(value):
		is_broken = value
		$Light.visible = not value
		$Head/Bulb.visible = not value
		$Evidence.enabled = value


func _ready() -> void:
	$Head.shot.connect(_on_shot)
	$Evidence.fixed.connect(func(_guard: Node) -> void: is_broken = false)


func turn_red() -> void:
	var color: Color = Color("ffdcae")
	var glow: Tween = create_tween()
	glow.tween_property($Light, "light_color", ALARM_COLOR, 0.5)
	glow.tween_property($Light, "light_color", color, 2.0).set_delay(8.0)


func _on_shot() -> void:
	if not is_broken:
		is_broken = true
		SquadAISound.play($Head/Glass)
		director.report_noise(global_position, BREAKING_NOISE)
