@tool
class_name SquadAIDogFigure3D
extends SquadAIFigure3D
## A dog made of primitives. His hind legs are a figure's legs, and his forelegs its arms.

const _HIPS: float = 0.5


## Does nothing: he wears none.
func show_insignia(_leader: bool, _commander: bool) -> void:
	pass


## Trots at [param speed], in metres a second. He never crouches.
func animate(speed: float, _crouching: bool, delta: float) -> void:
	_phase = fmod(_phase + minf(speed, 5.0) * 4.5 * delta, TAU)
	_swing = move_toward(_swing, minf(sqrt(speed) * 0.4, 0.9), delta * 5.0)
	_recoil = move_toward(_recoil, 0.0, delta * 4.0)
	_flinch = move_toward(_flinch, 0.0, delta * 5.0)
	_hips.position.y = _HIPS - absf(sin(_phase)) * _swing * 0.05
	for side: int in 2:
		var swing: float = sin(_phase + side * PI) * _swing
		_legs[side].rotation.x = swing
		(_arms.get_child(side) as Node3D).rotation.x = -swing
	_torso.rotation.x = _recoil * 0.5
	_uniform.emission_energy_multiplier = _flinch


## Rolls onto his side.
func fall() -> void:
	_fall = create_tween().set_parallel()
	_fall.tween_property(_hips, "rotation:z", PI / 2.0, 0.4)
	_fall.tween_property(_hips, "position:y", 0.15, 0.4)
