class_name DoorHandle
extends Usable
## Lets the spy open the kit's door, and gives the door its sound.

var _is_shut: bool = true

@onready var _door: SquadAIDoor3D = get_parent()


func _ready() -> void:
	_door.closed.connect(func() -> void: _is_shut = true)
	_door.get_node("Keeper").moved.connect(_on_moved.unbind(1))


func get_prompt(spy: Spy) -> String:
	if not _is_shut:
		return ""
	return "Locked" if _door.locked and not _door.key_factions.has(spy.agent.faction) else "Open"


func use(spy: Spy) -> void:
	_door.open(spy.agent.faction)


func _on_moved() -> void:
	if _is_shut:
		_is_shut = false
		SquadAISound.play($Sound)
