class_name SquadAISubtitles
extends VBoxContainer
## Shows the lines that the player can hear. Style it through the theme type variation
## [code]SquadAISubtitle[/code], of Label.

const _FADE_TIME: float = 0.3

## Whose lines to show.
@export var voices: SquadAIVoices
## Whether a line starts with its speaker's callsign.
@export var shows_speaker: bool = true
## The most lines at once. The oldest makes room.
@export_range(1, 10) var max_lines: int = 3
## How long a line stays after it has been said.
@export_range(0.0, 10.0, 0.1, "suffix:s") var linger_time: float = 1.2
## The tint of a line that goes over the radio.
@export var radio_color: Color = Color("a8d8ff")

## The line that each speaker is in the middle of, by his instance id.
var _lines: Dictionary[int, Label] = {}


func _ready() -> void:
	if voices == null:
		push_warning("%s has nothing to show. Set `voices` to a SquadAIVoices." % get_path())
		return
	voices.heard.connect(_on_heard)
	voices.silenced.connect(_on_silenced)


func _on_heard(bark: SquadAIBark) -> void:
	var line := Label.new()
	# The words are translated already, and a name must not be.
	line.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	var callsign: String = bark.speaker.callsign if shows_speaker else ""
	line.text = bark.text if callsign.is_empty() else "%s: %s" % [callsign, bark.text]
	line.theme_type_variation = &"SquadAISubtitle"
	line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	line.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	line.self_modulate = radio_color if bark.is_radio else Color.WHITE
	add_child(line)
	_lines[bark.speaker.get_instance_id()] = line
	line.tree_exited.connect(_forget.bind(line))
	while get_child_count() > maxi(max_lines, 1):
		get_child(0).free()
	_fade(line, bark.duration + linger_time)


func _on_silenced(speaker: Node, was_cut: bool) -> void:
	var line: Label = _lines.get(speaker.get_instance_id()) if speaker != null else null
	if line != null and was_cut:
		line.text = line.text.rstrip(".!?") + "—"


func _forget(line: Label) -> void:
	if _lines.find_key(line) != null:
		_lines.erase(_lines.find_key(line))


func _fade(line: Label, delay: float) -> void:
	var fade: Tween = line.create_tween()
	fade.tween_property(line, "modulate:a", 0.0, _FADE_TIME).set_delay(delay)
	fade.tween_callback(line.queue_free)
