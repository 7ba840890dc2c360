class_name RadioLog
extends VBoxContainer
## The latest radio traffic, in words. In a demo it is printed too.

const LINE: PackedScene = preload("res://common/hud/radio_line.tscn")
## The same news is shown once in this many seconds, whoever gives it.
const REPEAT_WINDOW: float = 8.0
const NEWS_SECONDS: float = 14.0
const ROLL_CALL_SECONDS: float = 2.0

@export var roster: Roster
@export var landmarks: Landmarks
## What the soldiers call the other side.
@export var enemy_name: String = "enemy"
## Off keeps to losses, promotions and the commander's orders, for a level that is all fighting.
@export var verbose: bool = true
@export var max_lines: int = 7

var _clock: float = 0.0
var _last_said: Dictionary[String, float] = {}


func _ready() -> void:
	roster.message_sent.connect(_on_message_sent)


func _physics_process(delta: float) -> void:
	_clock += delta


func clear() -> void:
	_last_said.clear()
	for line: Node in get_children():
		line.free()


func _on_message_sent(message: SquadAIMessage) -> void:
	var sender: Node = message.sender
	if sender == null or message.receiver == null or not _is_of_interest(message):
		return
	var words: String = "...kssshh..."
	var color: Color = Palette.JAMMED
	if sender.is_radio_working():
		var place: String = ""
		if message.contact != null:
			place = landmarks.name_near(Places.from_point(message.contact.position))
		words = RadioPhrases.words_for(message, enemy_name, place)
		color = RadioPhrases.color_of(message) if verbose else Palette.PAPER
	var routine: bool = RadioPhrases.is_routine(message)
	var gist: String = sender.callsign + words if routine or message.is_order else words
	if _clock - _last_said.get(gist, -INF) < REPEAT_WINDOW:
		return
	# On paper, one round of the roll call is enough.
	if Sample.is_demo() and not (routine and _last_said.has(gist)):
		print("%5.1f s  %-10s %s" % [_clock, sender.callsign, words])
	_last_said[gist] = _clock
	_show(sender, words, color, ROLL_CALL_SECONDS if routine else NEWS_SECONDS)


func _is_of_interest(message: SquadAIMessage) -> bool:
	if not verbose:
		return RadioPhrases.is_major(message)
	var ranks: Array[int] = [message.sender.get_rank(), message.receiver.get_rank()]
	return not RadioPhrases.is_routine(message) or ranks.has(Private.RANK_COMMANDER)


func _show(speaker: Node, words: String, color: Color, seconds: float) -> void:
	var line: Control = LINE.instantiate()
	line.get_node("%Speaker").text = speaker.callsign
	line.get_node("%Speaker").self_modulate = Roster.color_of(speaker)
	line.get_node("%Words").text = words
	line.get_node("%Words").self_modulate = color
	add_child(line)
	if get_child_count() > max_lines:
		get_child(0).free()
	var fade: Tween = line.create_tween()
	fade.tween_property(line, "modulate:a", 0.0, 0.5).set_delay(seconds)
	fade.tween_callback(line.queue_free)
