class_name Prize
extends Usable
## One of the mission's goals.

signal taken

const KEPT: PackedStringArray = ["is_taken"]

@export var prompt: String = ""
## The line of the HUD while this is the goal.
@export var goal: String = ""
@export var is_available: bool = true
## What the guards may notice once it has gone.
@export var gap: SquadAIEvidence

var is_taken: bool = false:
	set(value):
		if value and not is_taken:
			is_taken = true
			hide()
			if gap != null:
				gap.enabled = true
			taken.emit()


func get_prompt(_spy: Spy) -> String:
	return prompt if is_available and not is_taken else ""


func use(spy: Spy) -> void:
	SquadAISound.play(spy.get_node("Chime"))
	is_taken = true
