class_name SquadAIWeapon3D
extends Node3D
## A rifle and its butt. Put it at the muzzle's height, as a child of the body that carries it.
## It calls [code]take_damage(amount, attacker)[/code] on the body it hits.

## It struck or shot at [param target], whether or not it hit.
signal attacked(target: Node3D)
## It fired a shot, whether at a target or at a place.
signal fired

## How far a miss flies on beyond the target, in metres.
const _OVERSHOOT: float = 6.0
## How far the muzzle is from the weapon's origin, in metres.
const _BARREL_LENGTH: float = 0.8
## How near a shot must pass to a soldier of a crowd, in metres.
const _HALF_WIDTH: float = 0.35
## The most colliders that one shot is tested against for near misses.
const _MAX_PASSED: int = 24
## A shot that has passed this many bystanders is spent.
const _MAX_BYSTANDERS: int = 8
## The shares of the target's height at which a blow is tried.
const _BLOW_HEIGHTS: Array[float] = [0.8, 0.95, 0.5, 0.15]

## Damage done by a shot that hits.
@export_range(0.0, 100.0, 1.0, "or_greater") var shot_damage: float = 25.0
## Damage done by [method strike].
@export_range(0.0, 100.0, 1.0, "or_greater") var touch_damage: float = 100.0
## Standard deviation of the aim, to left and right. An angle, so far targets are missed more.
@export_range(0.0, 15.0, 0.1, "suffix:°") var spread_degrees: float = 2.2
## Multiplies the spread of a shot fired on the move.
@export_range(1.0, 5.0, 0.1) var moving_spread_factor: float = 2.5
## What stops a shot or a blow. It must include the target's layer.
@export_flags_3d_physics var shot_mask: int = 1
## Mixed with the node's path, so that weapons differ and a run can be repeated.
@export var random_seed: int = 0:
	set(value):
		random_seed = value
		_random = null
## A miss this close to a soldier is reported to him. At 0 none is.
@export_range(0.0, 5.0, 0.1, "suffix:m") var near_miss_radius: float = 1.5
## What [method throw_grenade] throws. Its root must be a [SquadAIGrenade3D].
@export var grenade: PackedScene = preload("grenade.tscn")
## Draws the shots. Without one they are invisible.
@export var tracer: SquadAITracer3D

## How much wider than [member spread_degrees] shots go. The body sets it from its rank.
var aim_error_degrees: float = 0.0

var _random: RandomNumberGenerator
var _warned: bool = false


## Hits [param target] if [method can_strike]. The caller has checked the range.
func strike(target: Node3D) -> void:
	var lands: bool = can_strike(target)
	attacked.emit(target)
	if lands:
		_hurt(target, touch_damage)


## Whether a blow would reach some part of [param target]. What stops a shot stops a blow, but
## the target needs no collision shape.
func can_strike(target: Node3D) -> bool:
	for share: float in _BLOW_HEIGHTS:
		var end: Vector3 = (
			target.global_position + Vector3.UP * SquadAIAgent.height_of(target) * share
		)
		var collider: Object = _trace(end, target).get("collider")
		if collider == null or SquadAIAgent.is_part_of(collider, target):
			return true
	return false


## Fires a ray at a random point of the target's height, and returns whether it hit.
## Scenery stops the shot; other characters neither stop it nor are hurt.
func shoot(target: Node3D, moving: bool = false) -> bool:
	var line: Vector3 = _aim(target, moving) - global_position
	var end: Vector3 = global_position + line + line.normalized() * _OVERSHOOT
	var impact: Dictionary = _trace(end, target)
	var hit: bool = SquadAIAgent.is_part_of(impact.get("collider"), target)
	if tracer != null:
		var muzzle: Vector3 = global_position + line.limit_length(_BARREL_LENGTH)
		tracer.fly(muzzle, impact.get("position", end))
	fired.emit()
	attacked.emit(target)
	if hit:
		_hurt(target, shot_damage)
	else:
		_report_near_misses(impact.get("position", end))
	return hit


## Attacks a soldier of a [SquadAICrowd], who has no collider, and returns whether it hit.
## [param place] is the Vector3 to aim at, or null. [code]take_damage[/code] is called on his rank.
func attack_in_crowd(rank: Node, place: Variant, by_touch: bool) -> bool:
	if place == null:
		return false
	var line: Vector3 = place - global_position
	var end: Vector3 = (
		global_position + line.rotated(Vector3.UP, 0.0 if by_touch else _stray(false))
	)
	end = _trace(end, self).get("position", end)
	if not by_touch:
		if tracer != null:
			tracer.fly(global_position + line.limit_length(_BARREL_LENGTH), end)
		fired.emit()
	var hit: bool = end.distance_to(place) <= _HALF_WIDTH
	if hit:
		_hurt(rank, touch_damage if by_touch else shot_damage)
	return hit


## Fires at [param place], to keep heads down there. It hurts nobody.
func suppress(place: Vector3) -> void:
	var line: Vector3 = (place - global_position).rotated(Vector3.UP, _stray(false))
	var end: Vector3 = global_position + line + line.normalized() * _OVERSHOOT
	end = _trace(end, self).get("position", end)
	if tracer != null:
		tracer.fly(global_position + line.limit_length(_BARREL_LENGTH), end)
	fired.emit()
	_report_near_misses(end)


## Fires straight at [param place], as a player aims. It hurts the first thing in the way that can
## take damage, and gives the node that it struck, or null.
func shoot_at(place: Vector3) -> Node3D:
	var line: Vector3 = place - global_position
	var query := PhysicsRayQueryParameters3D.create(
		global_position, place + line.normalized(), shot_mask
	)
	if get_parent() is CollisionObject3D:
		query.exclude = [get_parent().get_rid()]
	var impact: Dictionary = get_world_3d().direct_space_state.intersect_ray(query)
	var struck := impact.get("collider") as Node3D
	if tracer != null:
		tracer.fly(
			global_position + line.limit_length(_BARREL_LENGTH), impact.get("position", place)
		)
	fired.emit()
	if struck != null and struck.has_method("take_damage"):
		_hurt(struck, shot_damage)
	else:
		_report_near_misses(impact.get("position", place))
	return struck


## Throws a [member grenade] that lands at [param place] after [param flight_time] seconds, and
## whose blast reaches [param radius] metres.
func throw_grenade(place: Vector3, flight_time: float, radius: float) -> void:
	var thrown := (grenade.instantiate() if grenade != null else null) as SquadAIGrenade3D
	if thrown == null:
		push_warning("%s cannot throw. Set `grenade` to the kit's grenade.tscn." % get_path())
		return
	thrown.radius = radius
	thrown.blast_mask = shot_mask
	# Beside the body, so that it outlives him.
	get_parent().add_sibling(thrown, true)
	thrown.throw(get_parent(), global_position, place, flight_time)


## Whether a straight shot at some part of [param target] would reach it.
func can_hit(target: Node3D) -> bool:
	var chest: Vector3 = target.global_position + Vector3.UP * SquadAIAgent.height_of(target) * 0.8
	return SquadAIAgent.is_part_of(_trace(chest, target).get("collider"), target)


func _aim(target: Node3D, moving: bool) -> Vector3:
	var height: float = SquadAIAgent.aim_height_of(target, _luck())
	var line: Vector3 = target.global_position + Vector3.UP * height - global_position
	return global_position + line.rotated(Vector3.UP, _stray(moving))


func _stray(moving: bool) -> float:
	var spread: float = spread_degrees * (moving_spread_factor if moving else 1.0)
	return SquadAIAgent.stray(spread, aim_error_degrees, _luck())


func _luck() -> RandomNumberGenerator:
	if _random == null:
		_random = RandomNumberGenerator.new()
		_random.seed = hash([random_seed, str(get_path())])
	return _random


func _report_near_misses(end: Vector3) -> void:
	var line: Vector3 = end - global_position
	if near_miss_radius <= 0.0 or line.length() <= near_miss_radius:
		return
	var path := CapsuleShape3D.new()
	path.radius = near_miss_radius
	path.height = line.length() + near_miss_radius
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = path
	query.collision_mask = shot_mask
	var middle: Vector3 = global_position + line.normalized() * path.height / 2.0
	query.transform = Transform3D(Basis(Quaternion(Vector3.UP, line.normalized())), middle)
	var space: PhysicsDirectSpaceState3D = get_world_3d().direct_space_state
	SquadAIAgent.report_near_misses(space.intersect_shape(query, _MAX_PASSED), get_parent())


func _trace(end: Vector3, target: Node3D) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(global_position, end, shot_mask)
	var passed: Array[RID] = []
	if get_parent() is CollisionObject3D:
		passed.append(get_parent().get_rid())
	while passed.size() <= _MAX_BYSTANDERS:
		query.exclude = passed
		var impact: Dictionary = get_world_3d().direct_space_state.intersect_ray(query)
		var collider: Object = impact.get("collider")
		var is_passed: bool = collider is CharacterBody3D or _is_carried(collider)
		if not is_passed or SquadAIAgent.is_part_of(collider, target):
			return impact
		passed.append(impact["rid"])
	return {}


## Whether [param collider] is part of the body that holds the weapon, such as its shield.
func _is_carried(collider: Object) -> bool:
	return get_parent() is CollisionObject3D and SquadAIAgent.is_part_of(collider, get_parent())


func _hurt(target: Node, amount: float) -> void:
	if target.has_method("take_damage"):
		target.take_damage(amount, get_parent())
	elif not _warned:
		_warned = true
		var advice: String = "Add take_damage(amount, attacker) to its script."
		push_warning("%s cannot hurt %s. %s" % [get_path(), target.get_path(), advice])
