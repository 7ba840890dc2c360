extends "recipe.gd"


func test_the_animation_follows_what_he_does():
	level.field(Vector2(60, 60))
	var man: Node = level.add(soldier(), Vector2.ZERO).get_node("Private")
	man.difficulty = Private.DIFFICULTY_NORMAL
	var player: AnimationPlayer = recipe("presentation").new()
	var library := AnimationLibrary.new()
	for title in ["idle", "walk", "run", "aim", "crouch", "fall"]:
		library.add_animation(title, Animation.new())
	player.add_animation_library("", library)
	player.rank = man
	player.body = level.body(man)
	player.body.add_child(player)
	var plays := func(title): return func(): return player.assigned_animation == title

	await assert_eventually(plays.call("idle"), 1)
	man.order_goto(level.point(Vector2(10, 0)))
	await assert_eventually(plays.call("run"), 2)
	await seconds(4)
	man.clear_orders()
	await assert_eventually(plays.call("walk"), 3)
	level.intruder(Vector2(-4, 0))
	await assert_eventually(plays.call("aim"), 8)
	var started := record(player, "animation_started")
	man.report_death()
	await seconds(4)
	assert_eq(started, [&"fall"])


func test_a_guard_wonders_and_then_calls_out():
	level.field()
	var man: Node = level.private(Vector2.ZERO, EAST, level.headquarters())
	var label: Label3D = recipe("presentation", 1).new()
	label.rank = man
	level.body(man).add_child(label)
	await seconds(1)
	assert_false(label.visible)
	level.intruder(Vector2(12, 0))
	await assert_eventually(func(): return label.visible and label.text == "Who's there?", 3)
	await assert_eventually(func(): return label.visible and label.text == "Contact!", 5)


func test_the_meter_fills_as_the_player_is_made_out():
	level.field()
	var meter: ProgressBar = recipe("presentation", 2).new()
	meter.player = level.intruder(Vector2(10, 0))
	add_child(meter)
	await seconds(1)
	assert_false(meter.visible)
	level.private(Vector2.ZERO)
	await assert_eventually(func(): return meter.visible and meter.ratio < 0.6, 2)
	await assert_eventually(func(): return meter.modulate.is_equal_approx(Color.RED), 3)


func test_a_leaf_succeeds_on_arrival_and_fails_on_contact():
	level.field()
	var man := level.private(Vector2.ZERO)
	var leaf: RefCounted = recipe("behaviour-trees").new()
	leaf.enter(man, level.point(Vector2(8, 0)))
	assert_eq(leaf.tick(), leaf.Status.RUNNING)
	await assert_eventually(func(): return leaf.tick() == leaf.Status.SUCCESS, 6)
	assert_lt(level.distance(man, Vector2(8, 0)), 1.5)
	leaf.exit()

	level.intruder(Vector2(-8, 0))
	leaf.enter(man, level.point(Vector2(-16, 0)))
	assert_eq(leaf.tick(), leaf.Status.RUNNING)
	await assert_eventually(func(): return leaf.tick() == leaf.Status.FAILURE, 6)
	leaf.exit()
