class_name CrowdTrial
extends PatrolTrial
## The same patrols with no body nodes, drawn through one MultiMesh.

var _crowd := SquadAICrowd.new()


func _init() -> void:
	super(Private.MOVEMENT_GLIDE, false)
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = MultiMesh.new()
	instance.add_child(_crowd)
	add_child(instance)


func _populate() -> void:
	super()
	# They only marked where the men stand.
	for body: Node3D in bodies:
		body.free()


func _embody(unit: Node, body: Node3D) -> void:
	_crowd.place_soldier(unit, body.global_transform)
	add_child(unit)


func _position_of(index: int) -> Vector3:
	return _crowd.get_soldier_transform(units[index]).origin
