extends "range.gd"


func before_each():
	add_child(load("res://arena/field.tscn").instantiate())


func test_a_hit_turns_a_soldier_toward_his_attacker():
	var soldier = place("soldier", Vector3(-32, 0, 0))
	var player = place("player", Vector3(-32, 0, 9))
	await seconds(2)
	assert_eq(soldier.agent.get_suspicion(), Private.SUSPICION_NONE)
	soldier.take_damage(25, player)
	assert_eq(soldier.health.get_fraction(), 0.75)
	await assert_eventually(func(): return soldier.agent.get_state() == Private.STATE_ATTACK, 5)


func test_a_soldier_dies_once_and_falls():
	var soldier = place("soldier", Vector3(-32, 0, 0))
	var deaths = []
	soldier.died.connect(deaths.append.bind(true))
	await frames(2)
	soldier.take_damage(100)
	soldier.take_damage(100)
	await seconds(1)
	assert_eq(deaths.size(), 1)
	assert_eq(soldier.agent.get_state(), Private.STATE_DEAD)
	assert_eq(soldier.collision_layer, 0)
	assert_lt(soldier.figure.get_node("Hips/Torso/Head").global_position.y, 0.5)


func test_nonsense_damage_is_ignored():
	var soldier = place("soldier", Vector3(-32, 0, 0))
	for amount in [0.0, -50.0, NAN]:
		soldier.take_damage(amount)
	assert_eq(soldier.health.get_fraction(), 1.0)


func test_the_default_soldier_kills_by_touch():
	var soldier = place("soldier", Vector3(-32, 0, 0))
	var player = place("player", Vector3(-32, 0, -8))
	await assert_eventually(func(): return not player.is_alive(), 8)
	assert_lt(soldier.position.distance_to(player.position), 1.5)


func test_a_rifleman_shoots_from_a_distance():
	var soldier = place("soldier", Vector3(-32, 0, 0))
	soldier.agent.profile = SquadAIProfile.preset("rifleman")
	var player = place("player", Vector3(-32, 0, -12))
	await assert_eventually(func(): return player.health.get_fraction() < 1, 15)
	assert_true(player.is_alive())
	assert_gt(soldier.position.distance_to(player.position), SquadAIAgent.TOUCH_RANGE)


func test_a_crouching_figure_fits_behind_low_cover():
	var body = place("body", Vector3(-32, 0, 0))
	var helmet = body.figure.get_node("Hips/Torso/Head/Helmet")
	assert_gt(helmet.global_position.y, 1.5)
	body.crouching = true
	await seconds(0.5)
	assert_lt(helmet.global_position.y, 0.95)


func test_an_heir_takes_up_the_aerial():
	var platoon = place("platoon", Vector3(-30, 0, 6))
	var aerial = platoon.get_node("Alpha/AlphaPrivate1/Figure/Hips/Torso/Aerial")
	await seconds(2)
	assert_false(aerial.visible)
	platoon.get_node("Alpha/AlphaLeader").take_damage(100)
	await assert_eventually(func(): return aerial.visible, 40)


func test_a_body_follows_a_knock_out_a_death_a_revival_and_a_reset():
	var soldier = place("soldier", Vector3(-32, 0, 0))
	var head = soldier.figure.get_node("Hips/Torso/Head")
	await frames(2)
	for calls in [["knock_out", "revive"], ["report_death", "revive"], ["report_death", "reset"]]:
		soldier.agent.call(calls[0])
		await seconds(1)
		assert_lt(head.global_position.y, 0.5, calls[0])
		assert_eq(soldier.is_alive(), calls[0] == "knock_out")
		soldier.agent.call(calls[1])
		await seconds(1)
		assert_gt(head.global_position.y, 1.3, calls[1])
		assert_eq([soldier.collision_layer, soldier.health.get_fraction()], [1, 1.0])


func test_a_bullet_may_outlive_its_shooter_and_a_body_may_start_crouched():
	var soldier = load("res://addons/squad_ai/kit/3d/body.tscn").instantiate()
	soldier.crouching = true
	add_child(soldier)
	assert_near(soldier.get_node("Collision").shape.height, SquadAIAgent.CROUCHING_HEIGHT, 0.001)
	var shooter = Node3D.new()
	shooter.free()
	soldier.take_damage(25, shooter)
	assert_eq(soldier.health.get_fraction(), 0.75)
