class_name Battle
extends Node3D
## One fight to the finish between two armies. Set it up, then add it to a tree with the field.

## [param winner] is null when both fell or the time ran out.
signal ended(winner: Side)

const TIME_LIMIT: float = 300.0

## Decides every random choice, and which end red starts at.
var random_seed: int = 1
var red_size: int = 13
var blue_size: int = 13
var red_profile: SquadAIProfile = SquadAIProfile.preset("normal")
var blue_profile: SquadAIProfile = SquadAIProfile.preset("normal")
var seconds: float = 0.0

@onready var red: Side = $Red
@onready var blue: Side = $Blue


func _enter_tree() -> void:
	$Director.random_seed = random_seed


func _ready() -> void:
	if random_seed % 2 == 0:
		var end: Transform3D = red.transform
		red.transform = blue.transform
		blue.transform = end
	red.muster(red_size, red_profile, random_seed)
	blue.muster(blue_size, blue_profile, random_seed)
	red.commander.order_attack(blue.global_position)
	blue.commander.order_attack(red.global_position)


func _physics_process(delta: float) -> void:
	seconds += delta
	var standing: Array[Side] = []
	for army: Side in [red, blue]:
		if army.count_living() > 0:
			standing.append(army)
	if standing.size() < 2 or seconds >= TIME_LIMIT:
		set_physics_process(false)
		ended.emit(standing[0] if standing.size() == 1 else null)
