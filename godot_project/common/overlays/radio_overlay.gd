extends WorldOverlay
## Each radio message as a spark that arcs from its sender to its receiver.

const ARC_STEPS: int = 14
const AERIAL: Vector3 = Vector3(0.0, 1.8, 0.0)

@export var traffic: RadioTraffic


func _draw_world() -> void:
	for transmission: RadioTraffic.Transmission in traffic.transmissions:
		if transmission.is_live():
			_draw_transmission(transmission)


func _draw_transmission(transmission: RadioTraffic.Transmission) -> void:
	var from: Vector3 = Places.of(transmission.sender) + AERIAL
	var to: Vector3 = Places.of(transmission.receiver) + AERIAL
	var weight: float = 0.5 if transmission.routine else 1.0
	var color := Color(transmission.color, transmission.get_fade() * weight)
	var arc := PackedVector3Array()
	for step: int in ARC_STEPS + 1:
		var along: float = transmission.get_progress() * step / ARC_STEPS
		var lift: float = sin(along * PI) * minf(1.0 + from.distance_to(to) * 0.15, 5.0)
		arc.append(from.lerp(to, along) + Vector3.UP * lift)
	draw_world_line(arc, Color(color, color.a * 0.7), 1.6 * weight)
	if is_on_screen(arc[ARC_STEPS]):
		var spark: Vector2 = to_screen(arc[ARC_STEPS])
		var halo: float = (8.0 + (1.0 - transmission.get_fade()) * 10.0) * weight
		draw_circle(spark, halo, Color(color, color.a * 0.3), true, -1.0, true)
		draw_circle(spark, 4.0 * weight, color, true, -1.0, true)
