class_name PatrolTrial
extends ArmyTrial
## Squads under one commander, on the baseline's routes, with every setting at its default.

var commander := Commander.new()


func _init(moves_by: int, solid_bodies: bool) -> void:
	movement = moves_by
	solid = solid_bodies


func _populate() -> void:
	add_child(commander)
	commander.message_sent.connect(_count.bind("messages").unbind(1))
	for field: Field in fields:
		field.intruder.add_child(SquadAITarget.new())
	super()


func _man(squad: Array[Node3D], route: PackedVector3Array, _field: Field) -> void:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for waypoint: Vector3 in route:
		path.curve.add_point(waypoint)
	add_child(path)
	raise_squad(squad, commander).patrol_route = path
