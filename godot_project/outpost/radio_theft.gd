class_name RadioTheft
extends Node
## Gives the intruder the radio of any fallen guard whom he steps up to.

const REACH: float = 1.5

@export var intruder: Intruder
@export var roster: Roster
@export var sample: Sample

## The callsign of the man whose radio he holds, which is what a quick save keeps.
var callsign: String = "":
	set(value):
		callsign = value
		var owners: Array[Node] = roster.units.filter(
			func(guard: Node) -> bool: return guard.callsign == value
		)
		intruder.radio.taken_from = owners.pop_front()


func _ready() -> void:
	intruder.radio.shut_out.connect(_on_shut_out)


func _physics_process(_delta: float) -> void:
	if intruder.radio.taken_from != null and not intruder.radio.is_shut_out():
		return
	for guard: Node in roster.units:
		if _can_rob(guard):
			callsign = guard.callsign
			var words: String = "You have %s's radio, and answer for him. F reports you at the cursor."
			sample.hud.show_notice(words % callsign, Palette.FRIENDLY)
			return


func _can_rob(guard: Node) -> bool:
	if guard.get_state() != Private.STATE_DEAD or guard.callsign == callsign or guard is Commander:
		return false
	return guard.get_driven_body().global_position.distance_to(intruder.global_position) < REACH


func _on_shut_out(officer: Node) -> void:
	sample.hud.show_notice(
		"%s knows that you are not %s." % [officer.callsign, callsign], Palette.DANGER
	)
