class_name HuntTrial
extends PatrolTrial
## Three squads hunt a spy who was seen in the middle of the first field, and has gone.

var _spy := Node3D.new()


func _init(level_size: int) -> void:
	super(Private.MOVEMENT_GLIDE, true)
	least_fields = level_size
	# The hunt is called just after this, so the drawing of its floor plan is timed too.
	warm_up_frames = 360


func _populate() -> void:
	add_child(commander)
	commander.message_sent.connect(_count.bind("messages").unbind(1))
	var centre: Vector3 = fields[0].spot_near(Vector3.ZERO, 0)
	for first: int in range(0, count, SQUAD_SIZE):
		var squad: Array[Node3D] = []
		for man: int in SQUAD_SIZE:
			squad.append(fields[0].add_body(fields[0].spot_near(centre, 3), solid))
		bodies.append_array(squad)
		raise_squad(squad, commander)
	_spy.position = centre
	_spy.add_child(SquadAITarget.new())
	add_child(_spy)


func _before_frame(frame: int) -> void:
	super(frame)
	if frame == 60 - warm_up_frames:
		_spy.position = Vector3.UP * 1000.0
	elif frame == FRAMES - 1 and not units.any(func(unit: Node) -> bool: return unit.is_on_hunt()):
		push_error("The hunt trial timed no hunt.")
