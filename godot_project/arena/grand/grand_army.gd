class_name GrandArmy
extends Side
## Men in squads of up to eight, under company captains and a general off the map.

const SQUAD_SIZE: int = 8
## A captain and nine squads, who stand three abreast.
const COMPANY_SIZE: int = 1 + 9 * SQUAD_SIZE
const SQUADS_ABREAST: int = 3
const COMPANIES_ABREAST: int = 7
## Metres between lines of companies, and the room that is left for the camp behind the first.
const LINE_SPACING: float = 17.0
const CAMP_DEPTH: float = 13.0
const MEN_ABREAST: int = 4
## Metres between squads, and between the men of a squad.
const SQUAD_SPACING: Vector3 = Vector3(8.4, 0.0, 5.0)
const MAN_SPACING: Vector3 = Vector3(1.5, 0.0, 1.6)

## One for each company of a line.
@export var company_names: PackedStringArray

var troopers: Array[Trooper] = []

var _living: int = 0
var _random := RandomNumberGenerator.new()

@onready var crowd: Crowd = $Crowd
@onready var tracers: Tracers = $Tracers


func muster(size: int, profile: SquadAIProfile, random_seed: int) -> void:
	_random.seed = hash([random_seed, faction])
	commander = Commander.new()
	commander.faction = faction
	commander.profile = profile
	commander.callsign = faction.capitalize() + " General"
	# With a body he would follow his own order to attack, and the army would soon be headless.
	add_child(commander)
	var companies: Array[int] = _divide(size, COMPANY_SIZE)
	for index: int in companies.size():
		var spacing := Vector3(SQUAD_SPACING.x * SQUADS_ABREAST, 0.0, LINE_SPACING)
		var front: Vector3 = _place(index, mini(companies.size(), COMPANIES_ABREAST), spacing)
		var title: String = company_names[index % company_names.size()]
		if front.z > 0.0:
			title += str(roundi(front.z / LINE_SPACING) + 1)
			front.z += CAMP_DEPTH
		_raise_company(title, companies[index], front)
	crowd.dress(uniform_color, marking_color)
	tracers.paint(marking_color.lightened(0.35))


func count_living() -> int:
	return _living


## The sizes of the fewest, evenest groups of at most [param largest].
static func _divide(men: int, largest: int) -> Array[int]:
	var sizes: Array[int] = []
	var count: int = ceili(float(men) / largest)
	for index: int in count:
		sizes.append(ceili(float(men - index) / count))
	return sizes


## A place in a block that is centred on its front row.
static func _place(index: int, abreast: int, spacing: Vector3) -> Vector3:
	var column: float = index % abreast - (abreast - 1) / 2.0
	return Vector3(column, 0.0, floorf(float(index) / abreast)) * spacing


func _raise_company(title: String, size: int, front: Vector3) -> void:
	var captain := Commander.new()
	_enlist(captain, commander, title + " Captain", front + Vector3(0.0, 0.0, 15.0))
	var squads: Array[int] = _divide(size - 1, SQUAD_SIZE)
	for index: int in squads.size():
		var centre: Vector3 = front + _place(index, SQUADS_ABREAST, SQUAD_SPACING)
		var leader := SquadLeader.new()
		for man: int in squads[index]:
			var callsign: String = "%s %d-%d" % [title, index + 1, man + 1]
			var place: Vector3 = centre + _place(man, MEN_ABREAST, MAN_SPACING)
			if man == 0:
				_enlist(leader, captain, callsign, place)
			else:
				_enlist(Private.new(), leader, callsign, place)


func _enlist(unit: Node, superior: Node, callsign: String, place: Vector3) -> void:
	unit.superior = superior
	unit.callsign = callsign
	unit.set_script(Trooper)
	var trooper: Trooper = unit
	trooper.name = callsign
	trooper.crowd = crowd.men
	trooper.random = _random
	crowd.men.place_soldier(trooper, global_transform.translated_local(place))
	trooper.marking_color = marking_color
	trooper.fired.connect(tracers.fly)
	trooper.died.connect(func() -> void: _living -= 1)
	add_child(trooper)
	troopers.append(trooper)
	_living += 1
