@tool
class_name SquadAIFigure2D
extends Node2D
## A soldier made of polygons, posed from code. He faces +X. Purely visual.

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

@onready var _upright: Node2D = $Upright
@onready var _fallen: Node2D = $Fallen


## Colours his clothes, and his helmet and pack.
func paint(uniform: Color, marking: Color) -> void:
	for part: Polygon2D in [$Upright/Shoulders, $Upright/Arms, $Fallen/Body]:
		part.color = uniform
	for part: Polygon2D in [$Upright/Pack, $Upright/Helmet, $Upright/Aerial, $Fallen/Helmet]:
		part.color = marking


## A leader carries the squad's radio, and a commander wears a peaked cap.
func show_insignia(leader: bool, commander: bool) -> void:
	$Upright/Aerial.visible = leader
	$Upright/Peak.visible = commander


## Advances the pose. [param speed] is in metres a second.
func animate(speed: float, crouching: bool, delta: float) -> void:
	_phase = fmod(_phase + minf(speed, 4.5) * _STRIDE_RATE * delta, TAU)
	_swing = move_toward(_swing, minf(sqrt(speed) * 0.5, 1.0), delta * 5.0)
	_crouch = move_toward(_crouch, float(crouching), delta * 6.0)
	_recoil = move_toward(_recoil, 0.0, delta * 6.0)
	_flinch = move_toward(_flinch, 0.0, delta * 5.0)
	var arm_angle: float = -1.4 if surrendering else 0.6 * float(reloading)
	_arm_angle = move_toward(_arm_angle, arm_angle, delta * 6.0)

	$Upright/LeftBoot.position.x = sin(_phase) * _swing * 10.0 - _crouch * 8.0
	$Upright/RightBoot.position.x = -sin(_phase) * _swing * 10.0 - _crouch * 8.0
	$Upright/Shoulders.rotation = sin(_phase) * _swing * -0.15
	$Upright/Arms.position.x = _recoil * -4.0
	$Upright/Arms.rotation = _arm_angle
	_upright.scale = Vector2.ONE * (1.0 - _crouch * 0.2)
	_upright.modulate = Color.WHITE * (1.0 - _crouch * 0.25 + _flinch * 1.5)
	_upright.modulate.a = 1.0


## Jerks the rifle back, for a shot.
func recoil() -> void:
	_recoil = 1.0


## Shows that he was hit.
func flinch() -> void:
	_flinch = 1.0


## Lays him down as dead.
func fall() -> void:
	_upright.hide()
	_fallen.show()
	var topple: PropertyTweener = create_tween().tween_property(_fallen, "scale:x", 1.0, 0.5)
	topple.from(0.3).set_trans(Tween.TRANS_BOUNCE).set_ease(Tween.EASE_OUT)


## Undoes [method fall] at once, but for the paint.
func rise() -> void:
	_upright.show()
	_fallen.hide()
