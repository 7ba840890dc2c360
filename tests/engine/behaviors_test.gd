# physics: jolt, 2d
extends SquadAIStory


class Errand:
	extends SquadAIBehavior
	var wanted: Variant = LEVEL_PATROL
	var goal: Variant
	var calls := []
	var ticks := 0
	var on_tick := func(): pass

	func _get_control_level():
		return wanted

	func _start():
		calls.append("start")
		if goal != null:
			go_to(goal)

	func _tick(_delta):
		ticks += 1
		on_tick.call()

	func _stop():
		calls.append("stop")


class Faulty:
	extends SquadAIBehavior
	var nothing: Node

	func _get_control_level() -> int:
		return LEVEL_ORDER

	func _start() -> void:
		nothing.queue_free()


func errand(man: Node, goal: Variant = null, title := "Errand") -> Errand:
	var behavior := Errand.new()
	behavior.name = title
	behavior.goal = null if goal == null else level.point(goal)
	man.add_child(behavior)
	return behavior


func test_it_steers_him_is_interrupted_by_a_noise_and_resumes():
	level.field()
	var man := level.private(Vector2.ZERO)
	var behavior := errand(man, Vector2(0, 12))
	await assert_eventually(behavior.has_control, 0.5)
	assert_false(behavior.has_arrived())
	assert_eq([man.get_state(), behavior.get_unit()], [Private.STATE_BEHAVIOR, man])
	assert_has(man.explain(), "behaviour Errand")
	await seconds(1)
	level.director().report_noise(level.point(Vector2(8, 0)), 20)
	await assert_eventually(all_in([man], Private.STATE_INVESTIGATE), 0.5)
	var ticks := behavior.ticks
	behavior.go_to(level.point(Vector2(-15, 0)))
	await seconds(3)
	assert_eq([behavior.calls, behavior.ticks], [["start", "stop"], ticks])
	await assert_eventually(behavior.has_arrived, 30)
	assert_lt(level.distance(man, Vector2(0, 12)), 1.0)
	behavior.go_to(level.point(Vector2(0, -5)))
	assert_false(behavior.has_arrived(), "a new goal counts at once")


func test_the_highest_level_wins_and_of_equals_the_first():
	level.field()
	var man := level.private(Vector2.ZERO)
	var first := errand(man, null, "First")
	var second := errand(man, null, "Second")
	await assert_eventually(first.has_control, 0.5)
	second.wanted = SquadAIBehavior.LEVEL_ORDER
	await assert_eventually(second.has_control, 0.2)
	second.enabled = false
	await assert_eventually(first.has_control, 0.2)
	second.enabled = true
	await assert_eventually(second.has_control, 0.2)
	second.free()
	await assert_eventually(first.has_control, 0.2)
	first.free()
	await assert_eventually(all_in([man], Private.STATE_PATROL), 0.2)


func test_it_stops_for_a_stun_a_cutscene_a_death_and_a_load_and_not_for_a_pause():
	level.field()
	var man := level.private(Vector2.ZERO)
	var behavior := errand(man)
	var breaks := [
		[man.report_stun.bind(0.5), man.get_state],
		[man.take_control, man.release_control],
		[man.report_death, man.revive],
		[func(): level.director().load_state(level.director().save_state()), man.get_state],
	]
	for pair in breaks:
		await assert_eventually(behavior.has_control, 1)
		await frames(2)
		behavior.calls.clear()
		pair[0].call()
		await frames(5)
		pair[1].call()
		await assert_eventually(filled(behavior.calls, 2), 1)
		assert_eq(behavior.calls, ["stop", "start"])
	get_tree().paused = true
	var ticks := behavior.ticks
	await frames(10)
	assert_eq([behavior.ticks, behavior.calls.size()], [ticks, 2])


func test_one_that_fails_or_frees_its_soldier_stops_no_other():
	expect_error("Cannot call method 'queue_free' on a null value")
	expect_warning("did not give one of the LEVEL constants")
	expect_warning("never asks for control")
	expect_warning("serves no soldier")
	level.field()
	var men := level.squad(Vector2.ZERO, 5)
	men[0].add_child(Faulty.new())
	errand(men[1]).on_tick = level.body(men[1]).queue_free
	errand(men[2]).wanted = "yes"
	men[3].add_child(SquadAIBehavior.new())
	errand(level.root)
	await assert_eventually(errand(men[4], Vector2(10, 10)).has_arrived, 8)


func test_it_says_why_he_cannot_get_there():
	level.field(Vector2(40, 40))
	var man := level.private(Vector2.ZERO)
	man.zone_area = level.zone(Rect2(-5, -5, 10, 10))
	var behavior := errand(man, Vector2(15, 0))
	await assert_eventually(func(): return behavior.get_move_failure() != 0, 5)
	assert_eq(behavior.get_move_failure(), Private.ORDER_FAILURE_OUT_OF_BOUNDS)
	assert_false(behavior.has_arrived())


func test_a_query_answers_in_the_levels_units_and_always_answers():
	expect_warning("whose `query` cannot be used")
	expect_warning('is in the group "nowhere"')
	level.field(Vector2(40, 40), [Rect2(2, -9, 1, 6)])
	var man := level.private(Vector2.ZERO)
	man.rules_of_engagement = Private.ENGAGEMENT_HOLD_FIRE
	level.intruder(Vector2(12, 0))
	await assert_eventually(func(): return man.get_suspicion() == Private.SUSPICION_ALERTED, 3)
	var query := SquadAIPositionQuery.new()
	query.concealment = SquadAIPositionQuery.TEST_REQUIRE
	var spots: Array = await man.find_positions(query)
	assert_gt(spots.size(), 1)
	assert_true(spots.map(level.plan).all(Rect2(-1, -11, 3, 8).has_point), str(spots))
	query = SquadAIPositionQuery.new()
	query.generator = SquadAIPositionQuery.GENERATOR_RING
	query.radius = 3
	for spot in await man.find_positions_around(query, level.point(Vector2(-10, 10))):
		assert_near(level.plan(spot).distance_to(Vector2(-10, 10)), 3.0, 0.1)

	assert_eq(await man.find_positions(null), [])
	query.generator = SquadAIPositionQuery.GENERATOR_MARKERS
	query.marker_group = "nowhere"
	assert_eq(await man.find_positions(query), [])
	query.generator = SquadAIPositionQuery.GENERATOR_GROUND
	query.line_of_fire = SquadAIPositionQuery.TEST_PREFER
	var answer: Signal = man.find_positions(query)
	level.body(man).free()
	assert_eq(await answer, [])
	var stranger := Private.new()
	assert_eq(await stranger.find_positions(query), [])
	stranger.free()


func test_a_profiles_query_chooses_his_cover_and_follows_edits():
	level.field(Vector2(60, 60))
	var man := level.private(Vector2.ZERO)
	man.profile = SquadAIProfile.preset("normal")
	man.profile.cover_query = SquadAIPositionQuery.new()
	man.profile.cover_query.generator = SquadAIPositionQuery.GENERATOR_MARKERS
	man.profile.max_cover_time = 3
	level.intruder(Vector2(12, 0))
	for side in [-1, 1]:
		level.marker(Vector2(0, side * 4.5)).add_to_group(str(side))
		man.profile.cover_query.marker_group = str(side)
		await assert_eventually(all_near([man], Vector2(0, side * 4.5), 0.6), 10)
