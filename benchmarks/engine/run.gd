extends SceneTree
## Runs one trial and prints what it found as JSON. `cargo run -- bench` calls it, as:
## godot --headless --fixed-fps 60 -s run.gd -- TRIAL UNITS [RECORDING]


func _initialize() -> void:
	seed(1)
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var trial: Variant = _trial_named(arguments[0])
	trial.count = arguments[1].to_int()
	if arguments.size() > 2:
		var director := SquadAIDirector.new()
		director.record_path = arguments[2]
		trial.add_child(director)
	await process_frame
	root.add_child(trial)
	print("TRIAL ", JSON.stringify(await trial.run()))
	trial.free()
	# The navigation server drops avoidance callbacks only on its next sync.
	for frame: int in 3:
		await physics_frame
	quit()


func _trial_named(title: String) -> Node:
	var trials: Dictionary[String, Callable] = {
		"floor": FloorTrial.new,
		"tuned": GuardTrial.new.bind(true),
		"plain": GuardTrial.new.bind(false),
		"glide": PatrolTrial.new.bind(Private.MOVEMENT_GLIDE, true),
		"slide": PatrolTrial.new.bind(Private.MOVEMENT_SLIDE, true),
		"nodes": PatrolTrial.new.bind(Private.MOVEMENT_GLIDE, false),
		"crowd": CrowdTrial.new,
		"building": BuildingTrial.new,
		"firefight": FirefightTrial.new,
		"alarm": AlarmTrial.new.bind(AlarmTrial.Cause.SIGHTING),
		"muster": AlarmTrial.new.bind(AlarmTrial.Cause.ORDER),
		"unreachable": AlarmTrial.new.bind(AlarmTrial.Cause.IMPOSSIBLE_ORDER),
		"hunt": HuntTrial.new.bind(1),
		"wide-hunt": HuntTrial.new.bind(10),
		"alarm-delay": ResponseTrial.new.bind(AlarmTrial.Cause.SIGHTING),
		"muster-delay": ResponseTrial.new.bind(AlarmTrial.Cause.ORDER),
		"sight-delay": DetectionTrial.new,
		"streaming": StreamingTrial.new,
		"lift": LiftTrial.new,
		"digging": DiggingTrial.new,
	}
	return trials[title].call()
