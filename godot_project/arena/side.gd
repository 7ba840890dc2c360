class_name Side
extends Node3D
## What a [Battle] needs of an army, however its men are made. It faces -Z.

@export var faction: String = ""
@export var uniform_color: Color
@export var marking_color: Color

## The top of the chain of command.
var commander: Commander


## Raises that many men, counting every officer on the field.
func muster(_size: int, _profile: SquadAIProfile, _random_seed: int) -> void:
	pass


func count_living() -> int:
	return 0
