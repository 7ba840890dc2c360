extends Node
## Steers the spy by mouse and keys, or by gamepad.

const MOUSE_SENSITIVITY: float = 0.0025
const STICK_SENSITIVITY: float = 2.8
const STEEPEST_LOOK: float = 1.1

@export var spy: Spy
@export var view: ShoulderCamera
@export var companion: Private
@export var barks: SquadAIBarks

var _is_companion_waiting: bool = false


func _enter_tree() -> void:
	if not Sample.is_demo():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _exit_tree() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _physics_process(delta: float) -> void:
	_turn(
		(
			Input.get_vector("look_left", "look_right", "look_up", "look_down")
			* STICK_SENSITIVITY
			* delta
		)
	)
	var stick: Vector2 = Input.get_vector("move_left", "move_right", "move_ahead", "move_back")
	spy.direction = Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, spy.look.x)
	spy.is_aiming = Input.is_action_pressed("aim") and spy.is_free()
	if Input.is_action_pressed("run") and not spy.is_aiming:
		spy.gait = Spy.Gait.RUN
	elif spy.gait == Spy.Gait.RUN:
		spy.gait = Spy.Gait.WALK
	if Input.is_action_pressed("fire") or Input.is_action_just_pressed("fire"):
		spy.fire_at(view.get_aim_point())


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion:
		_turn((event as InputEventMouseMotion).screen_relative * MOUSE_SENSITIVITY)
	elif event.is_action_pressed("sneak"):
		spy.gait = Spy.Gait.WALK if spy.gait == Spy.Gait.SNEAK else Spy.Gait.SNEAK
	elif event.is_action_pressed("use") and spy.get_usable() != null:
		spy.get_usable().use(spy)
	elif event.is_action_pressed("false_report") and spy.radio.taken_from != null:
		spy.radio.send_false_sighting(view.get_aim_point())
	elif event.is_action_pressed("order_companion"):
		_order_companion()


func _turn(by: Vector2) -> void:
	spy.look -= by * (0.6 if spy.is_aiming else 1.0)
	spy.look.y = clampf(spy.look.y, -STEEPEST_LOOK, STEEPEST_LOOK)


func _order_companion() -> void:
	_is_companion_waiting = not _is_companion_waiting
	if _is_companion_waiting:
		companion.order_hold()
	else:
		companion.order_follow(spy)
	barks.say(companion, &"waiting" if _is_companion_waiting else &"following")
