class_name SquadAIWeapon2D
extends Node2D
## A rifle and its butt, as a child of the body that carries it.
## It calls [code]take_damage(amount, attacker)[/code] on the body it hits.

## It struck or shot at [param target], whether or not it hit.
signal attacked(target: Node2D)
## It fired a shot, whether at a target or at a place.
signal fired

## How far a miss flies on beyond the target, in pixels.
const _OVERSHOOT: float = 190.0
## How far the muzzle is from the weapon's origin, in pixels.
const _BARREL_LENGTH: float = 24.0
## How near a shot must pass to a soldier of a crowd, in pixels.
const _HALF_WIDTH: float = 11.0
## The most colliders that one shot is tested against for near misses.
const _MAX_PASSED: int = 24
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
## A miss this close to a soldier is reported to him. At 0 none is.
@export_range(0.0, 160.0, 1.0, "suffix:px") var near_miss_radius: float = 48.0
## What [method throw_grenade] throws. Its root must be a [SquadAIGrenade2D].
@export var grenade: PackedScene = preload("grenade.tscn")
## Draws the shots. Without one they are invisible.
@export var tracer: SquadAITracer2D

## How much wider than [member spread_degrees] shots go. The body sets it from its rank.
var aim_error_degrees: float = 0.0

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
	var height: float = SquadAIAgent.aim_height_of(target, _luck())
	var line: Vector2 = (target.global_position - global_position).rotated(_stray(moving))
	var end: Vector2 = global_position + line + line.normalized() * _OVERSHOOT
	var impact: Dictionary = _trace(end, target, height)
	var hit: bool = SquadAIAgent.is_part_of(impact.get("collider"), target)
	if tracer != null:
		tracer.fly(global_position + line.limit_length(_BARREL_LENGTH), impact.get("position", end))
	fired.emit()
	attacked.emit(target)
	if hit:
		_hurt(target, shot_damage)
	else:
		_report_near_misses(impact.get("position", end))
	return hit


## Attacks a soldier of a [SquadAICrowd], who has no collider, and returns whether it hit.
## [param place] is the Vector2 to aim at, or null. [code]take_damage[/code] is called on his rank.
func attack_in_crowd(rank: Node, place: Variant, by_touch: bool) -> bool:
	if place == null:
		return false
	var line: Vector2 = place - global_position
	var end: Vector2 = global_position + line.rotated(0.0 if by_touch else _stray(false))
	end = _trace(end, self, SquadAIAgent.STANDING_HEIGHT).get("position", end)
	if not by_touch:
		if tracer != null:
			tracer.fly(global_position + line.limit_length(_BARREL_LENGTH), end)
		fired.emit()
	var hit: bool = end.distance_to(place) <= _HALF_WIDTH
	if hit:
		_hurt(rank, touch_damage if by_touch else shot_damage)
	return hit


## Fires at [param place], to keep heads down there. It hurts nobody.
func suppress(place: Vector2) -> void:
	var line: Vector2 = (place - global_position).rotated(_stray(false))
	var end: Vector2 = global_position + line + line.normalized() * _OVERSHOOT
	end = _trace(end, self, SquadAIAgent.STANDING_HEIGHT).get("position", end)
	if tracer != null:
		tracer.fly(global_position + line.limit_length(_BARREL_LENGTH), end)
	fired.emit()
	_report_near_misses(end)


## Throws a [member grenade] that lands at [param place] after [param flight_time] seconds, and
## whose blast reaches [param radius] metres.
func throw_grenade(place: Vector2, flight_time: float, radius: float) -> void:
	var thrown := (grenade.instantiate() if grenade != null else null) as SquadAIGrenade2D
	if thrown == null:
		push_warning("%s cannot throw. Set `grenade` to the kit's grenade.tscn." % get_path())
		return
	thrown.radius = radius
	thrown.blast_mask = shot_mask & ~low_cover_mask
	# Beside the body, so that it outlives him.
	get_parent().add_sibling(thrown, true)
	thrown.throw(get_parent(), global_position, place, flight_time)


## Whether a straight shot at some part of [param target] would reach it.
func can_hit(target: Node2D) -> bool:
	var chest: float = SquadAIAgent.height_of(target) * 0.8
	var impact: Dictionary = _trace(target.global_position, target, chest)
	return SquadAIAgent.is_part_of(impact.get("collider"), target)


func _stray(moving: bool) -> float:
	var spread: float = spread_degrees * (moving_spread_factor if moving else 1.0)
	return SquadAIAgent.stray(spread, aim_error_degrees, _luck())


func _luck() -> RandomNumberGenerator:
	if _random == null:
		_random = RandomNumberGenerator.new()
		_random.seed = hash([random_seed, str(get_path())])
	return _random


func _report_near_misses(end: Vector2) -> void:
	var line: Vector2 = end - global_position
	if near_miss_radius <= 0.0 or line.length() <= near_miss_radius:
		return
	var path := CapsuleShape2D.new()
	path.radius = near_miss_radius
	path.height = line.length() + near_miss_radius
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = path
	query.collision_mask = shot_mask
	var middle: Vector2 = global_position + line.normalized() * path.height / 2.0
	query.transform = Transform2D(line.angle() + PI / 2.0, middle)
	var space: PhysicsDirectSpaceState2D = get_world_2d().direct_space_state
	SquadAIAgent.report_near_misses(space.intersect_shape(query, _MAX_PASSED), get_parent())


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


func _hurt(target: Node, amount: float) -> void:
	if target.has_method("take_damage"):
		target.take_damage(amount, get_parent())
	elif not _warned:
		_warned = true
		var advice: String = "Add take_damage(amount, attacker) to its script."
		push_warning("%s cannot hurt %s. %s" % [get_path(), target.get_path(), advice])
