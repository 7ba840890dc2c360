class_name SquadAITracer2D
extends Line2D
## The streak of one shot.

const _SECONDS: float = 0.22

var _flight: Tween


## Draws a shot between two global positions.
func fly(from: Vector2, to: Vector2) -> void:
	if _flight != null:
		_flight.kill()
	_stretch(0.0, from, to)
	show()
	_flight = create_tween()
	_flight.tween_method(_stretch.bind(from, to), 0.0, 1.0, _SECONDS)
	_flight.tween_callback(hide)


func _stretch(progress: float, from: Vector2, to: Vector2) -> void:
	var head: Vector2 = from.lerp(to, minf(0.3 + progress * 2.0, 1.0))
	var tail: Vector2 = from.lerp(to, progress * progress * 0.95)
	points = [to_local(tail), to_local(head)]
