class_name LiftTrial
extends ChangeTrial
## One mesh of 50,000 polygons, with a lift at its edge that never stops.

var _lift: NavigationRegion3D


func _lay_out() -> void:
	_add_region(_make_paving(231), Vector3.ZERO)
	_lift = _add_region(_make_paving(1), Vector3(200, 0, -4))


func _change(frame: int) -> void:
	_lift.position.y = pingpong(frame * 0.03, 6.0)
