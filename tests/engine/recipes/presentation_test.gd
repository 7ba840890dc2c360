extends "recipe.gd"


func test_the_meter_fills_as_the_player_is_made_out():
	level.field()
	var meter: ProgressBar = recipe("presentation").new()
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
