# physics: jolt, 2d
extends SquadAIStory
## Saves of nodes that were added with a plain add_child, whose names Godot makes up.

const SAFER := "It is safer to give each a `save_id`"
const GUESSED := "may have been loaded in each other's places"


func before_each() -> void:
	super()
	level.field(Vector2(80, 80))


func spawn(count: int, from_kit := true) -> Array:
	var men := []
	for index in count:
		var body: Node
		if from_kit:
			var kind := "2d" if is_flat() else "3d"
			body = load("res://addons/squad_ai/kit/%s/soldier.tscn" % kind).instantiate()
		else:
			body = level.character()
			body.add_child(Private.new())
		body.position = level.point(Vector2(0, index * 8 - 30))
		level.root.add_child(body)
		men.append(SquadAIAgent.of(body))
	return men


## A new run of the game, in which Godot makes up other names.
func restart() -> void:
	level.root.free()
	await frames(3)
	level = new_level(self)
	level.field(Vector2(80, 80))


func dead(men: Array) -> Array:
	return range(men.size()).filter(func(i): return men[i].get_state() == Private.STATE_DEAD)


func save_with_dead(man: Node) -> String:
	await frames(3)
	spirit_away([man])
	await frames(3)
	return level.director().save_state()


func test_the_same_spawner_gets_the_same_men_back():
	var trials := [[6, 2, true], [6, 0, true], [2, 1, true], [8, 7, false], [1, 0, false]]
	expect_warning(SAFER, trials.size())
	for trial in trials:
		var saved := await save_with_dead(spawn(trial[0], trial[2])[trial[1]])
		level.director().save_state()
		await restart()
		var men := spawn(trial[0], trial[2])
		assert_eq(level.director().load_state(saved), OK)
		assert_eq(dead(men), [trial[1]])
		assert_eq(level.director().get_load_report().missing, PackedStringArray())
		await restart()


func test_men_who_were_freed_before_the_save_shift_nobody():
	expect_warning(SAFER, 1)
	expect_warning(GUESSED, 2)
	var men := spawn(6)
	await frames(3)
	level.body(men[0]).free()
	level.body(men[2]).free()
	var saved := await save_with_dead(men[4])
	# Everyone is spawned again, and then only the survivors.
	for trial in [[6, 4], [4, 2]]:
		await restart()
		men = spawn(trial[0])
		assert_eq(level.director().load_state(saved), OK)
		assert_eq(dead(men), [trial[1]])


func test_a_level_that_has_run_on_knows_its_own_men():
	expect_warning(SAFER, 1)
	var men := spawn(4)
	var saved := await save_with_dead(men[2])
	men[2].revive()
	level.body(men.pop_front()).free()
	men.append_array(spawn(1))
	await frames(3)
	assert_eq(level.director().load_state(saved), OK)
	assert_eq(dead(men), [1])


func test_a_game_may_free_spawn_and_load_in_one_frame():
	expect_warning(SAFER, 1)
	var men := spawn(5)
	var saved := await save_with_dead(men[3])
	for man in men:
		level.body(man).queue_free()
	men = spawn(5)
	assert_eq(level.director().load_state(saved), OK)
	await frames(3)
	assert_eq(dead(men), [3])


func test_targets_and_triggers_are_matched_too():
	expect_warning(SAFER, 1)
	var build := func():
		var nodes := []
		for index in 3:
			nodes.append([SquadAITarget.new(), ObjectivesTrigger.new()])
			var holders := [level.character(), level.make("Area")]
			holders[1].add_child(level.box_shape(Vector2(4, 4)))
			for kind in 2:
				holders[kind].add_child(nodes[index][kind])
				holders[kind].position = level.point(Vector2(index * 10, kind * 60 - 30))
				level.root.add_child(holders[kind])
		return nodes
	var nodes: Array = build.call()
	nodes[2][0].report_death()
	level.private(Vector2(10, 28)).objective = nodes[1][1]
	await assert_eventually(nodes[1][1].is_completed, 15)
	var saved := level.director().save_state()
	await restart()
	nodes = build.call()
	level.private(Vector2(10, 28))
	assert_eq(level.director().load_state(saved), OK)
	assert_eq(nodes.map(func(pair): return pair[1].is_completed()), [false, true, false])
	for index in 3:
		level.private(Vector2(index * 10, -34), SOUTH).profile = profile({"sight_range": 6})
	await seconds(1)
	assert_eq(nodes.map(func(pair): return pair[0].get_detection() > 0), [true, true, false])


func test_a_save_that_holds_made_up_paths_is_matched_by_order_or_not_at_all():
	expect_warning(GUESSED, 2)
	var men := spawn(5)
	# That is how release 0.1.0 named them.
	for man in men:
		man.save_id = man.get_path()
	var saved := await save_with_dead(men[3])
	for trial in [[5, [3]], [6, []]]:
		await restart()
		men = spawn(trial[0])
		assert_eq(level.director().load_state(saved), OK)
		assert_eq(dead(men), trial[1])


func test_named_men_keep_their_paths_and_get_no_warning():
	var men := spawn(1) + [level.private(Vector2(10, 0))]
	await frames(3)
	var saved := level.director().save_state()
	for man in men:
		assert_has(saved, '"%s"' % man.get_path())
