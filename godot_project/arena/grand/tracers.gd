class_name Tracers
extends Node3D
## Every shot that one army has in the air.

const SECONDS: float = 0.25
## The length of a streak, as a share of the shot's.
const STREAK: float = 0.25
const THICKNESS: float = 0.09

var batch := Batch.new(BoxMesh.new())

## Oldest first.
var _shots: Array[Shot] = []


class Shot:
	var from: Vector3
	var line: Vector3
	var progress: float = 0.0


func _ready() -> void:
	batch.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(batch)


func _process(delta: float) -> void:
	for shot: Shot in _shots:
		var size := Vector3(THICKNESS, THICKNESS, shot.line.length() * STREAK)
		var middle: Vector3 = shot.from + shot.line * lerpf(STREAK / 2.0, 1.0, shot.progress)
		var facing := Basis(Quaternion(Vector3.FORWARD, shot.line.normalized()))
		batch.add(Transform3D(facing * Basis.from_scale(size), middle))
		shot.progress += delta / SECONDS
	batch.submit()
	while not _shots.is_empty() and _shots[0].progress > 1.0:
		_shots.pop_front()


func paint(color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	batch.material_override = material


func fly(from: Vector3, to: Vector3) -> void:
	if from.is_equal_approx(to):
		return
	var shot := Shot.new()
	shot.from = from
	shot.line = to - from
	_shots.append(shot)
