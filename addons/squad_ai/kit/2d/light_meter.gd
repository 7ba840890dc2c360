class_name SquadAILightMeter2D
extends SquadAILightMeter
## A [SquadAILightMeter] for point and directional lights. A point light is read from its texture.
## Colliders cast its shadows, so give each occluder one. A directional light casts none.

## The physics layers that cast shadows, for lights that have shadows on.
@export_flags_2d_physics var shadow_mask: int = 1

## Reading a texture back is slow, so each is read once.
var _images: Dictionary[Texture2D, Image] = {}


func _get_light_class() -> String:
	return "Light2D"


func _get_body_class() -> String:
	return "Node2D"


func _brightness_from(lamp: Node) -> float:
	var source: Light2D = lamp
	var body: Node2D = get_parent()
	if not source.enabled or source.get_canvas() != body.get_canvas():
		return 0.0
	var share: float = 1.0
	if source is PointLight2D:
		share = _glow(source, body.global_position)
		if share == 0.0 or (source.shadow_enabled and _is_shaded(body, source.global_position)):
			return 0.0
	var darkens: bool = source.blend_mode == Light2D.BLEND_MODE_SUB
	return share * source.color.get_luminance() * (-source.energy if darkens else source.energy)


func _glow(source: PointLight2D, place: Vector2) -> float:
	if source.texture == null:
		return 0.0
	if _images.get(source.texture) == null:
		_images[source.texture] = source.texture.get_image()
	var image: Image = _images[source.texture]
	if image == null or (image.is_compressed() and image.decompress() != OK):
		return 0.0
	var offset: Vector2 = (source.to_local(place) - source.offset) / source.texture_scale
	var pixel := Vector2i((offset + Vector2(image.get_size()) / 2.0).floor())
	if not Rect2i(Vector2i.ZERO, image.get_size()).has_point(pixel):
		return 0.0
	var color: Color = image.get_pixelv(pixel)
	return color.get_luminance() * color.a


func _is_shaded(body: Node2D, origin: Vector2) -> bool:
	var query := PhysicsRayQueryParameters2D.create(body.global_position, origin, shadow_mask)
	if body is CollisionObject2D:
		query.exclude = [(body as CollisionObject2D).get_rid()]
	return not body.get_world_2d().direct_space_state.intersect_ray(query).is_empty()
