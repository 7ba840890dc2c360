class_name FirefightTrial
extends ArmyTrial
## Two armies of riflemen, drawn up across the whole field and ordered to attack.

const FRONT: float = 180.0
## Each army's two lines of squads, in metres from the middle.
const LINES: Array[float] = [14.0, 22.0]
const HIT_CHANCE: float = 0.2
## More than the kit's four, so that most are still fighting when the clock stops.
const HITS_TO_KILL: int = 8

var _wounds: Dictionary[Node3D, int] = {}
var _unit_of: Dictionary[Node3D, Node] = {}


func _init() -> void:
	# Long enough for the fight to be at its height.
	warm_up_frames = 240
	counts["deaths"] = 0


func _populate() -> void:
	@warning_ignore("integer_division")
	_raise_army("red", count / 2, -1.0)
	_raise_army("blue", count - bodies.size(), 1.0)
	for unit: Node in units:
		_unit_of[unit.body] = unit
		unit.attack_requested.connect(_shoot.bind(unit))


func _raise_army(faction: String, size: int, side: float) -> void:
	var commander := Commander.new()
	commander.faction = faction
	commander.profile = SquadAIProfile.preset("normal")
	commander.message_sent.connect(_count.bind("messages").unbind(1))
	add_child(commander)
	var squads: int = ceili(float(size) / SQUAD_SIZE)
	for index: int in squads:
		var centre := Vector3(FRONT * ((index + 0.5) / squads - 0.5), 0.0, side * LINES[index % 2])
		var squad: Array[Node3D] = []
		for man: int in mini(SQUAD_SIZE, size - index * SQUAD_SIZE):
			var body: Node3D = fields[0].add_body(fields[0].spot_near(centre, 3), solid)
			body.basis = Basis.looking_at(Vector3.FORWARD * side)
			squad.append(body)
		bodies.append_array(squad)
		raise_squad(squad, commander)
	commander.order_attack(Vector3.FORWARD * side * 40.0)


func _shoot(target: Node3D, shooter: Node) -> void:
	shooter.report_shot()
	if randf() >= HIT_CHANCE:
		return
	_wounds[target] = _wounds.get(target, 0) + 1
	if _wounds[target] < HITS_TO_KILL:
		_unit_of[target].report_hit(shooter.body)
	elif _wounds[target] == HITS_TO_KILL:
		_unit_of[target].report_death()
		_count("deaths")
