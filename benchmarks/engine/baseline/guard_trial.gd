class_name GuardTrial
extends Trial
## Guards written in GDScript.

var _tuned: bool


func _init(tuned: bool) -> void:
	_tuned = tuned


func _man(squad: Array[Node3D], route: PackedVector3Array, field: Field) -> void:
	for body: Node3D in squad:
		var guard := BaselineGuard.new()
		guard.tuned = _tuned
		guard.intruder = field.intruder
		guard.route = route
		body.add_child(guard)
