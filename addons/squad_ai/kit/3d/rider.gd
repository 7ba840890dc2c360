class_name SquadAIRider3D
extends RefCounted
## Moves the body of a soldier whose crossing a script has taken over.

## His rank node.
var unit: Node
var _body: Node3D
## From his feet to his body's origin.
var _offset: Vector3


## [param feet] is the [code]from[/code] of [signal SquadAILink.crossing_started].
func _init(rank: Node, feet: Vector3) -> void:
	unit = rank
	_body = rank.get_driven_body()
	_offset = _body.global_position - feet


## Whether he still exists, and is among the units who are [param crossing].
func is_among(crossing: Array[Node]) -> bool:
	return is_instance_valid(unit) and is_instance_valid(_body) and unit in crossing


## Where his feet are, which may not be his body's origin.
func get_feet() -> Vector3:
	return _body.global_position - _offset


## Moves his feet up to [param distance] toward [param place], and says whether they are there.
func step_toward(place: Vector3, distance: float) -> bool:
	var is_there: bool = get_feet().distance_to(place) <= distance
	_body.global_position = get_feet().move_toward(place, distance) + _offset
	return is_there


## Turns him up to [param angle] radians toward the level [param direction].
func face(direction: Vector3, angle: float = PI) -> void:
	var ahead: Vector3 = unit.get_look_direction()
	_body.global_rotate(
		Vector3.UP, clampf(ahead.signed_angle_to(direction, Vector3.UP), -angle, angle)
	)
