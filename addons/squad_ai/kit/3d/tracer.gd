class_name SquadAITracer3D
extends MeshInstance3D
## The streak of one shot. Its mesh is one metre long, along Z.

const _SECONDS: float = 0.22

## The colour of the streak.
@export var color: Color = Color("ffe08a")

var _flight: Tween


func _ready() -> void:
	material_override = material_override.duplicate()


## Draws a shot between two global positions.
func fly(from: Vector3, to: Vector3) -> void:
	if from.is_equal_approx(to):
		return
	if _flight != null:
		_flight.kill()
	(material_override as StandardMaterial3D).albedo_color = color
	_stretch(0.0, from, to)
	show()
	_flight = create_tween()
	_flight.tween_method(_stretch.bind(from, to), 0.0, 1.0, _SECONDS)
	_flight.tween_callback(hide)


func _stretch(progress: float, from: Vector3, to: Vector3) -> void:
	var head: Vector3 = from.lerp(to, minf(0.3 + progress * 2.0, 1.0))
	var tail: Vector3 = from.lerp(to, progress * progress * 0.95)
	var length := Vector3(1.0, 1.0, head.distance_to(tail))
	# The shortest arc needs no up vector, so a shot may go straight up or down.
	var facing: Basis = Basis(Quaternion(Vector3.FORWARD, from.direction_to(to)))
	facing *= Basis.from_scale(length)
	global_transform = Transform3D(facing, (head + tail) / 2.0)
