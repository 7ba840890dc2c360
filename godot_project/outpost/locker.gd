extends Node3D
## The intruder hides in it for as long as he sneaks at its door.

const REACH: float = 1.0

@export var intruder: Intruder

## Once he has been pulled out, he must step away before he can hide again.
var _is_blown: bool = false

@onready var _place: SquadAIHidingPlace = $HidingPlace


func _ready() -> void:
	_place.occupant_found.connect(_on_found.unbind(2))


func _physics_process(_delta: float) -> void:
	var is_at_door: bool = intruder.global_position.distance_to(global_position) < REACH
	_is_blown = _is_blown and is_at_door
	var hides: bool = is_at_door and intruder.crouching and not _is_blown
	if hides != (_place.occupant != null):
		_place.occupant = intruder if hides else null
		intruder.figure.visible = not hides


func _on_found() -> void:
	_is_blown = true
	intruder.figure.show()
