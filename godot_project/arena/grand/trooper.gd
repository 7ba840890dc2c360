class_name Trooper
extends Node3D
## The cheapest body: no collider, no mesh and no [method _process]. It only answers signals.

signal fired(from: Vector3, to: Vector3)
signal died

const SHOT_DAMAGE: float = 25.0
const HIT_CHANCE: float = 0.3
const HIT_CHANCE_IF_CROUCHING: float = 0.15
## How far wide of its target a miss goes, in metres.
const MISS_SPREAD: float = 1.2

var unit: Node
var marking_color: Color
var health: float = 100.0
# Kept up by signals, so that drawing a frame asks the AI nothing.
var crouching: bool = false
var rank: int = Private.RANK_PRIVATE

var _random: RandomNumberGenerator


func _init(rank_node: Node, random: RandomNumberGenerator) -> void:
	unit = rank_node
	_random = random
	if unit is not Private:
		rank = Private.RANK_COMMANDER if unit is Commander else Private.RANK_LEADER
	unit.body = self
	unit.movement = Private.MOVEMENT_GLIDE
	unit.attack_requested.connect(_shoot)
	unit.crouch_changed.connect(func(value: bool) -> void: crouching = value)
	unit.rank_changed.connect(func(value: int) -> void: rank = value)
	unit.state_changed.connect(_on_state_changed)
	add_child(unit)


func is_alive() -> bool:
	return health > 0.0


func get_chest() -> Vector3:
	return global_position + Vector3.UP * (0.7 if crouching else 1.3)


func take_damage(amount: float, attacker: Variant = null) -> void:
	if not is_alive():
		return
	health -= amount
	if is_alive():
		unit.report_hit(attacker)
	else:
		unit.report_death()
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
	unit.report_shot()
	var impact: Vector3 = target.get_chest()
	if _random.randf() < (HIT_CHANCE_IF_CROUCHING if target.crouching else HIT_CHANCE):
		target.take_damage(SHOT_DAMAGE, self)
	else:
		impact += global_basis.x * _random.randf_range(-MISS_SPREAD, MISS_SPREAD)
	fired.emit(get_chest(), impact)
