class_name BuildingTrial
extends ArmyTrial
## Sliding troopers in a building. They fight one spy, and hunt another who showed himself and left.

const MEN_A_SQUAD: int = 4

var _commander := Commander.new()
var _spies: Array[Node3D] = [Node3D.new(), Node3D.new()]


func _init() -> void:
	movement = Private.MOVEMENT_SLIDE
	# The hunt is called after this, so the drawing of its floor plan is timed too.
	warm_up_frames = 360


func _make_field() -> Field:
	return Building.new()


func _populate() -> void:
	var building: Building = fields[0]
	_commander.profile = SquadAIProfile.preset("trooper")
	_commander.profile.max_helpers = 8
	add_child(_commander)
	for first: int in range(0, count, MEN_A_SQUAD):
		var squad: Array[Node3D] = []
		for man: int in MEN_A_SQUAD:
			squad.append(building.add_body(building.spot_near(_room_of(first), 2.5), true))
		bodies.append_array(squad)
		raise_squad(squad, _commander).patrol_route = _route([_room_of(first), _room_of(first + 4)])
	for index: int in _spies.size():
		_spies[index].position = _room_of(index * 60) + Vector3.FORWARD * 3.5
		_spies[index].add_child(SquadAITarget.new())
		add_child(_spies[index])


func _before_frame(frame: int) -> void:
	super(frame)
	_spies[1].position = _room_of(60) + Vector3.FORWARD.rotated(Vector3.UP, frame / 60.0) * 3.5
	if frame == 120 - warm_up_frames:
		_spies[0].position = Vector3.UP * 1000.0
	elif frame == FRAMES - 1:
		var hunts: bool = units.any(func(unit: Node) -> bool: return unit.is_on_hunt())
		if not hunts or counts["attacks"] == 0:
			push_error("The building trial timed no hunt, or no fight.")


func _room_of(man: int) -> Vector3:
	return (fields[0] as Building).room(int(man * 0.62) % 64)


func _route(stops: PackedVector3Array) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for stop: Vector3 in stops:
		path.curve.add_point(stop)
	add_child(path)
	return path
