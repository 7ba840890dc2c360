class_name SquadAIWeapon2D
extends Node2D
## A rifle and its butt, as a child of the body that carries it.
## It calls [code]take_damage(amount, attacker)[/code] on the body it hits.

## It struck or shot at [param target], whether or not it hit.
signal attacked(target: Node2D)

## How far a miss flies on beyond the target, in pixels.
const _OVERSHOOT: float = 190.0
## How far the muzzle is from the weapon's origin, in pixels.
const _BARREL_LENGTH: float = 24.0
## A shot that has passed this many bystanders is spent.
const _MAX_BYSTANDERS: int = 8
## In metres, as the AI reckons it.
const _LOW_COVER_HEIGHT: float = 1.15
## Low cover shelters a man who is within this many pixels of it.
const _LOW_COVER_REACH: float = 80.0

## Damage done by a shot that hits.
@export_range(0.0, 100.0, 1.0, "or_greater") var shot_damage: float = 25.0
## Damage done by [method strike].
@export_range(0.0, 100.0, 1.0, "or_greater") var touch_damage: float = 100.0
## Standard deviation of the aim, to left and right. An angle, so far targets are missed more.
@export_range(0.0, 15.0, 0.1, "suffix:°") var spread_degrees: float = 2.2
## Multiplies the spread of a shot fired on the move.
@export_range(1.0, 5.0, 0.1) var moving_spread_factor: float = 2.5
## What stops a shot or a blow. It must include the target's layer.
@export_flags_2d_physics var shot_mask: int = 1
## What stops only a low shot at a man just behind it. Match SquadAIDirector's low_cover_mask.
@export_flags_2d_physics var low_cover_mask: int = 0
## Mixed with the node's path, so that weapons differ and a run can be repeated.
@export var random_seed: int = 0:
	set(value):
		random_seed = value
		_random = null
## Draws the shots. Without one they are invisible.
@export var tracer: SquadAITracer2D

var _random: RandomNumberGenerator
var _warned: bool = false


## Hits [param target] if [method can_strike]. The caller has checked the range.
func strike(target: Node2D) -> void:
	var lands: bool = can_strike(target)
	attacked.emit(target)
	if lands:
		_hurt(target, touch_damage)


## Whether a blow would reach some part of [param target]. What stops a shot stops a blow, but
## the target needs no collision shape.
func can_strike(target: Node2D) -> bool:
	var head: float = SquadAIAgent.height_of(target) * 0.95
	var collider: Object = _trace(target.global_position, target, head).get("collider")
	return collider == null or SquadAIAgent.is_part_of(collider, target)


## Fires a ray at a random point of the target's height, and returns whether it hit.
## Scenery stops the shot; other characters neither stop it nor are hurt.
func shoot(target: Node2D, moving: bool = false) -> bool:
	if _random == null:
		_random = RandomNumberGenerator.new()
		_random.seed = hash([random_seed, str(get_path())])
	var height: float = SquadAIAgent.aim_height_of(target, _random)
	var spread: float = deg_to_rad(spread_degrees) * (moving_spread_factor if moving else 1.0)
	var line: Vector2 = (target.global_position - global_position).rotated(
		_random.randfn(0.0, spread)
	)
	var end: Vector2 = global_position + line + line.normalized() * _OVERSHOOT
	var impact: Dictionary = _trace(end, target, height)
	var hit: bool = SquadAIAgent.is_part_of(impact.get("collider"), target)
	if tracer != null:
		tracer.fly(global_position + line.limit_length(_BARREL_LENGTH), impact.get("position", end))
	attacked.emit(target)
	if hit:
		_hurt(target, shot_damage)
	return hit


## Whether a straight shot at some part of [param target] would reach it.
func can_hit(target: Node2D) -> bool:
	var chest: float = SquadAIAgent.height_of(target) * 0.8
	var impact: Dictionary = _trace(target.global_position, target, chest)
	return SquadAIAgent.is_part_of(impact.get("collider"), target)


func _trace(end: Vector2, target: Node2D, height: float) -> Dictionary:
	var query := PhysicsRayQueryParameters2D.create(global_position, end)
	query.collision_mask = shot_mask & ~low_cover_mask
	var passed: Array[RID] = []
	if get_parent() is CollisionObject2D:
		passed.append(get_parent().get_rid())
	while passed.size() <= _MAX_BYSTANDERS:
		query.exclude = passed
		var impact: Dictionary = get_world_2d().direct_space_state.intersect_ray(query)
		var collider: Object = impact.get("collider")
		if SquadAIAgent.is_part_of(collider, target):
			return _strike_cover(impact) if height < _LOW_COVER_HEIGHT else impact
		if collider is not CharacterBody2D and not _is_carried(collider):
			return impact
		passed.append(impact["rid"])
	return {}


## The low cover that a shot meets just short of [param impact], or else that impact.
func _strike_cover(impact: Dictionary) -> Dictionary:
	var end: Vector2 = impact["position"]
	var start: Vector2 = end.move_toward(global_position, _LOW_COVER_REACH)
	var query := PhysicsRayQueryParameters2D.create(start, end, low_cover_mask)
	var cover: Dictionary = get_world_2d().direct_space_state.intersect_ray(query)
	return impact if cover.is_empty() else cover


## Whether [param collider] is part of the body that holds the weapon, such as its shield.
func _is_carried(collider: Object) -> bool:
	return get_parent() is CollisionObject2D and SquadAIAgent.is_part_of(collider, get_parent())


func _hurt(target: Node2D, amount: float) -> void:
	if target.has_method("take_damage"):
		target.take_damage(amount, get_parent())
	elif not _warned:
		_warned = true
		var advice: String = "Add take_damage(amount, attacker) to its script."
		push_warning("%s cannot hurt %s. %s" % [get_path(), target.get_path(), advice])
