class_name SquadAIDoor2D
extends Node2D
## A sliding door, 64 pixels wide, that soldiers open and that closes behind the last of them.
##
## Put it in a doorway, under the navigation region, and bake.

## It has opened fully.
signal opened
## It has closed fully.
signal closed

## How far the leaf slides, in pixels.
const _TRAVEL: float = 62.0

## While it is locked, only the sides in [member key_factions] can open it.
@export var locked: bool = false:
	set(value):
		locked = value
		_update_lock()
## The sides that have a key. To change it from a script, assign a whole array.
@export var key_factions: PackedStringArray = []:
	set(value):
		key_factions = value
		_update_lock()
## Seconds that it takes to open or close.
@export_range(0.0, 5.0, 0.05, "suffix:s") var open_time: float = 0.4:
	set(value):
		open_time = value
		if is_node_ready():
			_keeper.open_time = value

## Its link, for the signals and settings of crossings.
@onready var link: SquadAILink = $NavigationLink/Link
@onready var _keeper: SquadAIDoorKeeper = $Keeper
@onready var _panel: Node2D = $Panel
@onready var _collision: CollisionShape2D = $Leaf/Collision


func _ready() -> void:
	_keeper.open_time = open_time
	_keeper.moved.connect(_on_moved)
	_keeper.opened.connect(opened.emit)
	_keeper.closed.connect(closed.emit)
	_update_lock()


## Opens it for a player of [param faction], for [param seconds] and then until the doorway is
## clear. Returns false if it is locked and that side has no key.
func open(faction: StringName = &"", seconds: float = 2.0) -> bool:
	return _keeper.open(faction, seconds)


## Whether it is fully open.
func is_open() -> bool:
	return _keeper.openness == 1.0


func _update_lock() -> void:
	if is_node_ready():
		_keeper.set_lock(locked, key_factions)


func _on_moved(openness: float) -> void:
	_panel.position.x = _TRAVEL * smoothstep(0.0, 1.0, openness)
	_collision.disabled = openness > 0.5
