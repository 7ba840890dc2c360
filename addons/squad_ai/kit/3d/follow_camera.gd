class_name SquadAIFollowCamera3D
extends Camera3D
## Looks down on its parent from a fixed side, however the parent turns.

## Where it stays, from its parent, in world space.
@export var offset: Vector3 = Vector3(0.0, 26.0, 14.0)
## Higher follows more tightly.
@export_range(1.0, 20.0, 0.5) var stiffness: float = 6.0

@onready var _subject: Node3D = get_parent()


func _ready() -> void:
	top_level = true
	snap()


func _physics_process(delta: float) -> void:
	var weight: float = 1.0 - exp(-stiffness * delta)
	global_position = global_position.lerp(_subject.global_position + offset, weight)


## Catches up at once, as after a teleport.
func snap() -> void:
	look_at_from_position(_subject.global_position + offset, _subject.global_position)
