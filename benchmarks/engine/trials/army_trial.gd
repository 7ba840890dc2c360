class_name ArmyTrial
extends Trial
## Raises squads of Squad AI's soldiers, and counts what they do while the clock runs.

var movement: int = Private.MOVEMENT_GLIDE
var units: Array[Node] = []
var counts: Dictionary[String, int] = {"contacts": 0, "messages": 0, "attacks": 0}


## Returns the squad's leader.
func raise_squad(squad: Array[Node3D], commander: Commander) -> SquadLeader:
	var leader := SquadLeader.new()
	for body: Node3D in squad:
		var unit: Node = leader if body == squad[0] else Private.new()
		unit.superior = commander if unit == leader else leader
		enlist(unit, body)
	return leader


func enlist(unit: Node, body: Node3D) -> void:
	unit.movement = movement
	unit.contact_gained.connect(_count.bind("contacts").unbind(1))
	unit.message_sent.connect(_count.bind("messages").unbind(1))
	unit.attack_requested.connect(_count.bind("attacks").unbind(1))
	_embody(unit, body)
	units.append(unit)


func _embody(unit: Node, body: Node3D) -> void:
	unit.body = body
	body.add_child(unit)


func _before_frame(frame: int) -> void:
	if frame == 0:
		for kind: String in counts:
			counts[kind] = 0


func _measure() -> Dictionary:
	var findings: Dictionary = await super()
	findings.merge(counts)
	return findings


func _count(kind: String) -> void:
	counts[kind] += 1
