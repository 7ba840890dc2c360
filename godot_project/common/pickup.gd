class_name Pickup
extends Node
## Something that the player gets by staying beside it for a moment. It goes on a Node2D or Node3D.

signal taken

@export var player: Node
@export var caption: String = ""
@export var color: Color = Palette.FRIENDLY
@export var available: bool = true
## Whether an arrow points to it while it is off the screen.
@export var is_goal: bool = true
@export_range(0.0, 10.0, 0.1, "suffix:m") var reach: float = 1.8
@export_range(0.1, 10.0, 0.1, "suffix:s") var seconds: float = 0.5

## From 0 to 1.
var progress: float = 0.0
var is_taken: bool = false


func _physics_process(delta: float) -> void:
	if not available:
		return
	var offset: Vector3 = (Places.of(player) - Places.of(self)).slide(Vector3.UP)
	progress = (
		progress + delta / seconds if offset.length() < reach and player.is_alive() else 0.0
	)
	if progress >= 1.0:
		take()


func take() -> void:
	is_taken = true
	available = false
	set("visible", false)
	taken.emit()
