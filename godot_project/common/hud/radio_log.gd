class_name RadioLog
extends VBoxContainer
## The latest of what the soldiers have said. In a demo it is printed too.

const LINE: PackedScene = preload("res://common/hud/radio_line.tscn")
const NEWS_SECONDS: float = 14.0
const ROLL_CALL_SECONDS: float = 2.0
const ROUTINE: Array[StringName] = [&"roll_call", &"roll_answer"]
const MAJOR: Array[StringName] = [
	&"order_attack", &"order_hunt", &"man_down", &"leader_down", &"commander_down", &"promotion"
]
## A line of this priority is worth a look.
const NOTABLE: int = 25

@export var barks: SquadAIBarks
## Off keeps to losses, promotions and the commander's orders, for a level that is all fighting.
@export var verbose: bool = true
@export var max_lines: int = 7

var _clock: float = 0.0


func _ready() -> void:
	barks.bark_started.connect(_on_bark_started)


func _physics_process(delta: float) -> void:
	_clock += delta


func clear() -> void:
	for line: Node in get_children():
		line.free()


func _on_bark_started(bark: SquadAIBark) -> void:
	if bark.speaker == null or not (verbose or (bark.is_radio and bark.cue in MAJOR)):
		return
	var is_routine: bool = bark.cue in ROUTINE
	if Sample.is_demo() and not is_routine:
		print("%5.1f s  %-10s %s" % [_clock, bark.speaker.callsign, bark.text])
	var line: Control = LINE.instantiate()
	line.get_node("%Speaker").text = bark.speaker.callsign
	line.get_node("%Speaker").self_modulate = Roster.color_of(bark.speaker)
	line.get_node("%Words").text = bark.text
	line.get_node("%Words").self_modulate = _color_of(bark) if verbose else Palette.PAPER
	add_child(line)
	if get_child_count() > max_lines:
		get_child(0).free()
	var fade: Tween = line.create_tween()
	var seconds: float = ROLL_CALL_SECONDS if is_routine else NEWS_SECONDS
	fade.tween_property(line, "modulate:a", 0.0, 0.5).set_delay(seconds)
	fade.tween_callback(line.queue_free)


func _color_of(bark: SquadAIBark) -> Color:
	if bark.cue == &"jammed":
		return Palette.JAMMED
	if bark.cue in ROUTINE:
		return Palette.QUIET
	if bark.priority >= barks.urgent_priority:
		return Palette.DANGER
	return Palette.CAUTION if bark.priority >= NOTABLE else Palette.PAPER
