class_name Lamp
extends StaticBody3D
## A lamp post. It can say how brightly it lights a point, which is what a stealth game needs.

@onready var _light: SpotLight3D = $Light


## From 1 in the pool of light to 0 outside it.
func brightness_at(point: Vector3) -> float:
	var source: Vector3 = _light.global_position
	var radius: float = source.y * tan(deg_to_rad(_light.spot_angle))
	var distance: float = Vector2(point.x - source.x, point.z - source.z).length()
	return 1.0 - smoothstep(radius * 0.7, radius, distance)


func fade_to(color: Color) -> void:
	var bulb: StandardMaterial3D = $Bulb.material_override
	var tween: Tween = create_tween().set_parallel()
	tween.tween_property(_light, "light_color", color, 1.0).from(Color.BLACK)
	tween.tween_property(bulb, "albedo_color", color, 1.0).from(Color.BLACK)
