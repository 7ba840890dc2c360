# physics: jolt, 2d
extends SquadAIRaid
## Slots, roles and progress at an ObjectivesTrigger.


func before_each():
	super()
	level.field()


func test_those_behind_a_gap_move_up():
	build_keypad(Vector2.ZERO, 100, 3)
	var men := await file_in(4)
	assert_eq(keypad.get_holders(), men)
	assert_eq(men.map(func(man): return man.get_slot()), [0, 1, 2, 3])
	spirit_away([men[2]])
	await assert_eventually(holders_are([men[0], men[1], men[3], null]), 1, "less C")


func test_the_man_beside_a_dead_operator_takes_over():
	build_keypad(Vector2.ZERO, 20, 3)
	var men := await file_in(4)
	await assert_eventually(func(): return keypad.get_progress() > 0.2, 10)
	var vacated := record(keypad, "slot_vacated")
	var assigned := record(keypad, "slot_assigned")
	var interruptions := record(keypad, "interrupted")
	spirit_away([men[0]])

	await assert_eventually(holders_are([men[1], men[2], men[3], null]), 1, "less A")
	assert_eq(keypad.get_progress(), 0.0, "handover resets the work")
	assert_eq(interruptions, [men[0]])
	assert_eq(vacated[0], [men[0], 0])
	assert_eq(assigned, [[men[1], 0], [men[2], 1], [men[3], 2]])
	await assert_eventually(keypad.is_completed, 40)
	assert_lt(level.distance(men[1], Vector2.ZERO), 1)


func test_a_pinned_holder_stays_and_a_newcomer_takes_the_gap():
	build_keypad(Vector2.ZERO, 100, 3)
	keypad.secondaries[2].pinned = true
	keypad.keep_progress = true
	var men := await file_in(4)
	await assert_eventually(func(): return keypad.get_progress() > 0.02, 10)
	level.body(men[0]).free()
	await assert_eventually(holders_are([men[1], men[2], null, men[3]]), 1)
	assert_gt(keypad.get_progress(), 0.02)

	var late := await file_in(2)
	assert_eq(keypad.get_holders(), [men[1], men[2], late[0], men[3]])
	assert_eq(keypad.get_queue(), [late[1]])
	spirit_away([men[1], men[2]] + late)
	await assert_eventually(
		holders_are([men[3], null, null, null]), 1, "the primary overrides a pin"
	)


func test_a_bare_trigger_completes_once_and_chains_to_the_next():
	keypad = level.trigger(Vector2.ZERO)
	keypad.next_objective = level.marker(Vector2(12, 12))
	var men := level.squad(Vector2(-14, 0), 3)
	men[0].objective = keypad
	men[0].objective_route = level.route([Vector2(-10, -12)])
	var completions := record(keypad, "completed")
	var progress := record(keypad, "progress_changed")

	await assert_eventually(all_near(men, Vector2(-10, -12), 6), 8, "by the route")
	await assert_eventually(keypad.is_completed, 20)
	await assert_eventually(all_near(men, Vector2(12, 12), 6), 10)
	assert_eq(completions.size(), 1)
	assert_eq(progress.back(), 1.0)
	assert_eq(keypad.get_holders(), [null])
	keypad.reset()
	await frames(3)
	assert_eq([keypad.is_completed(), keypad.get_progress()], [false, 0.0])


func test_a_trigger_that_is_freed_on_completion_still_leads_to_the_next():
	keypad = level.trigger(Vector2.ZERO)
	keypad.next_objective = level.trigger(Vector2(12, 12))
	var second: ObjectivesTrigger = keypad.next_objective
	keypad.completed.connect(level.body(keypad).queue_free.unbind(1))
	level.private(Vector2(-8, 0)).objective = keypad
	await assert_eventually(second.is_completed, 25)


func test_an_action_step_waits_for_the_game():
	keypad = level.trigger(Vector2.ZERO)
	var lever := level.marker(Vector2(3, 3))
	var pull := step(SquadAIStep.KIND_ACTION, 0, lever)
	pull.action = &"pull"
	keypad.primary = role([pull, step(SquadAIStep.KIND_WORK, 1)])
	var man := level.private(Vector2(-10, 0))
	man.objective = keypad
	var actions := record(man, "action_started")
	var announced := record(keypad, "action_started")

	await assert_eventually(filled(actions), 8)
	await seconds(3)
	assert_eq([actions, announced], [[[&"pull", lever]], [[man, &"pull"]]])
	assert_lt(level.distance(man, lever), 1)
	man.finish_action(false)
	await assert_eventually(filled(actions, 2), 4, "a failure is tried again")
	assert_false(keypad.is_completed())
	man.finish_action()
	await assert_eventually(keypad.is_completed, 3)


func test_a_role_edited_in_place_takes_effect_and_an_order_frees_the_slot():
	build_keypad(Vector2.ZERO, 1000, 0)
	var men := await file_in(2)
	men[0].order_goto(level.point(Vector2(-15, 0)))
	await assert_eventually(holders_are([men[1]]), 2)
	keypad.primary.steps[0].duration = 1
	await assert_eventually(keypad.is_completed, 6)


func test_the_area_is_its_shapes_and_needs_no_collider_on_the_man():
	keypad = level.trigger(Vector2(5, 5), Vector2(12, 2))
	var area := level.body(keypad)
	level.turn(area, level.upright().rotated(PI / 4))
	level.add(level.round_shape(0.9), Vector2(-8, 5), EAST, area)
	var outline = level.make("CollisionPolygon")
	outline.polygon = [Vector2(-2, -2), Vector2(2, -2), Vector2(-2, 2)].map(
		func(corner): return level.point(corner) if is_flat() else corner
	)
	level.add(outline, Vector2(-8, -8), level.upright(), area)
	if not is_flat():
		outline.global_rotation = Vector3(PI / 2, 0, 0)
	var inside := [Vector2(8, 8), Vector2(-8.4, 5), Vector2(-9, -9)]
	var outside := [Vector2(9, 5), Vector2(-8, 6.5), Vector2(-7, -7)]
	for at in inside + outside:
		keypad.secondaries.append(SquadAIRole.new())
		var man := Private.new()
		man.body = level.marker(at)
		man.movement = Private.MOVEMENT_EXTERNAL
		level.root.add_child(man)
	await seconds(1)
	var holders := keypad.get_holders().filter(func(holder): return holder != null)
	assert_eq(holders.size(), inside.size())
	for holder in holders:
		assert_true(inside.any(func(at): return level.distance(holder, at) < 0.01))
