class_name RadioTraffic
extends Node
## The radio messages that are in the air, for whoever wants to draw them.

## A message stays on show this long after it arrives, in seconds.
const AFTERGLOW: float = 0.5
const COLORS: Dictionary[int, Color] = {
	SquadAIMessage.KIND_STATUS_REQUEST: Palette.QUIET,
	SquadAIMessage.KIND_OK: Palette.QUIET,
	SquadAIMessage.KIND_SEARCHED: Palette.QUIET,
	SquadAIMessage.KIND_HUNT: Palette.CAUTION,
	SquadAIMessage.KIND_POSSIBLE_SIGHTING: Palette.CAUTION,
	SquadAIMessage.KIND_MEMBER_MISSING: Palette.CAUTION,
	SquadAIMessage.KIND_ENEMY_SIGHTED: Palette.DANGER,
	SquadAIMessage.KIND_LEADER_DEAD: Palette.DANGER,
	SquadAIMessage.KIND_MEMBER_DEAD: Palette.DANGER,
}

@export var roster: Roster

var transmissions: Array[Transmission] = []


class Transmission:
	var sender: Node
	var receiver: Node
	var color: Color
	var routine: bool
	var duration: float
	var age: float = 0.0

	func get_progress() -> float:
		return minf(age / duration, 1.0)

	func get_fade() -> float:
		return 1.0 - clampf((age - duration) / AFTERGLOW, 0.0, 1.0)

	func is_live() -> bool:
		return get_fade() > 0.0 and is_instance_valid(sender) and is_instance_valid(receiver)


func _ready() -> void:
	roster.message_sent.connect(_on_message_sent)
	roster.unit_died.connect(_cut_short)


func _process(delta: float) -> void:
	for transmission: Transmission in transmissions:
		transmission.age += delta
	transmissions = transmissions.filter(func(each: Transmission) -> bool: return each.is_live())


func _on_message_sent(message: SquadAIMessage) -> void:
	if message.sender == null or message.receiver == null:
		return
	var transmission := Transmission.new()
	transmission.sender = message.sender.get_driven_body()
	transmission.receiver = message.receiver.get_driven_body()
	transmission.color = COLORS.get(message.kind, Palette.PAPER)
	transmission.routine = transmission.color == Palette.QUIET
	transmission.duration = maxf(message.duration, 0.01)
	if transmission.is_live() and message.sender.is_radio_working():
		transmissions.append(transmission)


func _cut_short(unit: Node) -> void:
	var body: Node = unit.get_driven_body()
	transmissions = transmissions.filter(
		func(each: Transmission) -> bool: return each.sender != body
	)
