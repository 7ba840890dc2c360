class_name Pickpocket
extends Usable
## What the spy can do to a man beside him: knock him out unawares, or take his radio. It goes
## under the spy.

const KEPT: PackedStringArray = ["robbed"]
const ARMS_LENGTH: float = 1.5

@export var roster: Roster
@export var voices: SquadAIVoices
@export var hud: SampleHud

## The callsign of the man whose radio he has.
var robbed: String = "":
	set(value):
		robbed = value
		var owners: Array[Node] = roster.units.filter(
			func(man: Node) -> bool: return man.callsign == value
		)
		_spy.radio.taken_from = owners.pop_front()
		voices.hears_radio = _spy.radio.taken_from != null

@onready var _spy: Spy = get_parent()


static func is_down(man: Node) -> bool:
	return man.get_state() in [Private.STATE_DEAD, Private.STATE_KNOCKED_OUT]


func _ready() -> void:
	_spy.get_node("Radio").shut_out.connect(_on_shut_out)


func get_prompt(_user: Spy) -> String:
	var man: Node = _man_at_hand()
	if man == null:
		return ""
	return "Take the radio" if is_down(man) else "Knock out"


func use(_user: Spy) -> void:
	var man: Node = _man_at_hand()
	if is_down(man):
		robbed = man.callsign
		hud.show_notice(
			"You answer for %s now. F reports you at the crosshair." % robbed, Palette.FRIENDLY
		)
	else:
		_spy.strike()
		man.knock_out()


func _man_at_hand() -> Node:
	for man: Node in roster.units:
		var body: Node3D = man.get_driven_body()
		var is_near: bool = body.global_position.distance_to(global_position) <= ARMS_LENGTH
		if not is_near or not _spy.weapon.can_strike(body):
			continue
		var has_radio: bool = (
			man.radio_enabled and man.callsign != robbed and not voices.hears_radio
		)
		if has_radio if is_down(man) else man.get_detection_of(_spy) < 1.0:
			return man
	return null


func _on_shut_out(officer: Node) -> void:
	voices.hears_radio = false
	hud.show_notice("%s knows that you are not %s." % [officer.callsign, robbed], Palette.DANGER)
