extends "recipe.gd"


func test_a_heavy_controller_goes_round_a_wall_and_faces_its_way():
	level.field(Vector2(30, 30), [Rect2(-0.5, -4, 1, 8)])
	var man: Node = level.add(soldier(recipe("own-characters")), Vector2(-6, 0), WEST).rank
	var done := record(man, "order_completed")
	man.order_goto(level.point(Vector2(8, 0)))
	await assert_eventually(func(): return level.where(man).x > 4, 10)
	assert_gt(level.facing(man).dot(EAST), 0.5)
	await assert_eventually(filled(done), 15)
	await seconds(3)
	assert_lt(level.distance(man, Vector2(8, 0)), 1.5)


func test_a_door_opens_for_a_soldier_who_reaches_its_link():
	level.field(Vector2(20, 10), [Rect2(-0.2, -5, 0.4, 10)])
	level.link(Vector2(-1.2, 0), Vector2(1.2, 0))
	var man := level.private(Vector2(-6, 0))
	man.add_to_group("soldiers")
	var door := level.add(recipe("own-characters", 1).new(), Vector2.ZERO)
	await assert_throughout(func(): return not door.is_open, 1)
	man.order_goto(level.point(Vector2(6, 0)))
	await assert_eventually(all_near([man], Vector2(6, 0), 1), 8)
	assert_near(door.position.y, 3.0, 0.01)


func test_a_turning_head_sees_what_the_body_does_not_face():
	level.field()
	var man := level.private(Vector2.ZERO)
	level.intruder(Vector2(-1, 8))
	await assert_throughout(func(): return man.get_detection() == 0, 2)
	var head: Node3D = recipe("own-characters", 2).new()
	head.rank = man
	head.position.y = 1.6
	level.body(man).add_child(head)
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 8)


func test_an_actor_walks_on_stage_and_then_back_to_his_post():
	level.field()
	var man := level.private(Vector2.ZERO)
	await frames(3)
	var stage: Node = recipe("control").new()
	add_child(stage)
	await stage.walk_on_stage(man, level.point(Vector2(6, 0)))
	assert_lt(level.distance(man, Vector2(6, 0)), 0.1)
	await assert_eventually(all_near([man], Vector2.ZERO, 0.6), 6)


func test_a_victim_comes_round_unless_he_was_killed_meanwhile():
	level.field()
	var men := [level.private(Vector2(0, -15)), level.private(Vector2(0, 15))]
	var player: Node = recipe("control", 1).new()
	add_child(player)
	for man in men:
		player.take_down(man, 3.0)
	await seconds(2)
	assert_true(all_in(men, Private.STATE_KNOCKED_OUT).call())
	men[1].report_death()
	await seconds(2)
	assert_eq(men[0].get_suspicion(), Private.SUSPICION_SUSPICIOUS)
	assert_eq(men[1].get_state(), Private.STATE_DEAD)


func test_a_pool_reuses_a_dead_soldier():
	level.field()
	var pool: Node3D = recipe("control", 2).new()
	pool.soldier = pack(soldier())
	level.root.add_child(pool)
	var leader: Node = level.squad(Vector2(10, 4), 1)[0]
	var first: Node = pool.spawn(level.point(Vector2(0, -10)), null)
	var man := first.get_node("Private")
	await seconds(1)
	man.report_death()
	await seconds(1)
	pool.retire(first)
	await seconds(1)

	assert_eq(pool.spawn(level.point(Vector2(10, 0)), leader), first)
	await seconds(2)
	assert_eq([man.get_state(), man.get_acting_superior()], [Private.STATE_PATROL, leader])
	assert_lt(level.distance(man, Vector2(10, 0)), 0.1)
	pool.retire(first)


# physics: 2d
func test_a_2d_guard_turns_red_and_catches_the_player():
	level.field()
	var guard := level.add(soldier(recipe("2d")), Vector2.ZERO)
	var caught := record(guard, "caught")
	var player := level.intruder(Vector2(8, 0))
	await assert_eventually(filled(caught), 6)
	assert_eq([caught[0], guard.modulate], [level.body(player), Color.RED])


func test_guards_attack_a_vehicle_only_while_the_player_is_in_it():
	level.field()
	var car: Node = level.make("CharacterBody")
	car.add_child(level.box_shape(Vector2(2, 5)))
	var target := SquadAITarget.new()
	target.enabled = false
	car.add_child(target, true)
	car.set_script(recipe("vehicles"))
	level.add(car, Vector2(8, 0))
	var attacked := record(level.private(Vector2.ZERO), "attack_requested")
	var player := level.body(level.intruder(Vector2(-15, 0)))
	await assert_throughout(attacked.is_empty, 4, "an empty car")
	car.board(player)
	await assert_eventually(filled(attacked), 8)
	assert_eq(attacked[0], car)
	car.leave()
	await frames(2)
	attacked.clear()
	await assert_eventually(filled(attacked), 10)
	assert_eq(attacked[0], player)
