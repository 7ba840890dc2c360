@tool
class_name SquadAILift3D
extends Node3D
## An open lift between two floors, which comes when a soldier calls and takes up to four at once.
##
## Stand it on the lower floor, under the navigation region, with its back, which is -Z, against
## the face of a ledge, and bake.

## The car has stopped at the top or the bottom.
signal arrived(at_top: bool)

## Half the width of the car, in metres.
const _HALF_WIDTH: float = 1.2
## Where riders stand, the furthest from the lower landing first.
const _PLACES: Array[Vector3] = [
	Vector3(-0.55, 0.0, -0.55),
	Vector3(0.55, 0.0, -0.55),
	Vector3(-0.55, 0.0, 0.55),
	Vector3(0.55, 0.0, 0.55)
]
const _BOARDING_SPEED: float = 2.5
## Seconds that it waits after the last man is in, for another to come up.
const _LEAST_WAIT: float = 0.7

## From the lower floor to the upper.
@export_range(1.0, 50.0, 0.05, "or_greater", "suffix:m") var height: float = 4.0:
	set(value):
		height = maxf(value, 1.0)
		if is_node_ready():
			_fit()
## How fast the car moves.
@export_range(0.2, 10.0, 0.05, "suffix:m/s") var speed: float = 2.0
## The longest that it waits for one more man who is on his way.
@export_range(0.0, 10.0, 0.1, "suffix:s") var boarding_time: float = 3.0

## Those who have called it or are in it, in the order that they came. They all go the same way.
var _riders: Array[SquadAIRider3D] = []
## The index in _PLACES of each rider who has been let in.
var _places: Dictionary[SquadAIRider3D, int] = {}
var _goes_up: bool = true
var _is_under_way: bool = false
var _waited: float = 0.0
var _level: float = 0.0
## The level that a player has sent it to, or NAN.
var _errand: float = NAN
var _errand_wait: float = 0.0

## Its link, for the signals and settings of crossings.
@onready var link: SquadAILink = $NavigationLink/Link
@onready var _car: Node3D = $Car


func _ready() -> void:
	_fit()
	set_physics_process(false)
	if not Engine.is_editor_hint():
		link.crossing_started.connect(_on_crossing_started)
		link.crossing_ended.connect(_on_crossing_ended)


func _physics_process(delta: float) -> void:
	var crossing: Array[Node] = link.get_crossing_units()
	for rider: SquadAIRider3D in _riders.duplicate():
		if not rider.is_among(crossing):
			_forget(rider)
	if not is_nan(_errand) and _places.is_empty():
		_errand_wait -= delta if _move_car(_errand, delta) else 0.0
		_errand = _errand if _errand_wait > 0.0 else NAN
	elif _riders.is_empty():
		set_physics_process(false)
	elif _is_under_way:
		_carry(delta)
	elif _move_car(0.0 if _goes_up else height, delta):
		_board(delta)


## Sends the car to a floor for a player, once any soldiers in it have got out. It carries him
## as any moving platform does, and waits [member boarding_time] for him to step on or off.
func send(to_top: bool) -> void:
	_errand = height if to_top else 0.0
	_errand_wait = boarding_time
	set_physics_process(true)


## How far the car is above the lower floor, in metres.
func get_car_height() -> float:
	return _level


func _board(delta: float) -> void:
	var is_settled: bool = true
	for rider: SquadAIRider3D in _riders:
		if not _places.has(rider) and _places.size() < _PLACES.size():
			_give_place(rider)
		if _places.has(rider):
			is_settled = rider.step_toward(_place_of(rider), _BOARDING_SPEED * delta) and is_settled
	_waited = _waited + delta if is_settled else 0.0
	var has_room: bool = _places.size() < mini(_PLACES.size(), link.capacity)
	var waits: bool = has_room and _waited < boarding_time
	_is_under_way = is_settled and not (waits and (_waited < _LEAST_WAIT or _is_anyone_coming()))


func _carry(delta: float) -> void:
	var has_arrived: bool = _move_car(height if _goes_up else 0.0, delta)
	for rider: SquadAIRider3D in _places:
		if not has_arrived:
			var feet: Vector3 = rider.get_feet()
			rider.step_toward(Vector3(feet.x, _place_of(rider).y, feet.z), INF)
	if has_arrived:
		# The first in stands nearest the way out. The next goes when he is off the link.
		link.finish_crossing(_places.keys()[0].unit, true)


func _move_car(level: float, delta: float) -> bool:
	if _level == level:
		return true
	_level = move_toward(_level, level, speed * delta)
	_car.position.y = _level
	if _level == level:
		arrived.emit(level > 0.0)
	return false


func _give_place(rider: SquadAIRider3D) -> void:
	var free: Array = range(_PLACES.size()).filter(
		func(index: int) -> bool: return index not in _places.values()
	)
	_places[rider] = free.front() if _goes_up else free.back()


func _place_of(rider: SquadAIRider3D) -> Vector3:
	return to_global(_PLACES[_places[rider]] + Vector3.UP * _level)


func _is_anyone_coming() -> bool:
	for unit: Node in link.get_waiting_units():
		var body: Node3D = unit.get_driven_body()
		if body != null and (to_local(body.global_position).y < height / 2.0) == _goes_up:
			return true
	return false


func _on_crossing_started(unit: Node, from: Vector3, to: Vector3) -> void:
	var rider := SquadAIRider3D.new(unit, from)
	var start: Vector3 = to_local(from)
	_goes_up = to_local(to).y > height / 2.0
	_riders.append(rider)
	# Only a loaded save starts a man anywhere but on the landing. The car is put where he is.
	var has_left_landing: bool = start.y > 0.3 if _goes_up else start.y < height - 0.3
	if (has_left_landing or absf(start.z) < _HALF_WIDTH) and _places.size() < _PLACES.size():
		_level = clampf(start.y, 0.0, height)
		_car.position.y = _level
		_give_place(rider)
		_is_under_way = _is_under_way or has_left_landing
	set_physics_process(true)


func _on_crossing_ended(unit: Node, _succeeded: bool) -> void:
	for rider: SquadAIRider3D in _riders.duplicate():
		if rider.unit == unit:
			_forget(rider)


func _forget(rider: SquadAIRider3D) -> void:
	_riders.erase(rider)
	_places.erase(rider)
	_is_under_way = _is_under_way and not _places.is_empty()


func _fit() -> void:
	($NavigationLink as NavigationLink3D).end_position.y = height
	for post: Node3D in [$LeftPost, $RightPost]:
		post.scale.y = height + 1.0
		post.position.y = post.scale.y / 2.0
