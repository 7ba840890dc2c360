extends Usable
## The spy hides in it, until he steps out or is pulled out.

## How far the door swings, in radians.
const SWING: float = 1.7

@onready var _place: SquadAIHidingPlace = $HidingPlace


func _ready() -> void:
	_place.use_started.connect(_swing.unbind(1))
	_place.occupant_found.connect(func(_guard: Node, spy: Spy) -> void: spy.reappear())


func is_offered_to(spy: Spy) -> bool:
	return spy.is_free() or _place.occupant == spy


func get_prompt(spy: Spy) -> String:
	return "Step out" if spy.is_hidden else "Hide"


func use(spy: Spy) -> void:
	_swing()
	if spy.is_hidden:
		_place.occupant = null
		spy.reappear()
	else:
		_place.occupant = spy
		spy.global_position = global_position
		spy.vanish()


func _swing() -> void:
	var swing: Tween = create_tween().set_trans(Tween.TRANS_SINE)
	swing.tween_property($Hinge, "rotation:y", -SWING, 0.3)
	swing.tween_property($Hinge, "rotation:y", 0.0, 0.4).set_delay(0.5)
