extends RefCounted
## Every animation of the soldier. The importer loops those whose names end in "-loop".

const Anatomy: GDScript = preload("anatomy.gd")
const Gaits: GDScript = preload("gaits.gd")

const FRAME_RATE: float = 30.0
const SLUNG: Dictionary = {"rifle": Vector3(0.02, 0, -0.3), "barrel": Vector3(-1.0, PI / 2.0, 0)}


static func library() -> AnimationLibrary:
	var clips: Dictionary[String, Animation] = {
		"idle-loop": _sampled(4.8, Gaits.standing),
		"crouch-loop": _sampled(2.4, Gaits.squatting),
		"turn_left-loop": _sampled(Gaits.PERIOD, Gaits.turning.bind(1.0)),
		"turn_right-loop": _sampled(Gaits.PERIOD, Gaits.turning.bind(-1.0)),
		"sprint_n-loop": _sampled(Gaits.PERIOD, Gaits.moving.bind("sprint", "n")),
		"climb-loop":
		_sampled(1.2, func(phase: float) -> Dictionary: return Gaits.climbing(phase).merged(SLUNG)),
	}
	for gait: String in ["walk", "run", "sneak", "scurry"]:
		for direction: String in Gaits.DIRECTIONS:
			var pose_at: Callable = Gaits.moving.bind(gait, direction)
			clips["%s_%s-loop" % [gait, direction]] = _sampled(Gaits.PERIOD, pose_at)
	clips.merge(_rifle_clips())
	clips.merge(_body_clips())
	var made := AnimationLibrary.new()
	for title: String in clips:
		made.add_animation(title, clips[title])
	return made


static func _rifle_clips() -> Dictionary[String, Animation]:
	var low: Dictionary = _holding(Vector3(-0.11, -0.1, 0.23), Vector3(0.55, 1.1, 0))
	var ready: Dictionary = _holding(Vector3(-0.12, -0.01, 0.26), Vector3(0.5, 0.35, 0))
	var aim: Dictionary = _holding(Vector3(-0.09, 0.17, 0.31), Vector3.ZERO)
	var kick: Dictionary = _holding(Vector3(-0.09, 0.18, 0.26), Vector3(-0.07, 0, 0))
	var tilted: Dictionary = _holding(Vector3(-0.12, 0.03, 0.27), Vector3(-0.45, 0.5, 0.4))
	var at_well: Dictionary = tilted.merged({"LeftHand": Vector3(-0.03, -0.02, 0.38)}, true)
	var at_pouch: Dictionary = tilted.merged({"LeftHand": Vector3(0.1, -0.16, 0.19)}, true)
	var drawn_back: Dictionary = _holding(Vector3(-0.2, 0.08, 0.18), Vector3(-0.3, 1.0, 0))
	var thrust: Dictionary = _holding(Vector3(-0.08, 0.2, 0.5), Vector3(-0.2, 1.5, 0))
	var released: Dictionary = low.merged({"RightHand": Vector3(-0.2, 0.55, 0.35)}, true)
	var spent: Dictionary = low.merged({"RightHand": Vector3(-0.05, 0.0, 0.5)}, true)
	var cocked: Dictionary = low.merged({"RightHand": Vector3(-0.35, 0.5, -0.15)}, true)
	return {
		"carry-loop": _keyed(1.0, [low, low]),
		"ready-loop": _keyed(1.0, [ready, ready]),
		"aim-loop": _keyed(1.0, [aim, aim]),
		"fire": _keyed(0.24, [kick, aim, aim]),
		"reload": _keyed(2.0, [tilted, at_well, at_pouch, at_pouch, at_well, at_well, tilted]),
		"strike": _keyed(0.6, [drawn_back, thrust, thrust, ready]),
		"throw": _keyed(0.7, [cocked, released, spent, low]),
	}


static func _body_clips() -> Dictionary[String, Animation]:
	var pressing: Dictionary = _hands(Vector3(0.16, 0.0, 0.4), Vector3(-0.1, 0.1, 0.5))
	var pressed: Dictionary = _hands(Vector3(0.16, 0.03, 0.42), Vector3(-0.06, 0.04, 0.42))
	var shaking: Dictionary = _hands(Vector3(0.14, -0.1, 0.48), Vector3(-0.14, -0.1, 0.48))
	var at_ease: Dictionary = _hands(Vector3(-0.03, -0.1, 0.21), Vector3(-0.24, -0.08, 0.28))
	var smoking: Dictionary = _hands(Vector3(-0.03, -0.1, 0.21), Vector3(-0.04, 0.33, 0.19))
	var clutching: Dictionary = _hands(Vector3(0.11, 0.4, 0.12), Vector3(-0.11, 0.4, 0.12))
	var reeling: Array[Dictionary] = []
	for sway: float in [0.12, -0.12, 0.12]:
		reeling.append(
			clutching.merged({"spine": Vector3(0.35, 0, sway), "head": Vector3(0.2, sway, 0)})
		)
	var upright: Dictionary = {"spine": Vector3.ZERO, "head": Vector3.ZERO}
	var jolted: Dictionary = {"spine": Vector3(-0.25, 0.2, 0.05), "head": Vector3(0.25, 0, 0)}
	var doubled: Dictionary = {"spine": Vector3(0.4, 0, 0), "head": Vector3(0.2, 0, 0)}
	var fall: Array[Dictionary] = _fall()
	return {
		"work-loop": _keyed(0.9, [pressing, pressed, pressing]),
		"tend-loop": _keyed(0.7, [shaking, pressed, shaking]),
		"rest-loop": _keyed(6.0, [at_ease, at_ease, at_ease, smoking, smoking, at_ease]),
		"stunned-loop": _keyed(1.6, reeling),
		"surrender-loop": _keyed(1.0, [_kneeling(), _kneeling()]),
		"lean_left-loop": _keyed(1.0, [{"spine": Vector3(0, 0, -0.3)}]),
		"lean_right-loop": _keyed(1.0, [{"spine": Vector3(0, 0, 0.3)}]),
		"hit": _keyed(0.4, [upright, jolted, upright, upright]),
		"stun": _keyed(0.7, [upright, doubled, jolted, upright]),
		"death": _keyed(1.3, fall),
		"down-loop": _keyed(1.0, [fall.back()]),
	}


static func _holding(grip: Vector3, barrel: Vector3) -> Dictionary:
	var rifle := Transform3D(Basis.from_euler(barrel), grip)
	return {
		"rifle": grip,
		"barrel": barrel,
		"RightHand": rifle * Vector3(0, -0.03, -0.01),
		"LeftHand": rifle * Vector3(0.01, 0.0, 0.2),
	}


static func _hands(left: Vector3, right: Vector3) -> Dictionary:
	return SLUNG.merged({"LeftHand": left, "RightHand": right})


static func _kneeling() -> Dictionary:
	var pose: Dictionary = Gaits.standing(0.0)
	pose.merge(_hands(Vector3(0.36, 0.62, 0.08), Vector3(-0.36, 0.62, 0.08)), true)
	pose["hips"] = Vector3(0, 0.5, 0)
	for side: String in Anatomy.SIDES:
		pose[side + "Foot"] = Vector3(Anatomy.SIDES[side] * 0.12, 0.17, -0.34)
		pose[side + "Toes"] = Vector3(1.3, 0, 0)
	return pose


## His knees go, he sits, and he rolls onto his back. He ends near where he stood, clear of walls.
static func _fall() -> Array[Dictionary]:
	var struck: Dictionary = Gaits.standing(0.0)
	struck.merge(_holding(Vector3(-0.15, -0.1, 0.25), Vector3(0.6, 0.8, 0)), true)
	struck.merge({"spine": Vector3(-0.2, 0.1, 0), "hips": Vector3(0, 0.88, 0)}, true)
	var buckled: Dictionary = struck.merged(
		{
			"hips": Vector3(0, 0.55, -0.12),
			"spine": Vector3(0.35, 0.2, 0),
			"head": Vector3(0.4, 0, 0)
		},
		true
	)
	var seated: Dictionary = (
		buckled
		. merged(
			{
				"hips": Vector3(0, 0.17, -0.2),
				"pelvis": Vector3(-0.7, 0, 0),
				"LeftFoot": Vector3(0.2, 0.09, 0.3),
				"RightFoot": Vector3(-0.17, 0.09, 0.2),
				"LeftHand": Vector3(0.45, -0.15, 0.15),
			},
			true
		)
	)
	var flat: Dictionary = (
		seated
		. merged(
			{
				"hips": Vector3(0, 0.13, -0.17),
				"pelvis": Vector3(-1.45, 0, 0),
				"spine": Vector3(0.03, 0, 0.08),
				"head": Vector3(-0.25, 0.7, 0),
				"LeftFoot": Vector3(0.26, 0.08, 0.66),
				"RightFoot": Vector3(-0.15, 0.09, 0.55),
				"LeftToes": Vector3(-1.1, 0.5, 0),
				"RightToes": Vector3(-0.6, -0.3, 0),
				"LeftHand": Vector3(0.68, 0.0, -0.13),
				"RightHand": Vector3(-0.48, -0.3, -0.1),
				"rifle": Vector3(-0.55, -0.3, -0.1),
				"barrel": Vector3(1.45, 0, 1.5),
			},
			true
		)
	)
	return [struck, buckled, seated, flat, flat, flat]


## Passes through poses at even intervals.
static func _keyed(length: float, poses: Array) -> Animation:
	var pose_at: Callable = func(phase: float) -> Dictionary:
		var at: float = phase * (poses.size() - 1)
		var near: Array[Dictionary] = []
		for step: int in range(-1, 3):
			near.append(poses[clampi(int(at) + step, 0, poses.size() - 1)])
		var pose: Dictionary = {}
		for part: String in near[1]:
			pose[part] = near[1][part].cubic_interpolate(
				near[2][part], near[0][part], near[3][part], at - int(at)
			)
		return pose
	return _sampled(length, pose_at)


## [param pose_at] takes the share of the clip that has passed.
static func _sampled(length: float, pose_at: Callable) -> Animation:
	var clip := Animation.new()
	clip.length = length
	var frames: int = roundi(length * FRAME_RATE)
	for frame: int in frames + 1:
		var time: float = length * frame / frames
		var pose: Dictionary = pose_at.call(float(frame) / frames)
		var turns: Dictionary[String, Basis] = Anatomy.rotations(pose)
		for bone: String in turns:
			var track: int = _track(clip, bone, Animation.TYPE_ROTATION_3D)
			clip.rotation_track_insert_key(track, time, turns[bone].get_rotation_quaternion())
		for part: String in ["hips", "rifle"]:
			if pose.has(part):
				var track: int = _track(clip, part.capitalize(), Animation.TYPE_POSITION_3D)
				clip.position_track_insert_key(track, time, pose[part])
	return clip


static func _track(clip: Animation, bone: String, type: Animation.TrackType) -> int:
	var path := NodePath("Skeleton3D:" + bone)
	if clip.find_track(path, type) < 0:
		clip.track_set_path(clip.add_track(type), path)
	return clip.find_track(path, type)
