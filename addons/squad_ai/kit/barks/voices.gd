class_name SquadAIVoices
extends Node
## Plays barks from the men who say them, in 2D or 3D. A line for the radio also comes out of
## the radio of the man whom it is for.

## A line has begun within earshot.
signal heard(bark: SquadAIBark)
## The rank [param speaker] has stopped. He is null if he has been freed.
signal silenced(speaker: Node, was_cut: bool)

## The lines to play. If unset, the parent.
@export var barks: SquadAIBarks
## The Node2D or Node3D whose distance decides what is within earshot. If unset, the camera, or
## the body that a [SquadAIFollowCamera3D] follows.
@export var listener: Node
## How far a voice carries.
@export_range(1.0, 200.0, 0.5, "or_greater", "suffix:m") var earshot: float = 28.0
## Whether the player has a radio, and so hears every line that goes over it.
@export var hears_radio: bool = false
## Played for a line with no sound of its own, for as long as the line lasts. It may be unset.
@export var murmur: AudioStream = preload("../sounds/murmur.wav")
## Played as a radio opens. It may be unset.
@export var squelch: AudioStream = preload("../sounds/squelch.wav")
## The audio bus for voices that are not on the radio.
@export var bus: StringName = &"Master"

## The audio players of each speaker's line, by his instance id.
var _playing: Dictionary[int, Array] = {}

@onready var _pixels_per_meter: float = SquadAIAgent.pixels_per_meter(self)


func _ready() -> void:
	if barks == null:
		barks = get_parent() as SquadAIBarks
	if barks == null:
		push_warning(
			"%s has nothing to play. Put it under a SquadAIBarks, or set `barks`." % get_path()
		)
		return
	barks.bark_started.connect(_on_bark_started)
	barks.bark_ended.connect(_on_bark_ended)


func _exit_tree() -> void:
	for speaker: int in _playing.keys():
		_stop(speaker)


func _on_bark_started(bark: SquadAIBark) -> void:
	if bark.speaker == null:
		return
	var mouth: Node = bark.speaker.get_driven_body()
	var handset: Node = bark.listener.get_driven_body() if bark.listener != null else null
	var is_on_air: bool = bark.is_radio and bark.speaker.is_radio_working()
	var players: Array[Node] = []
	if _is_within_earshot(mouth):
		players.append(_speak(bark, mouth, bus))
	if is_on_air and (hears_radio or _is_within_earshot(handset)):
		var radio: Node = self if hears_radio else handset
		players.append(_speak(bark, radio, SquadAISound.get_radio_bus()))
		players.append(_add_player(radio, squelch, SquadAISound.get_radio_bus()))
		SquadAISound.play(players.back())
	if not players.is_empty():
		_playing[bark.speaker.get_instance_id()] = players
		heard.emit(bark)


func _on_bark_ended(speaker: Node, was_cut: bool) -> void:
	for id: int in _playing.keys():
		if not is_instance_id_valid(id) or instance_from_id(id) == speaker:
			_stop(id)
	silenced.emit(speaker, was_cut)


func _speak(bark: SquadAIBark, source: Node, to_bus: StringName) -> Node:
	var player: Node = _add_player(source, bark.sound if bark.sound != null else murmur, to_bus)
	var from: float = 0.0
	if bark.sound == null and murmur != null:
		# Each man keeps a pitch of his own, and raises it when it matters.
		var timbre: float = (hash(str(bark.speaker.get_path())) % 100) / 100.0
		player.pitch_scale = lerpf(0.85, 1.1, timbre) + bark.priority * 0.003
		var spare: float = maxf(murmur.get_length() - bark.duration * player.pitch_scale, 0.0)
		from = spare * (hash(bark.text) % 100) / 100.0
	SquadAISound.play(player, from)
	return player


func _add_player(source: Node, stream: AudioStream, to_bus: StringName) -> Node:
	var player: Node
	if source is Node3D:
		player = AudioStreamPlayer3D.new()
		player.position.y = SquadAIAgent.height_of(source) * 0.9
		player.unit_size = earshot / 5.0
	elif source is Node2D:
		player = AudioStreamPlayer2D.new()
		player.max_distance = earshot * _pixels_per_meter * 1.5
	else:
		player = AudioStreamPlayer.new()
	player.stream = stream
	player.bus = to_bus
	source.add_child(player, false, Node.INTERNAL_MODE_BACK)
	return player


func _stop(speaker: int) -> void:
	for player: Variant in _playing[speaker]:
		if is_instance_valid(player):
			player.queue_free()
	_playing.erase(speaker)


func _is_within_earshot(body: Node) -> bool:
	var ears: Node = listener if is_instance_valid(listener) else null
	if body is Node3D:
		ears = ears if ears is Node3D else get_viewport().get_camera_3d()
		if ears is SquadAIFollowCamera3D:
			ears = ears.get_parent()
		return ears != null and ears.global_position.distance_to(body.global_position) <= earshot
	if body is Node2D:
		var middle: Vector2 = get_viewport().get_visible_rect().get_center()
		var place: Vector2 = get_viewport().canvas_transform.affine_inverse() * middle
		place = ears.global_position if ears is Node2D else place
		return place.distance_to(body.global_position) <= earshot * _pixels_per_meter
	return false
