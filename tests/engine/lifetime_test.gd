# physics: jolt, 2d
extends SquadAIStory
## Nodes come, go and pause at any moment.


func hidden_nodes() -> int:
	var root := get_tree().root
	return root.get_child_count(true) - root.get_child_count()


func test_reparenting_keeps_what_he_knows():
	level.field()
	var man := level.private(Vector2.ZERO)
	level.intruder(Vector2(15, 0))
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 3)
	var changes := record(man, "state_changed")
	level.body(man).reparent(level.marker(Vector2(3, 3)))
	await seconds(0.5)
	assert_eq(changes, [])
	assert_true(man.get_contacts()[0].is_visible)


func test_leaving_the_tree_is_not_dying():
	level.field()
	var men := level.squad(Vector2.ZERO, 3, EAST, level.headquarters())
	var panics := record(men, "panic_changed")
	await seconds(1)
	var bodies := [level.body(men[0]), level.body(men[1])]
	bodies.map(level.root.remove_child)
	await seconds(1)
	assert_ne(men[0].get_state(), Private.STATE_DEAD)
	assert_eq(men[2].get_squadmates(), [])

	bodies.map(level.root.add_child)
	await seconds(1)
	assert_eq(panics, [])
	assert_eq(men[1].get_acting_superior(), men[0])
	assert_eq(men[2].get_acting_superior(), men[0])


func test_a_corpse_that_comes_back_is_still_dead_and_dies_only_once():
	level.field()
	level.director()
	var man := level.private(Vector2.ZERO)
	var changes := record(man, "state_changed")
	man.report_death()
	assert_eq([man.get_state(), man.get_rank()], [Private.STATE_DEAD, Private.RANK_NONE])
	await frames(3)
	var corpse := level.body(man)
	level.root.remove_child(corpse)
	await seconds(2)
	level.root.add_child(corpse)
	man.order_goto(level.point(Vector2(9, 0)))
	await assert_throughout(all_near([man], Vector2.ZERO, 0.01), 1)
	assert_eq(changes, [[Private.STATE_PATROL, Private.STATE_DEAD]])


func test_freeing_a_body_leaves_the_men_below_its_rank_alone():
	level.field()
	var leader := SquadLeader.new()
	leader.faction = &"raiders"
	level.headquarters().add_child(leader)
	var leader_body := level.add(level.character(), Vector2.ZERO, EAST, leader)
	var man := level.private(Vector2(-2, 0))
	level.body(man).reparent(leader)
	await seconds(1)
	leader.report_death()
	leader_body.free()
	await assert_eventually(func(): return man.get_rank() == Private.RANK_LEADER, 25)

	level.body(man).reparent(level.root)
	leader.free()
	await seconds(1)
	assert_eq(man.get_effective_faction(), &"raiders", "his command outlives him")
	assert_eq(man.get_rank(), Private.RANK_LEADER)


func test_handlers_may_free_spawn_reparent_and_command_anything():
	expect_warning("they are of another faction")
	level.field(Vector2(30, 30))
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var men := []
	var deeds := [0]
	var spot := func(): return Vector2(random.randf_range(-12, 12), random.randf_range(-12, 12))
	var shelf := level.marker(Vector2.ZERO)
	var keypad := level.trigger(Vector2.ZERO)
	var meddle := func(speaker):
		var victim = men[random.randi() % men.size()]
		if not is_instance_valid(victim) or victim == speaker:
			return
		deeds[0] += 1
		assert_ne(victim.explain(), "")
		match random.randi() % 12:
			0:
				level.body(victim).free()
			1:
				victim.report_death()
				level.body(victim).queue_free()
			2:
				level.body(victim).reparent(shelf if random.randf() < 0.5 else level.root)
			3:
				victim.order_follow(speaker)
			4:
				victim.objective = keypad
			5:
				victim.enabled = not victim.enabled
			6:
				victim.report_hit(speaker)
			_:
				speaker.get_contacts()

	for wave in 24:
		var squad := level.squad(spot.call(), 3)
		squad[0].faction = [&"red", &"blue"][wave % 2]
		men.append_array(squad)
		for man in squad:
			for info in ClassDB.class_get_signal_list("Private", true):
				man.connect(info.name, func(..._arguments): meddle.call(man))
		squad[1].contact_gained.connect(
			func(_contact): level.intruder(spot.call()), CONNECT_ONE_SHOT
		)
		await seconds(0.7)
	assert_gt(deeds[0], 200)
	# The meddling may or may not have sent both sides to the keypad. This makes sure of it.
	keypad.faction = &"red"
	level.private(Vector2.ZERO).objective = keypad
	await seconds(1)


func test_a_level_leaves_nothing_behind():
	var counts := []
	for visit in 4:
		level.field(Vector2(24, 24))
		level.director().set_hostile(&"a", &"b", false)
		var men := level.squad(Vector2.ZERO, 3, EAST, level.headquarters())
		men[0].objective = level.trigger(Vector2(5, 5))
		level.intruder(Vector2(8, 0))
		await seconds(2)
		assert_eq(hidden_nodes(), 1)
		level.root.free()
		await frames(4)
		assert_eq(hidden_nodes(), 0)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
		level = new_level(self)
	assert_eq(counts[3], counts[1])


func test_the_next_level_starts_afresh_even_in_the_same_frame():
	level.director().set_hostile(&"guards", &"intruders", false)
	await frames(3)
	level.root.free()
	level = new_level(self)
	level.director()
	await frames(3)
	assert_true(level.director().is_hostile(&"guards", &"intruders"))


func test_separate_worlds_are_separate():
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var elsewhere := new_level(viewport)
	elsewhere.field()
	level.field()
	var here := level.private(Vector2.ZERO)
	var there := elsewhere.private(Vector2.ZERO)
	elsewhere.intruder(Vector2(6, 0))
	await assert_eventually(all_in([there], Private.STATE_ATTACK), 2)
	assert_eq(here.get_contacts(), [])

	level.body(here).reparent(elsewhere.root)
	await assert_eventually(all_in([here], Private.STATE_ATTACK), 2, "he crossed over")


func test_pause_stops_them_and_time_scale_only_changes_the_pace():
	process_mode = PROCESS_MODE_ALWAYS
	level.root.process_mode = PROCESS_MODE_PAUSABLE
	level.field(Vector2(80, 20))
	var man := level.private(Vector2(-35, 0))
	man.order_goto(level.point(Vector2(35, 0)))
	await seconds(1)
	get_tree().paused = true
	await frames(1)
	await assert_throughout(all_near([man], level.where(man), 0), 8)
	get_tree().paused = false

	for scale in [1.0, 0.25, 3.0]:
		Engine.time_scale = scale
		await frames(2)
		var from := level.where(man)
		await seconds(2)
		assert_near(level.distance(man, from), 2 * SquadAIProfile.new().run_speed, 0.5, str(scale))


func test_tick_rate_and_think_rate_do_not_change_game_time():
	level.field(Vector2(60, 40))
	var timings := []
	for rates in [[60, 0.1], [20, 0.1], [120, 0.1], [60, 0.3]]:
		Engine.physics_ticks_per_second = rates[0]
		level.director().think_interval = rates[1]
		await frames(5)
		var man := level.private(Vector2.ZERO)
		var intruder := level.intruder(Vector2(14, 0))
		var attacks := record(man, "attack_requested")
		var start := Engine.get_physics_frames()
		await assert_eventually(filled(attacks, 3), 12)
		timings.append(float(Engine.get_physics_frames() - start) / rates[0])
		level.body(man).free()
		level.body(intruder).free()
	for timing in timings:
		assert_near(timing, timings[0], 0.6, "seeing, closing and striking three times")


func test_a_man_who_comes_back_is_signalled_as_the_newcomer_he_is():
	level.field()
	var man := level.private(Vector2.ZERO)
	var intruder := level.intruder(Vector2(15, 0))
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 3)
	var states := record(man, "state_changed")
	var body := level.body(man)
	level.root.remove_child(body)
	intruder.enabled = false
	await seconds(1)
	level.root.add_child(body)
	await seconds(1)
	assert_eq(states, [[Private.STATE_ATTACK, Private.STATE_PATROL]])


func test_a_man_whose_processing_is_disabled_stands_while_the_rest_go_on():
	level.field()
	var men := [level.private(Vector2(0, -3)), level.private(Vector2(0, 3))]
	for man in men:
		man.order_goto(level.point(level.where(man) + EAST * 15))
	await seconds(0.5)
	level.body(men[0]).process_mode = PROCESS_MODE_DISABLED
	await assert_throughout(all_near([men[0]], level.where(men[0]), 0), 4)
	assert_gt(level.where(men[1]).x, 14)
	level.body(men[0]).process_mode = PROCESS_MODE_INHERIT
	await assert_eventually(all_near([men[0]], Vector2(15, -3), 1), 5)
