@tool
class_name SquadAILadder3D
extends Node3D
## A ladder that soldiers climb in file, up or down.
##
## Stand it on the floor with its back, which is -Z, against the face of a ledge.

## How far in front of the rungs a climber hangs, in metres.
const _STAND_OFF: float = 0.45
## How far he comes onto the ledge before he is let go.
const _OVER_THE_TOP: float = 0.4
## Radians a second at which he turns to the rungs.
const _TURN_RATE: float = 7.0
## From the feet of one climber to those of the next.
const _HEADWAY: float = 2.0
const _RUNG_SPACING: float = 0.3
## How far the rails rise above the ledge.
const _HANDHOLD: float = 0.9

## From the floor to the top of the ledge.
@export_range(1.0, 20.0, 0.05, "or_greater", "suffix:m") var height: float = 4.0:
	set(value):
		height = maxf(value, 1.0)
		if is_node_ready():
			_fit()
## How fast a soldier climbs.
@export_range(0.2, 5.0, 0.05, "suffix:m/s") var climb_speed: float = 1.8

## The places that each climber has yet to pass, in the ladder's own frame.
var _climbs: Dictionary[SquadAIRider3D, Array] = {}

## Its link, for the signals and settings of crossings.
@onready var link: SquadAILink = $NavigationLink/Link


func _ready() -> void:
	_fit()
	set_physics_process(false)
	if not Engine.is_editor_hint():
		link.crossing_started.connect(_on_crossing_started)
		link.crossing_ended.connect(_on_crossing_ended)


func _physics_process(delta: float) -> void:
	var crossing: Array[Node] = link.get_crossing_units()
	for rider: SquadAIRider3D in _climbs.keys():
		var places: Array = _climbs[rider]
		if not rider.is_among(crossing):
			_climbs.erase(rider)
			continue
		rider.face(-global_basis.z, _TURN_RATE * delta)
		if _is_on_heels(rider, crossing):
			continue
		if rider.step_toward(to_global(places[0]), climb_speed * delta):
			places.pop_front()
		if places.is_empty():
			link.finish_crossing(rider.unit, true)
			_climbs.erase(rider)
	set_physics_process(not _climbs.is_empty())


## The global places that a climber passes from [param from] to the other end, for a player.
func get_route(from: Vector3) -> PackedVector3Array:
	var start: Vector3 = to_local(from)
	var places: Array = _places_between(start.y, height if start.y < height / 2.0 else 0.0)
	return global_transform * PackedVector3Array(places)


func _is_on_heels(rider: SquadAIRider3D, crossing: Array[Node]) -> bool:
	var place: int = crossing.find(rider.unit)
	if place == 0:
		return false
	var ahead: Vector3 = crossing[place - 1].get_driven_body().global_position
	return ahead.distance_to(rider.unit.get_driven_body().global_position) < _HEADWAY


## After a load he may be part of the way up already.
func _on_crossing_started(unit: Node, from: Vector3, to: Vector3) -> void:
	var start: Vector3 = to_local(from)
	var end: float = height if to_local(to).y > height / 2.0 else 0.0
	if absf(start.y - end) < 0.05 and (end == 0.0 or start.z < -_OVER_THE_TOP):
		link.finish_crossing(unit, true)
		return
	_climbs[SquadAIRider3D.new(unit, from)] = _places_between(start.y, end)
	set_physics_process(true)


func _places_between(start: float, end: float) -> Array:
	var places: Array = [Vector3(0.0, start, _STAND_OFF), Vector3(0.0, end, _STAND_OFF)]
	if end > 0.0:
		places.append(Vector3(0.0, end, -_OVER_THE_TOP))
	return places


func _on_crossing_ended(unit: Node, _succeeded: bool) -> void:
	for rider: SquadAIRider3D in _climbs.keys():
		if rider.unit == unit:
			_climbs.erase(rider)


func _fit() -> void:
	($NavigationLink as NavigationLink3D).end_position.y = height
	for rail: Node3D in [$LeftRail, $RightRail]:
		rail.scale.y = height + _HANDHOLD
		rail.position.y = rail.scale.y / 2.0
	var rungs := MultiMesh.new()
	rungs.transform_format = MultiMesh.TRANSFORM_3D
	rungs.mesh = ($Rung as MeshInstance3D).mesh
	rungs.instance_count = int(height / _RUNG_SPACING) - 1
	for index: int in rungs.instance_count:
		var place := Vector3(0.0, _RUNG_SPACING * (index + 1), 0.0)
		rungs.set_instance_transform(index, Transform3D(Basis.IDENTITY, place))
	($Rung/Others as MultiMeshInstance3D).multimesh = rungs
