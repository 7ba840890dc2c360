# physics: jolt, 2d
extends SquadAIStory
## Bodies as games make them: scaled, mirrored, reshaped and kept upright.

const BUILT_IN := [Private.MOVEMENT_SLIDE, Private.MOVEMENT_GLIDE]


func axes(body: Node) -> Array:
	var transform = body.global_transform
	return (
		[transform.x, transform.y]
		if is_flat()
		else [transform.basis.x, transform.basis.y, transform.basis.z]
	)


func is_mirrored(body: Node) -> bool:
	return (body.global_transform if is_flat() else body.global_basis).determinant() < 0


## The way that a front which is turned by [param degrees] points, read from the transform.
func front(body: Node, degrees: float) -> Vector2:
	if is_flat():
		return body.global_transform.basis_xform(EAST.rotated(deg_to_rad(degrees))).normalized()
	var local := Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees))
	return level.plan(body.global_basis * local).normalized()


func mover(at: Vector2, movement: int) -> Private:
	var man := level.private(at)
	man.movement = movement
	return man


## A guard who is never rotated, and starts out facing east.
func sprite(at: Vector2, movement: int, turning: int) -> Private:
	var man := mover(at, movement)
	man.body_turning = turning
	return man


func test_a_body_keeps_the_scale_that_the_game_gives_it():
	level.field()
	var trials := []
	for movement in BUILT_IN:
		for sizes in [[0.1, 1.0], [1.0, 0.5], [1.0, 1.6]]:
			var man := mover(Vector2(-10, trials.size() * 4 - 10), movement)
			var body := level.body(man)
			var one = body.scale
			body.scale = one * sizes[0]
			create_tween().tween_property(body, "scale", one * sizes[1], 0.5)
			man.order_goto(level.point(level.where(man) + Vector2(12, 2)))
			trials.append([man, sizes[1]])
	await seconds(2)
	for trial in trials:
		assert_gt(level.where(trial[0]).x, -8.5)
		for axis in axes(level.body(trial[0])):
			assert_near(axis.length(), trial[1], 0.002)


func test_a_mirrored_body_stays_mirrored_and_walks_forward():
	level.field()
	var men := []
	for movement in BUILT_IN:
		for degrees in [0, 90, -40]:
			var man := mover(Vector2(-15 + men.size() * 5, -10), movement)
			man.forward_offset_degrees = degrees
			men.append(man)
	await seconds(0.5)
	for man in men:
		level.body(man).scale.x = -1
		man.order_goto(level.point(level.where(man) + SOUTH * 20))
	await seconds(3)
	for man in men:
		var body := level.body(man)
		assert_true(is_mirrored(body))
		assert_near(front(body, man.forward_offset_degrees), SOUTH, 0.1)
		assert_true(is_flat() or body.global_basis.y.y > 0.99, "he is upright")


func test_reach_counts_to_a_targets_shapes_as_they_change():
	level.field(Vector2(120, 40))
	var trials := []
	for change in ["shape", "scale", "second shape"]:
		var at := Vector2(trials.size() * 45 - 45, 0)
		trials.append([change, level.body(level.intruder(at, level.upright()))])
	await seconds(0.5)
	for trial in trials:
		var body: Node = trial[1]
		match trial[0]:
			"shape":
				var donor := level.box_shape(Vector2(6, 6))
				body.get_child(0).shape = donor.shape
				donor.free()
			"scale":
				body.scale *= 10
			"second shape":
				body.add_child(level.box_shape(Vector2(6, 2)))
		var guard := level.private(level.where(body) + WEST * 8)
		trial.append_array([guard, record(guard, "attack_requested")])
	for trial in trials:
		await assert_eventually(filled(trial[3]), 8, trial[0])
		assert_gt(level.distance(trial[2], trial[1]), 3.0, trial[0])


# physics: both
func test_a_player_whose_shape_shrinks_is_still_seen_among_a_crowd():
	level.field(Vector2(200, 200))
	for index in 200:
		mover(Vector2(index % 20 * 3 - 30, -90 + index / 20 * 3), Private.MOVEMENT_GLIDE)
	var players := []
	for height in [1.0, 0.6]:
		var target := level.intruder(Vector2(0, players.size() * 60 + 20))
		target.height = height
		level.body(target).get_child(0).position.y = 0
		level.body(target).position.y = 0.9
		players.append(target)
	await seconds(0.5)
	var guards := []
	for target in players:
		level.body(target).get_child(0).shape.height = target.height
		level.body(target).position.y = target.height / 2
		guards.append(level.private(level.where(target) + WEST * 6))
	await assert_eventually(all_in(guards, Private.STATE_ATTACK), 2.5)


# physics: both
func test_a_soldier_whose_shape_changes_keeps_his_feet_on_the_floor():
	level.field()
	var men := BUILT_IN.map(func(movement): return mover(Vector2(-15, movement * 4), movement))
	for man in men:
		level.body(man).get_child(0).position.y = 0
		level.body(man).position.y = 0.9
		man.order_goto(level.point(level.where(man) + EAST * 30))
	for height in [1.0, 1.4, 0.7]:
		await seconds(0.5)
		for man in men:
			level.body(man).get_child(0).shape.height = height
		await seconds(1.5)
		for man in men:
			assert_near(level.body(man).position.y, height / 2, 0.05)
	level.body(men[1]).get_child(0).disabled = true
	await seconds(1)
	assert_near(level.body(men[1]).position.y, 0.35, 0.05, "a disabled shape is not a lost one")


# physics: both
func test_a_floating_character_walks_and_climbs_and_keeps_its_mode():
	level.ground(Rect2(-20, -10, 40, 20))
	level.ramp(Rect2(0, -10, 6, 20), 2)
	level.block(Rect2(6, -10, 10, 20), 0, 2)
	level.bake()
	var men := [level.private(Vector2(-10, -4)), level.private(Vector2(-10, 4))]
	level.body(men[0]).motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	await seconds(3)
	for man in men:
		man.order_goto(level.point(level.where(man) + EAST * 20) + Vector3.UP * 2)
	await seconds(1)
	level.body(men[1]).motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	await assert_eventually(func(): return men.all(func(m): return level.where(m).x > 9), 15)
	for man in men:
		assert_near(level.clearance(man), 0.0, 0.05)
		assert_eq(level.body(man).motion_mode, CharacterBody3D.MOTION_MODE_FLOATING)


func test_a_navigation_agent_that_is_added_later_is_used():
	level.field()
	var man := mover(Vector2.ZERO, Private.MOVEMENT_EXTERNAL)
	man.order_goto(level.point(Vector2(10, 5)))
	await seconds(1)
	var agent: Node = level.make("NavigationAgent")
	level.body(man).add_child(agent)
	await seconds(0.5)
	assert_near(level.plan(agent.target_position), Vector2(10, 5), 0.5)


func test_a_closed_curve_is_walked_all_the_way_round():
	level.field(Vector2(80, 40))
	var trials := []
	for radius in [6.0, 12.0]:
		var centre := Vector2(trials.size() * 40 - 20, 0)
		var path: Node = level.make("Path")
		path.curve = level.make("Curve")
		# A Curve2D is closed by ending where it began.
		for index in 5 if is_flat() else 4:
			var out: Vector2 = EAST.rotated(index * PI / 2) * radius
			var along = level.point(out.rotated(PI / 2) * 0.552)
			path.curve.add_point(level.point(centre + out), -along, along)
		if not is_flat():
			path.curve.closed = true
		level.root.add_child(path)
		var man := level.private(centre + EAST * radius)
		man.patrol_route = path
		man.patrol_wait = 0
		trials.append({man = man, centre = centre, radius = radius, turned = 0.0, last = EAST})
	var keep_to_the_circle := func():
		for trial in trials:
			var out: Vector2 = level.where(trial.man) - trial.centre
			trial.turned += trial.last.angle_to(out)
			trial.last = out
			if absf(out.length() - trial.radius) > 0.8:
				return false
		return true
	await assert_throughout(keep_to_the_circle, 70)
	for trial in trials:
		assert_gt(trial.turned, TAU)


# physics: 2d
func test_a_flipping_body_is_mirrored_and_never_rotated():
	level.field()
	var men := []
	for movement in BUILT_IN:
		for degrees in [0, 180]:
			var man := sprite(Vector2(men.size() * 5 - 8, 0), movement, Private.TURNING_FLIP)
			man.forward_offset_degrees = degrees
			level.body(man).scale = Vector2(1.5, 2)
			men.append(man)
	var is_upright := func(man):
		return level.body(man).global_transform.y.is_equal_approx(SOUTH * 2)
	for heading in [Vector2(-4, 6), Vector2(5, 1), Vector2(-2, -8)]:
		for man in men:
			man.order_goto(level.point(level.where(man) + heading))
		await assert_throughout(func(): return men.all(is_upright), 1.2)
		for man in men:
			var side := front(level.body(man), man.forward_offset_degrees)
			assert_near(side, Vector2(signf(heading.x), 0), 0.001)
			assert_gt(man.get_look_direction().dot(heading.normalized()), 0.9)
			assert_near(level.body(man).global_transform.x.length(), 1.5, 0.001)


func test_a_body_that_does_not_rotate_turns_to_a_noise_and_attacks():
	level.field(Vector2(200, 200))
	var trials := []
	for movement in BUILT_IN + [Private.MOVEMENT_EXTERNAL]:
		for turning in [Private.TURNING_FLIP, Private.TURNING_NONE]:
			for has_eye in [false, true]:
				var at := Vector2(trials.size() % 4 * 45 - 70, trials.size() / 4 * 45 - 70)
				var man := sprite(at, movement, turning)
				man.difficulty = Private.DIFFICULTY_NORMAL
				if has_eye:
					man.eye = level.add(level.make("Node"), at, EAST, level.body(man))
					if not is_flat():
						man.eye.position.y = 1.6
				var behind := WEST.rotated(trials.size() * 0.2 - 1.1)
				var player := level.intruder(at + behind * 7)
				trials.append([man, player, record(man, "attack_requested")])
	await seconds(1)
	for trial in trials:
		trial[1].make_noise(15)
	for trial in trials:
		var man: Private = trial[0]
		await assert_eventually(filled(trial[2]), 6)
		if man.body_turning == Private.TURNING_NONE:
			assert_near(level.facing(man), EAST, 0.001)
		if man.eye:
			var look: Vector2 = level.plan(man.get_look_direction()).normalized()
			assert_near(front(man.eye, 0), look, 0.01)


func test_an_upright_soldier_starts_as_his_eye_faces_and_is_loaded_as_he_looked():
	level.field()
	var director := level.director()
	var man := sprite(Vector2.ZERO, Private.MOVEMENT_SLIDE, Private.TURNING_NONE)
	man.eye = level.add(level.make("Node"), Vector2.ZERO, NORTH, level.body(man))
	await seconds(0.3)
	assert_near(level.plan(man.get_look_direction()).normalized(), NORTH, 0.1)
	var saved := director.save_state()
	man.order_goto(level.point(Vector2(-8, 8)))
	await seconds(3)
	assert_eq(director.load_state(saved), OK)
	await frames(2)
	assert_near(front(man.eye, 0), NORTH, 0.1)
	assert_near(level.facing(man), EAST, 0.001)
	assert_lt(level.distance(man, Vector2.ZERO), 0.05)


# physics: jolt
func test_a_pitched_eye_sees_what_is_overhead():
	level.field(Vector2(100, 40))
	var men := []
	for pitch in [0.0, 1.35]:
		var man := mover(Vector2(men.size() * 60 - 30, 0), Private.MOVEMENT_EXTERNAL)
		man.eye = level.add(level.make("Node"), level.where(man), EAST, level.body(man))
		man.eye.position.y = 1.6
		man.eye.rotation.x = pitch
		level.body(level.intruder(level.where(man) + EAST * 2)).position.y = 9
		men.append(man)
	await assert_eventually(all_in([men[1]], Private.STATE_ATTACK), 3)
	assert_eq(men[0].get_detection(), 0.0)


# physics: both
func test_a_noise_off_the_floor_belongs_to_the_floor_beneath():
	level.ground(Rect2(-20, -20, 40, 40))
	level.block(Rect2(0, -10, 15, 20), 3, 3.3)
	level.ramp(Rect2(-10, 6, 10, 4), 3.3)
	level.bake()
	var director := level.director()
	level.add(level.character(), Vector2(6, -4))
	# Its height, and the floor that it belongs to. The third is on the ceiling.
	for trial in [[0.0, 0.0], [2.6, 0.0], [3.0, 0.0], [3.25, 3.3], [5.5, 3.3]]:
		var man := level.private(Vector2(-3, -4), WEST)
		man.profile = profile({"hearing": 4.0})
		await seconds(0.5)
		director.report_noise(Vector3(6, trial[0], -4), 30)
		await assert_eventually(func(): return man.get_destination() != null, 4)
		assert_near(man.get_destination().y, trial[1], 0.8, "a noise %s m up" % trial[0])
		level.body(man).free()
