class_name Trooper
extends Node
## A man in a crowd. It goes on his rank node, which is all that there is of him.

signal fired(from: Vector3, to: Vector3)
signal died

const SHOT_DAMAGE: float = 25.0
const HIT_CHANCE: float = 0.3
const HIT_CHANCE_IF_CROUCHING: float = 0.15
## How far wide of its target a miss goes, in metres.
const MISS_SPREAD: float = 1.2

var crowd: SquadAICrowd
var random: RandomNumberGenerator
var marking_color: Color
var health: float = 100.0
var crouching: bool = false
## For the arena's overlays, which take him for a body.
var global_position: Vector3:
	get:
		return crowd.get_soldier_transform(self).origin

## This node as a rank. The script suits all three, so it cannot extend any one.
var _rank: Node = self


func _init() -> void:
	_rank.attack_requested.connect(_shoot)
	_rank.crouch_changed.connect(func(value: bool) -> void: crouching = value)
	_rank.state_changed.connect(_on_state_changed)


func is_alive() -> bool:
	return health > 0.0


func get_chest() -> Vector3:
	return global_position + Vector3.UP * (0.7 if crouching else 1.3)


func take_damage(amount: float, attacker: Variant = null) -> void:
	if not is_alive():
		return
	health -= amount
	if is_alive():
		_rank.report_hit(attacker)
	else:
		_rank.report_death()
		died.emit()


## A prisoner is out of the battle, and drawn as the dead are.
func _on_state_changed(_from: int, to: int) -> void:
	if to == Private.STATE_SURRENDERED:
		take_damage(INF)


## The AI asks only for a shot at a target in sight, so a roll of the dice can stand in for a ray.
func _shoot(target: Trooper) -> void:
	# Two men can be asked to fire at each other in one frame; the first may have hit.
	if not is_alive():
		return
	_rank.report_shot()
	var impact: Vector3 = target.get_chest()
	if random.randf() < (HIT_CHANCE_IF_CROUCHING if target.crouching else HIT_CHANCE):
		target.take_damage(SHOT_DAMAGE, self)
	else:
		impact.z += random.randf_range(-MISS_SPREAD, MISS_SPREAD)
	fired.emit(get_chest(), impact)
