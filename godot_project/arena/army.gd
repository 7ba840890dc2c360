class_name Army
extends Side
## One side of a battle, raised from kit bodies to any size.

signal shot_fired

const BODY: PackedScene = preload("res://addons/squad_ai/kit/3d/body.tscn")
const SQUAD_SIZE: int = 4
const MAX_SIZE: int = 41
const FRONTAGE: float = 38.0
## Where each man of a squad starts, from its centre.
const PLACES: Array[Vector3] = [
	Vector3(-0.8, 0.0, -0.8),
	Vector3(0.8, 0.0, -0.8),
	Vector3(-0.8, 0.0, 0.8),
	Vector3(0.8, 0.0, 0.8)
]
const JITTER: float = 0.3

## Ten, for the largest army.
@export var squad_names: PackedStringArray

## The men of each squad, its first leader first.
var squads: Array[Array] = []
var bodies: Array[SquadAIBody3D] = []

var _random := RandomNumberGenerator.new()


## Raises [param size] men: a commander, and the rest in squads of up to four.
func muster(size: int, profile: SquadAIProfile, random_seed: int) -> void:
	_random.seed = hash([random_seed, faction])
	commander = Commander.new()
	commander.faction = faction
	commander.profile = profile
	_enlist(commander, null, faction.capitalize() + " HQ", Vector3(0.0, 0.0, 3.0))
	var count: int = ceili((size - 1.0) / SQUAD_SIZE)
	for index: int in count:
		var centre := Vector3(FRONTAGE * ((index + 0.5) / count - 0.5), 0.0, 0.0)
		var men: Array[Node] = []
		# Dealt out like cards, so that no squad is left with one man.
		for man: int in range(index, size - 1, count).size():
			var unit: Node = SquadLeader.new() if man == 0 else Private.new()
			var callsign: String = "%s %d" % [squad_names[index], man + 1]
			_enlist(unit, commander if man == 0 else men[0], callsign, centre + PLACES[man])
			men.append(unit)
		squads.append(men)


## A prisoner is out of the battle.
func count_living() -> int:
	var is_fighting: Callable = func(body: SquadAIBody3D) -> bool:
		return body.is_alive() and body.agent.get_state() != Private.STATE_SURRENDERED
	return bodies.filter(is_fighting).size()


func _enlist(unit: Node, superior: Node, callsign: String, place: Vector3) -> void:
	unit.superior = superior
	unit.callsign = callsign
	var body: SquadAIBody3D = BODY.instantiate()
	body.name = callsign
	body.position = place + Vector3(_jitter(), 0.0, _jitter())
	body.uniform_color = uniform_color
	body.marking_color = marking_color
	body.add_child(unit, true)
	add_child(body)
	body.weapon.random_seed = _random.randi()
	body.weapon.tracer.color = marking_color.lightened(0.35)
	body.weapon.attacked.connect(shot_fired.emit.unbind(1))
	bodies.append(body)


func _jitter() -> float:
	return _random.randf_range(-JITTER, JITTER)
