class_name SquadAIDoorKeeper
extends Node
## Works a door for the soldiers who cross its link, in 2D or 3D. The door's own script draws it.

## How far open the door is has changed, from 0 to 1.
signal moved(openness: float)
## It has opened fully.
signal opened
## It has closed fully.
signal closed

## Seconds that it stays open with nobody near.
const _LINGER_TIME: float = 0.6

## The link through the door, with [member SquadAILink.scripted_crossing] on.
@export var link: SquadAILink
## An Area2D or Area3D. The door does not close on a character who is inside it.
@export var doorway: Node

## Seconds that it takes to open or close.
var open_time: float = 0.4
## How far open it is, from 0 to 1.
var openness: float = 0.0
var _open_for: float = 0.0


func _ready() -> void:
	set_physics_process(false)
	if link == null or doorway == null:
		push_warning("Squad AI: %s works no door. Set its `link` and `doorway`." % get_path())
		return
	link.crossing_started.connect(_on_crossing_started)


func _physics_process(delta: float) -> void:
	var crossing: Array[Node] = link.get_crossing_units()
	_open_for -= delta
	var is_awaited: bool = openness > 0.0 and not link.get_waiting_units().is_empty()
	if not crossing.is_empty() or is_awaited or (openness == 1.0 and _is_obstructed()):
		_open_for = maxf(_open_for, _LINGER_TIME)
	_move_toward(1.0 if _open_for > 0.0 else 0.0, delta)
	if openness == 1.0:
		for unit: Node in crossing:
			link.finish_crossing(unit, true)
	set_physics_process(openness > 0.0)


## While it is [param locked], only the sides that have [param keys] may pass.
func set_lock(locked: bool, keys: PackedStringArray) -> void:
	link.locked = locked and keys.is_empty()
	link.allowed_factions = keys if locked else PackedStringArray()


## Opens it for at least [param seconds] if [param faction] may pass, and says whether it may.
func open(faction: StringName, seconds: float) -> bool:
	var keys: PackedStringArray = link.allowed_factions
	if link.locked or not (keys.is_empty() or keys.has(faction)):
		return false
	_open_for = maxf(_open_for, open_time + seconds)
	set_physics_process(true)
	return true


func _on_crossing_started(_unit: Node, _from: Variant, _to: Variant) -> void:
	set_physics_process(true)


func _move_toward(wanted: float, delta: float) -> void:
	if openness == wanted:
		return
	openness = move_toward(openness, wanted, delta / maxf(open_time, delta))
	moved.emit(openness)
	if openness == 1.0:
		opened.emit()
	elif openness == 0.0:
		closed.emit()


func _is_obstructed() -> bool:
	for body: Node in doorway.get_overlapping_bodies():
		if body is CharacterBody2D or body is CharacterBody3D:
			return true
	return false
