# physics: both, 2d
extends SquadAIStory
## What a guard can and cannot perceive through the engine's physics.


func notices_nothing(guard: Node) -> Callable:
	return func(): return guard.get_detection() == 0 and guard.get_contacts().is_empty()


func rooted_guard(at := Vector2.ZERO) -> Private:
	var guard := level.private(at)
	guard.movement = Private.MOVEMENT_EXTERNAL
	return guard


func test_a_target_in_the_open_fills_the_meter_in_about_a_second():
	level.field()
	var guard := level.private(Vector2.ZERO)
	var intruder := level.intruder(Vector2(10, 0))
	await seconds(0.6)
	assert_true(0.1 < intruder.get_detection() and intruder.get_detection() < 1)
	assert_eq(guard.get_detection_of(level.body(intruder)), intruder.get_detection())
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 1)


func test_a_target_behind_a_wall_or_invisible_raises_nothing():
	level.field(Vector2(40, 40), [Rect2(4, -6, 0.3, 5.5)])
	var guard := level.private(Vector2.ZERO)
	level.intruder(Vector2(7, -4))
	var ghost := level.intruder(Vector2(2, 0.5))
	ghost.visibility = 0
	level.intruder(Vector2(5, 2)).enabled = false
	await assert_throughout(notices_nothing(guard), 5)
	ghost.visibility = 1
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 2)


func test_an_eye_pressed_into_a_wall_sees_nothing_through_it():
	level.field()
	var walls := [level.wall(Rect2(-0.1, -9, 0.5, 8)), level.hollow_wall(Rect2(-0.1, 1, 0.5, 8))]
	var guards := [rooted_guard(Vector2(0, -5)), rooted_guard(Vector2(0, 5))]
	level.intruder(Vector2(2.5, -5))
	level.intruder(Vector2(2.5, 5))
	await assert_throughout(func(): return guards.all(func(g): return notices_nothing(g).call()), 3)
	for wall in walls:
		wall.queue_free()
	await assert_eventually(all_in(guards, Private.STATE_ATTACK), 2, "only the walls hid them")


func test_a_target_behind_low_cover_is_only_glimpsed():
	level.low_wall(Rect2(9, -3, 0.4, 6))
	level.field()
	var guard := rooted_guard()
	var sighted := record(guard, "contact_gained")
	var intruder := level.intruder(Vector2(10, 0))
	intruder.height = 0.9
	await assert_throughout(notices_nothing(guard), 3, "flat behind it, he is hidden")

	intruder.height = 1.4
	await assert_eventually(all_in([guard], Private.STATE_INVESTIGATE), 8)
	assert_eq(guard.get_contacts()[0].source, SquadAIContact.SOURCE_GLIMPSE)
	await seconds(5)
	assert_eq(sighted, [])


func test_soldiers_and_their_hitboxes_never_block_a_line():
	level.field()
	var guard := rooted_guard()
	var screen := level.private(Vector2(2, 0), WEST)
	var shield = level.make("StaticBody")
	shield.add_child(level.box_shape(Vector2(1.5, 1.5)))
	screen.movement = Private.MOVEMENT_EXTERNAL
	level.body(screen).add_child(shield)
	level.intruder(Vector2(4, 0)).faction = &"guards"
	level.intruder(Vector2(6, 0)).enabled = false
	level.intruder(Vector2(8, 0))
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 1.5)


func test_only_the_sight_mask_blocks_sight():
	level.wall(Rect2(4, -4, 0.3, 8)).collision_layer = 4
	level.field()
	level.director().sight_mask = 5
	var guard := rooted_guard()
	level.intruder(Vector2(8, 0))
	await assert_throughout(notices_nothing(guard), 2)
	level.director().sight_mask = 1
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 2)


func test_a_wall_muffles_a_noise():
	level.field(Vector2(40, 40), [Rect2(-4, -6, 0.3, 12)])
	var guard := level.private(Vector2.ZERO)
	var heard := record(guard, "noise_heard")
	var intruder := level.intruder(Vector2(-8, 0))
	await frames(5)
	intruder.make_noise(10)
	await seconds(1)
	assert_eq(heard, [], "it would carry in the open")

	intruder.make_noise(20)
	await assert_eventually(all_in([guard], Private.STATE_INVESTIGATE), 1)
	assert_eq(heard.size(), 1)
	assert_near(level.plan(heard[0]), Vector2(-8, 0), 0.1)
	assert_eq(guard.get_contacts()[0].target_body, null, "a place, not an identity")


func test_a_hit_from_behind_gives_a_direction_even_if_the_shooter_is_gone():
	level.field()
	var guard := level.private(Vector2.ZERO)
	var sniper := level.body(level.intruder(Vector2(-15, 0)))
	await frames(5)
	guard.report_hit(sniper)
	sniper.free()
	await assert_eventually(func(): return level.facing(guard).dot(WEST) > 0.9, 2)
	assert_eq(guard.get_contacts()[0].source, SquadAIContact.SOURCE_HIT)


func test_a_body_is_found_once_unless_it_is_hidden():
	level.field()
	var victim := level.private(Vector2(8, 0))
	spirit_away([victim])
	await seconds(1)
	var guards := [level.private(Vector2(0, -1)), level.private(Vector2(0, 1))]
	var found := record(guards, "body_found")
	await assert_throughout(all_in(guards, Private.STATE_PATROL), 3)
	victim.corpse_hidden = false
	await seconds(10)
	assert_eq(found, [level.body(victim)])


func test_squads_in_view_of_each_other_calm_down_after_one_noise():
	level.field()
	var commander := level.headquarters()
	var men := level.squad(Vector2(-6, 0), 3, EAST, commander)
	men += level.squad(Vector2(6, 0), 3, WEST, commander)
	await seconds(1)
	level.director().report_noise(level.point(Vector2(0, 5)), 15)
	await assert_eventually(any_in(men, Private.STATE_INVESTIGATE), 2)
	await assert_eventually(all_in(men, Private.STATE_PATROL), 45)
	await seconds(5)

	var traffic := record([commander] + men, "message_sent")
	await assert_throughout(all_in(men, Private.STATE_PATROL), 22)
	var polls := of_kind(traffic, SquadAIMessage.KIND_STATUS_REQUEST).size()
	assert_gt(polls, 0)
	assert_eq(polls + of_kind(traffic, SquadAIMessage.KIND_OK).size(), traffic.size())


func test_hostility_changes_at_run_time():
	level.field()
	var director := level.director()
	director.set_hostile(&"guards", &"intruders", false)
	assert_false(director.is_hostile("intruders", "guards"), "even before the next frame")
	var guard := level.private(Vector2.ZERO)
	level.intruder(Vector2(6, 0))
	await assert_throughout(notices_nothing(guard), 2)
	assert_false(director.is_hostile(&"guards", &"intruders"))
	director.set_hostile(&"guards", &"intruders", true)
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 2)
