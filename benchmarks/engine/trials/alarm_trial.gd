class_name AlarmTrial
extends PatrolTrial
## As the clock starts, every squad is sent to one place.

enum Cause {
	## The commander sees a spy, and calls every squad by radio.
	SIGHTING,
	## The game orders everyone there at once.
	ORDER,
	## The same, to a spot that no path leads to.
	IMPOSSIBLE_ORDER,
}

var _cause: Cause
var _spy: Node3D


func _init(cause: Cause) -> void:
	super(Private.MOVEMENT_GLIDE, true)
	_cause = cause


func _populate() -> void:
	super()
	if _cause == Cause.SIGHTING:
		commander.body = fields[0].add_body(fields[0].spot_near(Vector3.ZERO, 0), true)
		commander.movement = movement
		_spy = Node3D.new()
		_spy.position = Vector3.UP * 1000.0
		_spy.add_child(SquadAITarget.new())
		add_child(_spy)


func _before_frame(frame: int) -> void:
	super(frame)
	if frame == 0:
		sound_alarm()


func sound_alarm() -> void:
	match _cause:
		Cause.SIGHTING:
			_spy.position = commander.body.to_global(Vector3.FORWARD * 1.5)
		Cause.ORDER:
			commander.order_goto(fields[0].spot_near(Vector3.ZERO, 0))
		Cause.IMPOSSIBLE_ORDER:
			commander.order_goto(fields[0].sealed_spot)
