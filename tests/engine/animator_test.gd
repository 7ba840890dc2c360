extends "play/play.gd"
## The kit's rigged soldier, and trees of a game's own, under a SquadAIAnimator.

const PuppetTest := preload("puppet_test.gd")

var man: Node
var body: Node3D
var animator: SquadAIAnimator
var tree: AnimationTree
## Each bone's global transform as it was last drawn, which is after the modifiers.
var bones := {}


func rigged(at := Vector2.ZERO) -> void:
	body = level.kit("rigged/trooper", at)
	man = body.get_node("Private")
	man.profile = SquadAIProfile.preset("trooper")
	animator = body.get_node("Animator")
	tree = body.get_node("AnimationTree")
	var skeleton: Skeleton3D = body.get_node("Model/Skeleton3D")
	skeleton.skeleton_updated.connect(
		func():
			for bone in skeleton.get_bone_count():
				var pose := skeleton.global_transform * skeleton.get_bone_global_pose(bone)
				bones[skeleton.get_bone_name(bone)] = pose
	)


func plays(one_shot: String) -> Callable:
	return func(): return tree.get("parameters/%s/active" % one_shot)


## The median speed over the ground of a foot that is flat on it, as a share of his own.
func slide(duration: float) -> float:
	var shares := []
	for frame in int(duration * 60):
		var before := bones.duplicate()
		await frames(1)
		for foot in ["LeftFoot", "RightFoot"]:
			if maxf(bones[foot].origin.y, before[foot].origin.y) - body.position.y < 0.1:
				var moved: Vector3 = (bones[foot].origin - before[foot].origin).slide(Vector3.UP)
				shares.append(moved.length() * 60 / body.velocity.length())
	assert_gt(shares.size(), duration * 8, "his feet touch the ground")
	shares.sort()
	return shares[shares.size() / 2]


## A character of a game's own, whose clips move a node named Root at these speeds.
func own_rig(root: AnimationRootNode, speeds: Dictionary) -> void:
	man = level.private(Vector2.ZERO)
	body = level.body(man)
	var moved := Node3D.new()
	moved.name = "Root"
	body.add_child(moved)
	var library := AnimationLibrary.new()
	for title in speeds:
		var clip := Animation.new()
		clip.loop_mode = Animation.LOOP_LINEAR if speeds[title] > 0 else Animation.LOOP_NONE
		clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Root")
		clip.position_track_insert_key(0, 0, Vector3.ZERO)
		clip.position_track_insert_key(0, 1, Vector3.FORWARD * speeds[title])
		library.add_animation(title, clip)
	tree = AnimationTree.new()
	tree.add_animation_library("", library)
	tree.tree_root = root
	body.add_child(tree)
	animator = SquadAIAnimator.new()
	body.add_child(animator)


func clip_node(title: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = title
	return node


func walk_tree() -> AnimationNodeBlendTree:
	var space := AnimationNodeBlendSpace1D.new()
	space.max_space = 5
	space.add_blend_point(clip_node("idle"), 0)
	space.add_blend_point(clip_node("limp"), 4.5)
	var root := AnimationNodeBlendTree.new()
	root.add_node("move", space)
	root.add_node("Pull", AnimationNodeOneShot.new())
	root.add_node("lever", clip_node("idle"))
	root.connect_node("Pull", 0, "move")
	root.connect_node("Pull", 1, "lever")
	root.connect_node("output", 0, "Pull")
	return root


func test_his_feet_stay_planted_at_a_walk_a_run_and_a_sneak():
	level.field(Vector2(120, 20))
	rigged(Vector2(-50, 0))
	man.order_goto(level.point(Vector2(55, 0)))
	for pace in [Private.PACE_WALK, Private.PACE_RUN, Private.PACE_SNEAK]:
		man.order_pace = pace
		man.order_stance = (
			Private.STANCE_CROUCHED if pace == Private.PACE_SNEAK else Private.STANCE_UPRIGHT
		)
		await seconds(1.5)
		var share := await slide(3)
		print("pace %d: a planted foot moves at %.0f%% of his speed" % [pace, share * 100])
		assert_lt(share, 0.15, "pace %d" % pace)


func test_he_strafes_with_planted_feet_and_his_rifle_on_his_enemy():
	level.field(Vector2(60, 60))
	rigged(Vector2(0, -12))
	man.rules_of_engagement = Private.ENGAGEMENT_ON_THE_MOVE
	man.order_pace = Private.PACE_WALK
	man.order_goto(level.point(Vector2(0, 25)))
	level.kit("player", Vector2(14, -3)).health.max_health = 1e9
	await assert_eventually(func(): return man.get_aim_reason() == Private.AIM_TARGET, 8)
	await seconds(1)
	assert_gt(absf(tree.get("parameters/StandMove/blend_position").x), 1.2)
	assert_lt(await slide(1.5), 0.2)


func test_his_rifle_and_head_point_up_at_an_enemy_on_a_ledge():
	level.field()
	rigged()
	man.profile.attack_interval = 60
	man.order_hold()
	var enemy: Node3D = lift(level.kit("player", Vector2(9, 0)), 5)
	enemy.set_physics_process(false)
	await assert_eventually(func(): return man.get_aim_reason() == Private.AIM_TARGET, 8)
	await seconds(2)
	for bone in ["Rifle", "Head"]:
		var line: Vector3 = man.get_aim_position() - bones[bone].origin
		assert_gt(line.normalized().y, 0.35)
		assert_lt(rad_to_deg(bones[bone].basis.z.angle_to(line)), 6, bone)


func test_a_head_turns_whichever_way_its_rig_points_its_bones():
	level.field()
	own_rig(walk_tree(), {idle = 0, limp = 2})
	man.difficulty = Private.DIFFICULTY_NORMAL
	man.order_hold()
	# As many exporters leave it: Z up, in centimetres, with the bone's own axes turned again.
	var skeleton := Skeleton3D.new()
	skeleton.basis = Basis(Vector3.RIGHT, PI / 2).scaled(Vector3.ONE * 0.01)
	var rest := Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(0, 0, -160))
	skeleton.set_bone_rest(skeleton.add_bone("rig_Head"), rest)
	skeleton.reset_bone_poses()
	body.add_child(skeleton)
	animator.head_bone = "rig_Head"
	var nose := (skeleton.basis * rest.basis).inverse() * Vector3.FORWARD
	skeleton.skeleton_updated.connect(
		func(): bones.nose = skeleton.global_basis * skeleton.get_bone_global_pose(0).basis * nose
	)
	lift(level.intruder(Vector2(9, 0)), 5)
	await assert_eventually(func(): return man.get_aim_reason() == Private.AIM_TARGET, 8)
	await seconds(2)
	var line: Vector3 = man.get_aim_position() - skeleton.to_global(rest.origin)
	assert_lt(rad_to_deg(bones.nose.angle_to(line)), 6)


func test_he_aims_where_he_believes_and_says_why():
	level.field()
	rigged()
	await seconds(0.5)
	assert_true(man.get_aim_reason() in [Private.AIM_NONE, Private.AIM_WATCHING])
	level.director().report_noise(level.point(Vector2(0, 8)), 20)
	await assert_eventually(func(): return man.get_aim_reason() == Private.AIM_DISTURBANCE, 2)
	assert_near(level.plan(man.get_aim_position()), Vector2(0, 8), 2.5)
	var enemy: Node3D = level.kit("player", Vector2(0, 14))
	enemy.health.max_health = 1e9
	await assert_eventually(func(): return man.get_aim_reason() == Private.AIM_TARGET, 5)
	enemy.agent.visibility = 0
	level.move(enemy, Vector2(-19, -19))
	await assert_eventually(
		func(): return man.get_aim_reason() in [Private.AIM_EXPECTED, Private.AIM_SUPPRESSING], 3
	)
	assert_near(level.plan(man.get_aim_position()), Vector2(0, 14), 3)


func test_what_he_does_fires_its_one_shot_and_he_falls_and_rises():
	level.field()
	rigged()
	man.profile.magazine_size = 3
	level.kit("player", Vector2(10, 0)).health.max_health = 1e9
	await assert_eventually(plays("Fire"), 6)
	await assert_eventually(plays("Reload"), 6)
	body.take_damage(1)
	await assert_eventually(plays("Hit"), 0.2)
	man.report_stun(1)
	await assert_eventually(plays("Stun"), 0.3)
	man.knock_out()
	await seconds(0.15)
	assert_gt(bones.Head.origin.y, 0.9, "he does not snap to the floor")
	await seconds(2)
	await assert_throughout(func(): return bones.Head.origin.y < 0.4, 2)
	man.revive()
	await assert_eventually(func(): return bones.Head.origin.y > 0.9, 1.5)


func test_he_climbs_a_ladder_hand_over_hand_and_walks_on_and_off_it():
	level.field()
	rigged(Vector2(-4, 0))
	level.block(Rect2(0, -3, 7, 6), 0, 4)
	level.patch(Rect2(0.4, -3, 6, 6)).position.y += 4
	var ladder := level.kit("ladder", Vector2.ZERO)
	await frames(5)
	man.order_goto(ladder.to_global(Vector3(0, 4, -2)))
	await assert_eventually(func(): return animator.get_input("climb") > 0.95, 6)
	await assert_eventually(func(): return animator.get_input("climb_rate") > 1.5, 2)
	assert_gt(body.position.y, 0.0)
	for goal in [Vector3(4, 4, 0), Vector3(-4, 0, 0)]:
		var posed := {climbed = 0.0, glided = 0.0, at = body.position}
		var is_there := func():
			var step: Vector3 = (body.position - posed.at) * animator.get_input("climb")
			posed.climbed += absf(step.y)
			posed.glided += step.slide(Vector3.UP).length()
			posed.at = body.position
			assert_true(body.position.x < 0 or body.position.y > 3.98, "he does not sink")
			return body.position.distance_to(goal) < 1
		man.order_goto(goal)
		await assert_eventually(is_there, 12)
		assert_gt(posed.climbed, 3.0)
		assert_lt(posed.glided, 0.1)


func test_a_client_shows_his_aim_from_net_state_alone():
	multiplayer.multiplayer_peer = PuppetTest.Client.new()
	level.field()
	var real := level.private(Vector2(0, 3))
	real.set_multiplayer_authority(2)
	real.difficulty = Private.DIFFICULTY_NORMAL
	real.order_hold()
	rigged()
	lift(level.intruder(Vector2(9, 3)), 5)
	get_tree().physics_frame.connect(func(): man.net_state = real.net_state)
	await assert_eventually(func(): return animator.get_input("aim") > 0.99, 8)
	assert_eq(man.get_aim_reason(), Private.AIM_TARGET)
	assert_near(animator.get_input("aim_pitch") * 90, 27, 7)


func test_root_motion_sets_his_speed_and_he_still_arrives():
	level.field()
	own_rig(walk_tree(), {idle = 0, limp = 2})
	tree.root_motion_track = "Root"
	animator.root_motion = true
	man.order_goto(level.point(Vector2(14, 0)))
	await seconds(2)
	assert_near(body.velocity.length(), 2, 0.1)
	await assert_eventually(filled(record(man, "order_completed")), 8)
	assert_lt(level.distance(man, Vector2(14, 0)), 1)


func test_a_roles_action_plays_the_one_shot_of_its_name_and_ends_with_it():
	level.field()
	own_rig(walk_tree(), {idle = 0, limp = 2})
	var keypad := level.trigger(Vector2(5, 0))
	var steps := [SquadAIStep.new(), SquadAIStep.new()]
	steps[0].kind = SquadAIStep.KIND_ACTION
	steps[0].action = &"pull"
	steps[1].kind = SquadAIStep.KIND_WORK
	steps[1].duration = 0.1
	keypad.primary = SquadAIRole.new()
	keypad.primary.steps = steps
	man.objective = keypad
	await assert_eventually(plays("Pull"), 6)
	await assert_throughout(func(): return not keypad.is_completed(), 0.8)
	await assert_eventually(keypad.is_completed, 2)


func test_a_state_machine_is_driven_by_its_conditions():
	level.field()
	var machine := AnimationNodeStateMachine.new()
	for state in ["idle", "limp"]:
		machine.add_node(state, clip_node(state))
	for way in [["Start", "idle", ""], ["idle", "limp", "move"], ["limp", "idle", "not_move"]]:
		var transition := AnimationNodeStateMachineTransition.new()
		transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
		transition.advance_condition = way[2]
		machine.add_transition(way[0], way[1], transition)
	own_rig(machine, {idle = 0, limp = 2})
	var is_in := func(state):
		return func(): return tree.get("parameters/playback").get_current_node() == state
	man.order_goto(level.point(Vector2(8, 0)))
	await assert_eventually(is_in.call("limp"), 1)
	await assert_eventually(is_in.call("idle"), 4)


func test_a_transition_takes_its_second_input_while_he_moves_and_is_not_restarted():
	level.field()
	var choice := AnimationNodeTransition.new()
	choice.allow_transition_to_self = true
	var root := AnimationNodeBlendTree.new()
	root.add_node("Move", choice)
	for state in ["idle", "limp"]:
		choice.add_input(state)
		root.add_node(state, clip_node(state))
		root.connect_node("Move", choice.get_input_count() - 1, state)
	root.connect_node("output", 0, "Move")
	own_rig(root, {idle = 0, limp = 2})
	var is_in := func(state):
		return func(): return tree.get("parameters/Move/current_state") == state
	man.order_goto(level.point(Vector2(8, 0)))
	await assert_eventually(is_in.call("limp"), 1)
	await assert_eventually(func(): return tree.get("parameters/limp/current_position") > 0.5, 1)
	await assert_eventually(is_in.call("idle"), 4)


func test_an_override_holds_until_it_is_taken_back():
	level.field()
	rigged()
	animator.override_input("crouch", 1)
	await seconds(1)
	assert_eq(tree.get("parameters/Crouch/blend_amount"), 1.0)
	animator.override_input("crouch", null)
	await seconds(1)
	assert_eq(tree.get("parameters/Crouch/blend_amount"), 0.0)


func test_mistakes_are_named_once_and_freed_parts_break_nothing():
	expect_warning('finds no bone "Noggin"')
	expect_warning("has no `root_motion_track`")
	expect_warning("matches `velocity_nodes`")
	expect_warning("whose `input` cannot be used")
	expect_warning("has no AnimationTree to drive")
	expect_warning("has nobody to animate")
	level.field()
	rigged()
	animator.head_bone = "Noggin"
	animator.root_motion = true
	animator.velocity_nodes = "Walk"
	animator.override_input("pitch", 1)
	await frames(5)
	assert_eq(SquadAIChecks.get_warnings(animator).size(), 3)
	tree.free()
	assert_false(animator.play_one_shot("Fire"))
	await frames(5)
	animator.agent = level.root
	await frames(5)
