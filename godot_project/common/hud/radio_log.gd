class_name RadioLog
extends VBoxContainer
## The latest radio traffic, in words. In a demo it is printed too.

## The same words from the same man are shown once in this many seconds.
const REPEAT_WINDOW: float = 8.0
## How long a line stays, in seconds.
const LINE_LIFE: float = 12.0

@export var roster: Roster
@export var landmarks: Landmarks
## What the soldiers call the other side.
@export var enemy_name: String = "enemy"
## Roll calls between the commander and his leaders. Those inside a squad are never shown.
@export var shows_roll_calls: bool = true
@export var max_lines: int = 7

var _clock: float = 0.0
var _last_said: Dictionary[String, float] = {}


func _ready() -> void:
	roster.message_sent.connect(_on_message_sent)


func _physics_process(delta: float) -> void:
	_clock += delta


## Adds a line that did not come over the radio.
func note(speaker: String, words: String, speaker_color: Color, color: Color) -> void:
	if Sample.is_demo():
		print("%5.1f s  %-12s %s" % [_clock, speaker, words])
	var line: Control = preload("res://common/hud/radio_line.tscn").instantiate()
	_write(line.get_node("%Speaker"), speaker, speaker_color)
	_write(line.get_node("%Words"), words, color)
	add_child(line)
	if get_child_count() > max_lines:
		get_child(0).free()
	var fade: Tween = line.create_tween()
	fade.tween_property(line, "modulate:a", 0.0, 1.0).set_delay(LINE_LIFE)
	fade.tween_callback(line.queue_free)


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
		var contact: SquadAIContact = message.contact
		var place: String = "" if contact == null else landmarks.name_near(contact.position)
		words = RadioPhrases.words_for(message, enemy_name, place)
		color = RadioPhrases.color_of(message)
	var line: String = sender.callsign + words
	if _clock - _last_said.get(line, -INF) >= REPEAT_WINDOW:
		_last_said[line] = _clock
		note(sender.callsign, words, Roster.color_of(sender), color)


func _is_of_interest(message: SquadAIMessage) -> bool:
	if not RadioPhrases.is_routine(message):
		return true
	var ranks: Array[int] = [message.sender.get_rank(), message.receiver.get_rank()]
	return shows_roll_calls and ranks.has(Private.RANK_COMMANDER)


static func _write(label: Label, words: String, color: Color) -> void:
	label.text = words
	label.self_modulate = color
