class_name SquadAIGrenade2D
extends Node2D
## A grenade. It flies the arc that a soldier chose, warns everyone as it lands, and bursts.

## It burst. Anything that it hurt has been hurt by now.
signal exploded

const _GRAVITY: float = 9.8
const _FLASH_SECONDS: float = 0.35
const _MAX_VICTIMS: int = 128

## How far the blast reaches. A kit weapon sets it from the thrower's `grenade_radius`.
@export_range(0.5, 20.0, 0.1, "suffix:m") var radius: float = 5.0
## Damage done at its centre. It falls to a quarter at the edge.
@export_range(0.0, 500.0, 1.0, "or_greater") var damage: float = 150.0
## Time from landing to the burst. Keep it under 2.5 s, after which the thrower's friends return.
@export_range(0.0, 10.0, 0.1, "suffix:s") var fuse_time: float = 1.8
## What stops it, shelters from it, and may be hurt by it.
@export_flags_2d_physics var blast_mask: int = 1

var _thrower: Node
var _from: Vector2
var _to: Vector2
var _flight_time: float = 0.0
var _age: float = 0.0
var _has_landed: bool = false


func _ready() -> void:
	set_physics_process(false)


func _physics_process(delta: float) -> void:
	_age += delta
	if not _has_landed:
		_fly(minf(_age / _flight_time, 1.0))
	elif _age >= fuse_time:
		_explode()
	else:
		$Shell/Light.visible = fmod(_age, 0.2) < 0.1


## Sends it between two global positions. [param thrower] is the body that is blamed. Soldiers
## notice it only if that body has a rank, or the level has a SquadAIDirector.
func throw(thrower: Node, from: Vector2, to: Vector2, flight_time: float) -> void:
	_thrower = thrower
	_from = from
	_to = to
	_flight_time = maxf(flight_time, 0.001)
	global_position = from
	set_physics_process(true)


func _fly(share: float) -> void:
	var rise: float = _GRAVITY / 2.0 * _flight_time * _flight_time * share * (1.0 - share)
	var next: Vector2 = _from.lerp(_to, share)
	var impact: Dictionary = _cast(global_position, next)
	if impact:
		next = global_position
	$Shell.scale = Vector2.ONE * (1.0 if impact else 1.0 + rise * 0.3)
	global_position = next
	if impact or share >= 1.0:
		_has_landed = true
		_age = 0.0
		SquadAIAgent.report_danger(self, _thrower, radius, fuse_time)


func _explode() -> void:
	set_physics_process(false)
	var reach: float = radius * SquadAIAgent.pixels_per_meter(self)
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = CircleShape2D.new()
	query.shape.radius = reach
	query.transform.origin = global_position
	query.collision_mask = blast_mask
	var victims: Dictionary[Node2D, float] = {}
	for overlap: Dictionary in get_world_2d().direct_space_state.intersect_shape(
		query, _MAX_VICTIMS
	):
		var body := overlap["collider"] as Node2D
		if body != null and body.has_method("take_damage") and _is_exposed(body):
			victims[body] = minf(global_position.distance_to(body.global_position) / reach, 1.0)
	for body: Node2D in victims:
		body.take_damage(damage * lerpf(1.0, 0.25, victims[body]), _thrower)
	$Shell.hide()
	$Flash.show()
	var flash: Tween = create_tween().set_parallel()
	(
		flash
		. tween_property($Flash, "scale", Vector2.ONE * reach, _FLASH_SECONDS)
		. set_trans(Tween.TRANS_EXPO)
		. set_ease(Tween.EASE_OUT)
	)
	flash.tween_property($Flash, "modulate:a", 0.0, _FLASH_SECONDS)
	flash.chain().tween_callback(queue_free)
	exploded.emit()


func _is_exposed(body: Node2D) -> bool:
	var shelter: Object = _cast(global_position, body.global_position).get("collider")
	return shelter == null or SquadAIAgent.is_part_of(shelter, body)


## The first scenery on a line. Characters do not count.
func _cast(from: Vector2, to: Vector2) -> Dictionary:
	var query := PhysicsRayQueryParameters2D.create(from, to, blast_mask)
	var impact: Dictionary = get_world_2d().direct_space_state.intersect_ray(query)
	while impact.get("collider") is CharacterBody2D:
		query.exclude += [impact["rid"]]
		impact = get_world_2d().direct_space_state.intersect_ray(query)
	return impact
