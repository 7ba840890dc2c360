extends Node3D
## A camera with a searchlight. It is no soldier: it tells the commander what it sees through
## SquadAIDirector.report_sighting, and stops when there is no commander to tell.

const POOL_RADIUS: float = 2.2
## How long the intruder must be in the beam before he is reported, in seconds.
const DWELL: float = 0.6
const REPORT_INTERVAL: float = 2.0
const SCENERY_LAYER: int = 2

@export var intruder: Intruder
@export var director: SquadAIDirector
## The ends of the sweep, on the ground.
@export var from: Marker3D
@export var to: Marker3D
@export_range(1.0, 60.0, 0.5, "suffix:s") var period: float = 14.0

## How far through its sweep it is, in radians.
var phase: float = 0.0

var _exposure: float = 0.0
var _pool: Vector3

@onready var _light: SpotLight3D = $Light
@onready var _beam: MeshInstance3D = $Beam


func _physics_process(delta: float) -> void:
	var caught: bool = _sees_intruder()
	if caught:
		_exposure += delta
	else:
		_exposure = 0.0
		phase += delta / period * TAU
	if _exposure >= DWELL:
		_exposure -= REPORT_INTERVAL
		director.report_sighting(intruder, intruder.global_position)
	_light.light_color = Palette.DANGER if caught else Palette.PAPER
	_point_at(from.global_position.lerp(to.global_position, 0.5 - cos(phase) / 2.0))


func brightness_at(point: Vector3) -> float:
	return float(_light.visible and point.distance_to(_pool) < POOL_RADIUS)


func shut_down() -> void:
	set_physics_process(false)
	_light.hide()
	_beam.hide()


func _point_at(pool: Vector3) -> void:
	_pool = pool
	look_at(pool)
	var length: float = global_position.distance_to(pool)
	_light.spot_angle = rad_to_deg(atan(POOL_RADIUS * 0.9 / length))
	_beam.scale.y = length
	_beam.position.z = -length / 2.0


func _sees_intruder() -> bool:
	if not intruder.is_alive() or brightness_at(intruder.global_position) == 0.0:
		return false
	var chest: Vector3 = intruder.weapon.global_position
	var query := PhysicsRayQueryParameters3D.create(global_position, chest, SCENERY_LAYER)
	return get_world_3d().direct_space_state.intersect_ray(query).is_empty()
