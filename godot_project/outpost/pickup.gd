class_name Pickup
extends Node3D
## Something that the intruder gets by staying beside it for a moment.

signal taken

@export var intruder: Intruder
@export var caption: String = ""
@export var color: Color = Palette.FRIENDLY
@export var available: bool = true
## Whether an arrow points to it while it is off the screen.
@export var is_goal: bool = true
@export_range(0.0, 10.0, 0.1, "suffix:m") var reach: float = 1.8
@export_range(0.1, 10.0, 0.1, "suffix:s") var seconds: float = 0.5

## From 0 to 1.
var progress: float = 0.0


func _physics_process(delta: float) -> void:
	if not available:
		return
	var offset: Vector3 = (intruder.global_position - global_position).slide(Vector3.UP)
	progress = (
		progress + delta / seconds if offset.length() < reach and intruder.is_alive() else 0.0
	)
	if progress >= 1.0:
		available = false
		hide()
		taken.emit()
