extends Node3D
## The keypad and the door, which act out what the objective signals.

const DOOR_TRAVEL: float = 1.9
const COVER_SECONDS: float = 1.2

@onready var _objective: ObjectivesTrigger = $Objective
@onready var _cover: Node3D = $Keypad/Cover
@onready var _screen: StandardMaterial3D = $Keypad/Screen.material_override


func _ready() -> void:
	_objective.action_started.connect(_on_action_started)
	_objective.progress_changed.connect(_on_progress_changed)
	_objective.completed.connect(_open_door.unbind(1))


## The operator's role has a step of KIND_ACTION. He waits until he is told that it is done.
func _on_action_started(unit: Node, action: StringName) -> void:
	if action == &"lift_cover":
		var lift: Tween = create_tween()
		lift.tween_property(_cover, "rotation_degrees:x", -150.0, COVER_SECONDS).from(0.0)
		lift.tween_callback(_finish_action.bind(unit))


func _finish_action(unit: Node) -> void:
	if unit.get_slot() == 0:
		unit.finish_action()


func _on_progress_changed(progress: float) -> void:
	var color: Color = Palette.CAUTION.lerp(Palette.DANGER, progress)
	_screen.albedo_color = color if progress > 0.0 else Palette.FRIENDLY
	$Keypad/Glow.light_color = _screen.albedo_color


func _open_door() -> void:
	var slide: Tween = create_tween().set_parallel().set_trans(Tween.TRANS_SINE)
	slide.tween_property($Door/Left, "position:x", -DOOR_TRAVEL, 1.5).as_relative()
	slide.tween_property($Door/Right, "position:x", DOOR_TRAVEL, 1.5).as_relative()
