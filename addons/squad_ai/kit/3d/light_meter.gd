class_name SquadAILightMeter3D
extends SquadAILightMeter
## A [SquadAILightMeter] for omni, spot and directional lights. It measures at the target's chest.

const _CHEST_SHARE: float = 0.7
const _SUN_DISTANCE: float = 200.0
## A lamp's own housing casts no shadow within this distance of it.
const _HOUSING: float = 0.3

## The physics layers that cast shadows, for lights that have shadows on.
@export_flags_3d_physics var shadow_mask: int = 1


func _get_light_class() -> String:
	return "Light3D"


func _get_body_class() -> String:
	return "Node3D"


func _brightness_from(lamp: Node) -> float:
	var source: Light3D = lamp
	var body: Node3D = get_parent()
	if source.get_world_3d() != body.get_world_3d():
		return 0.0
	var chest: Vector3 = body.global_position + Vector3.UP * target.height * _CHEST_SHARE
	var origin: Vector3 = source.global_position.move_toward(chest, _HOUSING)
	var share: float = 1.0
	if source is DirectionalLight3D:
		origin = chest + source.global_basis.z.normalized() * _SUN_DISTANCE
	else:
		share = _falloff(source, chest - source.global_position)
	if share == 0.0 or (source.shadow_enabled and _is_shaded(body, chest, origin)):
		return 0.0
	var energy: float = -source.light_energy if source.light_negative else source.light_energy
	return share * energy * source.light_color.get_luminance()


## How a lamp fades with distance and toward the rim of its cone, as the renderer has it.
func _falloff(source: Light3D, offset: Vector3) -> float:
	var reach: float = maxf(source.get_param(Light3D.PARAM_RANGE), 0.001)
	var window: float = maxf(1.0 - pow(offset.length() / reach, 4.0), 0.0)
	var decay: float = source.get_param(Light3D.PARAM_ATTENUATION)
	var share: float = window * window * pow(maxf(offset.length(), 1.0), -decay)
	if source is SpotLight3D:
		var spot: SpotLight3D = source
		var cosine: float = offset.normalized().dot(-spot.global_basis.z.normalized())
		var rim: float = (1.0 - cosine) / maxf(1.0 - cos(deg_to_rad(spot.spot_angle)), 0.0001)
		share *= 1.0 - pow(clampf(rim, 0.0, 1.0), 1.0 / maxf(spot.spot_angle_attenuation, 0.01))
	return share


func _is_shaded(body: Node3D, chest: Vector3, origin: Vector3) -> bool:
	var query := PhysicsRayQueryParameters3D.create(chest, origin, shadow_mask)
	if body is CollisionObject3D:
		query.exclude = [(body as CollisionObject3D).get_rid()]
	return not body.get_world_3d().direct_space_state.intersect_ray(query).is_empty()
