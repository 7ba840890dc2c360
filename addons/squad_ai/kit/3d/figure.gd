@tool
class_name SquadAIFigure3D
extends Node3D
## A soldier made of primitives, posed from code. Purely visual.

const _STANDING_HIPS: float = 0.86
const _CROUCHING_HIPS: float = 0.36
## Radians of the walk cycle for each metre covered.
const _STRIDE_RATE: float = 3.4

## Whether he lowers his rifle to change its magazine.
var reloading: bool = false
## Whether he holds his rifle up, in surrender.
var surrendering: bool = false

var _arm_angle: float = 0.0
var _phase: float = 0.0
var _swing: float = 0.0
var _crouch: float = 0.0
var _recoil: float = 0.0
var _flinch: float = 0.0
var _fall: Tween

@onready var _hips: Node3D = $Hips
@onready var _torso: Node3D = $Hips/Torso
@onready var _head: Node3D = $Hips/Torso/Head
@onready var _arms: Node3D = $Hips/Torso/Arms
@onready var _legs: Array[Node3D] = [$Hips/LeftLeg, $Hips/RightLeg]
@onready var _knees: Array[Node3D] = [$Hips/LeftLeg/Knee, $Hips/RightLeg/Knee]
@onready var _uniform: StandardMaterial3D = $Hips/Torso/Chest.material_override
@onready var _marking: StandardMaterial3D = $Hips/Torso/Pack.material_override


## Colours his clothes, and his helmet and pack.
func paint(uniform: Color, marking: Color) -> void:
	_uniform.albedo_color = uniform
	_marking.albedo_color = marking.darkened(0.2)
	# A little glow keeps the colour true in a dark or tinted level.
	_marking.emission = marking
	_marking.emission_energy_multiplier = 0.4


## A leader carries the squad's radio, and a commander wears a peaked cap.
func show_insignia(leader: bool, commander: bool) -> void:
	$Hips/Torso/Aerial.visible = leader
	$Hips/Torso/Head/Cap.visible = commander
	$Hips/Torso/Head/Helmet.visible = not commander


## Advances the pose. [param speed] is in metres a second.
func animate(speed: float, crouching: bool, delta: float) -> void:
	_phase = fmod(_phase + minf(speed, 4.5) * _STRIDE_RATE * delta, TAU)
	_swing = move_toward(_swing, minf(sqrt(speed) * 0.42, 0.9), delta * 5.0)
	_crouch = move_toward(_crouch, float(crouching), delta * 6.0)
	_recoil = move_toward(_recoil, 0.0, delta * 6.0)
	_flinch = move_toward(_flinch, 0.0, delta * 5.0)
	var arm_angle: float = 1.4 if surrendering else -0.8 * float(reloading)
	_arm_angle = move_toward(_arm_angle, arm_angle, delta * 6.0)

	var bob: float = absf(sin(_phase)) * _swing * 0.08
	_hips.position.y = lerpf(_STANDING_HIPS, _CROUCHING_HIPS, _crouch) - bob
	for side: int in 2:
		var phase: float = _phase + side * PI
		_legs[side].rotation.x = sin(phase) * _swing * (1.0 - _crouch * 0.5) + _crouch * 1.3
		_knees[side].rotation.x = -maxf(cos(phase), 0.0) * _swing * (1.0 - _crouch) - _crouch * 2.3
	var lean: float = lerpf(_swing * 0.2, 0.9, _crouch) - _flinch * 0.45
	_torso.rotation.x = -lean
	_head.rotation.x = lean * 0.8
	_arms.rotation.x = lean + _recoil * 0.2 + _arm_angle
	_arms.position.z = _recoil * 0.12
	_uniform.emission_energy_multiplier = _flinch


## Jerks the rifle back, for a shot.
func recoil() -> void:
	_recoil = 1.0


## Shows that he was hit.
func flinch() -> void:
	_flinch = 1.0


## Topples backward and fades, so that the dead read as dead from afar.
func fall() -> void:
	_fall = create_tween().set_parallel()
	var topple: PropertyTweener = _fall.tween_property(_hips, "rotation:x", PI / 2.0, 0.7)
	topple.set_trans(Tween.TRANS_BOUNCE).set_ease(Tween.EASE_OUT)
	_fall.tween_property(_hips, "position:y", 0.2, 0.35).set_ease(Tween.EASE_IN)
	_fall.tween_property(_torso, "rotation:x", 0.0, 0.3)
	_fall.tween_property(_arms, "rotation", Vector3(1.4, 0.0, 0.9), 0.5)
	for side: int in 2:
		_fall.tween_property(_legs[side], "rotation", Vector3(0.0, 0.0, side * 0.7 - 0.3), 0.4)
		_fall.tween_property(_knees[side], "rotation:x", 0.0, 0.4)
	for material: StandardMaterial3D in [_uniform, _marking]:
		var faded: Color = material.albedo_color.lerp(Color.DIM_GRAY, 0.45).darkened(0.25)
		_fall.tween_property(material, "albedo_color", faded, 1.5)
		_fall.tween_property(material, "emission_energy_multiplier", 0.0, 0.4).from(1.0)


## Undoes [method fall] at once, but for the paint.
func rise() -> void:
	if _fall != null:
		_fall.kill()
	for part: Node3D in [_hips, _arms, _legs[0], _legs[1]]:
		part.rotation = Vector3.ZERO
	animate(0.0, false, 0.0)
