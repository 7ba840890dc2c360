# physics: jolt, 2d
extends SquadAIDoorways
## Links that a SquadAILink describes, and ways that turn out to be blocked.

const START := Vector2(0, 8)
const GOAL := Vector2(0, -8)


func walled(gaps := []):
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, gaps)
	level.bake()


func sent(from := START, to := GOAL):
	var man := level.private(from)
	man.order_goto(level.point(to))
	return man


func test_two_squads_take_turns_from_both_ends():
	walled()
	var link := described_link(Vector2.ZERO)
	var ended := record(link, "crossing_ended")
	var north := level.squad(GOAL, 4, SOUTH)
	var south := level.squad(START, 4, NORTH)
	north[0].order_goto(level.point(START * 1.5))
	south[0].order_goto(level.point(GOAL * 1.5))
	var most := {crossing = 0, waiting = 0}
	var are_through := func():
		most.crossing = maxi(most.crossing, link.get_crossing_units().size())
		most.waiting = maxi(most.waiting, link.get_waiting_units().size())
		return all_near(north, START * 1.5, 4).call() and all_near(south, GOAL * 1.5, 4).call()
	await assert_eventually(are_through, 40)
	assert_eq(most.crossing, 1)
	assert_gt(most.waiting, 3)
	assert_eq(ended.map(func(it): return it[1]), [true, true, true, true, true, true, true, true])


func test_a_script_holds_a_man_while_the_rest_queue_at_a_distance():
	walled()
	var values := {scripted_crossing = true, queue_distance = 3.0, custom_kind = &"zip line"}
	var link := described_link(Vector2.ZERO, values.merged({kind = SquadAILink.KIND_CUSTOM}))
	var started := record(link, "crossing_started")
	var men := level.squad(START, 3, NORTH)
	men[0].order_goto(level.point(GOAL))
	await seconds(15)
	assert_eq(started.size(), 1)
	var first = started[0][0]
	assert_near(level.where(first), Vector2(0, 1.2), 0.3)
	assert_near(level.plan(started[0][2]), Vector2(0, -1.2), 0.1)
	assert_eq(link.get_waiting_units().size(), 2)
	for man in link.get_waiting_units():
		assert_near(level.distance(man, first), 3.5, 1.0)
		assert_has(man.explain(), "waiting his turn at the zip line")
	level.move(first, Vector2(0, -1.2))
	link.finish_crossing(first, true)
	link.crossing_started.connect(func(unit, _from, _to): link.finish_crossing(unit, true))
	await assert_eventually(all_near(men, GOAL, 3), 15)


func test_a_failed_crossing_brings_him_back_and_sends_him_another_way():
	walled()
	var link := described_link(Vector2.ZERO, {scripted_crossing = true})
	var other := record(described_link(Vector2(12, 0)), "crossing_started")
	link.crossing_started.connect(func(unit, _from, _to): link.finish_crossing(unit, false))
	var ended := record(link, "crossing_ended")
	var man = sent()
	await assert_eventually(all_near([man], GOAL, 1), 20)
	assert_eq(ended, [[man, false]])
	assert_eq(other.size(), 1)


func test_he_meets_two_locked_links_before_he_takes_a_plain_one():
	walled()
	var links := [0, 6].map(func(x): return described_link(Vector2(x, 0), {locked = true}))
	level.link(Vector2(-15, 1.2), Vector2(-15, -1.2))
	var refused := record(links, "crossing_refused")
	var crossed := record(links, "crossing_started")
	var man = sent()
	await assert_eventually(func(): return "going round" in man.explain(), 5)
	await assert_eventually(all_near([man], GOAL, 1), 25)
	assert_eq(refused, [man, man])
	assert_eq(crossed, [])


func test_only_the_allowed_sides_cross_and_the_shut_out_try_again():
	walled()
	var link := described_link(Vector2.ZERO, {allowed_factions = PackedStringArray(["staff"])})
	var man = sent()
	var completed := record(man, "order_completed")
	await assert_throughout(func(): return level.where(man).y > 0.5, 20)
	assert_lt(level.where(man).y, 3.0, "he waits at it")
	assert_eq(completed, [])
	link.allowed_factions = ["staff", "guards"]
	await assert_eventually(filled(completed), 12)
	assert_lt(level.distance(man, GOAL), 1)


func test_a_squadmate_is_told_and_a_stranger_is_not():
	walled([12])
	var link := described_link(Vector2.ZERO, {locked = true})
	var refused := record(link, "crossing_refused")
	var leader = level.enlist(SquadLeader.new(), Vector2(-3, 6))
	var scout := level.private(Vector2(0, 5), NORTH, leader)
	var stranger := level.private(Vector2(-3, 8))
	scout.order_goto(level.point(GOAL))
	await seconds(4)
	assert_eq(refused, [scout])
	leader.order_goto(level.point(GOAL))
	stranger.order_goto(level.point(GOAL + WEST * 3))
	await assert_eventually(all_near([leader, scout, stranger], GOAL, 4), 25)
	assert_eq(refused, [scout, stranger])


func test_he_tries_a_locked_link_again_after_its_retry_time():
	walled([10])
	var link := described_link(Vector2.ZERO, {locked = true, retry_time = 20.0})
	var crossed := record(link, "crossing_started")
	var man = sent()
	await assert_eventually(all_near([man], GOAL, 1), 12)
	link.locked = false
	man.order_goto(level.point(START))
	await assert_eventually(all_near([man], START, 1), 12)
	assert_eq(crossed, [], "nobody told him that it is open")
	await seconds(15)
	man.order_goto(level.point(GOAL))
	await assert_eventually(filled(crossed), 5)


func test_a_collider_in_one_doorway_sends_him_to_another():
	walled([0, 9])
	shutter(Vector2.ZERO)
	var men := [sent(), sent(Vector2(-9, 3), Vector2(-2, -3))]
	var completed := record(men, "order_completed")
	await assert_eventually(filled(completed, 2), 70)
	assert_lt(level.distance(men[0], GOAL), 1.5)
	assert_lt(level.distance(men[1], Vector2(-2, -3)), 1.5)


func test_a_blocked_ring_corridor_is_walked_the_other_way():
	level.field(Vector2(30, 30), [Rect2(-12, -12, 24, 24)])
	shutter(Vector2(0, 13.5), Vector2(0.2, 3))
	var man = sent(Vector2(-4, 13.5), Vector2(3, 13.5))
	await assert_eventually(all_near([man], Vector2(3, 13.5), 1), 60)


func test_stuck_behind_the_only_doorway_he_has_not_arrived():
	walled([0])
	var door := shutter(Vector2.ZERO)
	var man = sent()
	var completed := record(man, "order_completed")
	await seconds(45)
	assert_eq(completed, [])
	door.free()
	await assert_eventually(filled(completed), 15)
	assert_lt(level.distance(man, GOAL), 1)


func test_a_man_who_dies_on_it_or_is_freed_makes_room():
	walled()
	var link := described_link(Vector2.ZERO, {scripted_crossing = true})
	var started := record(link, "crossing_started")
	var ended := record(link, "crossing_ended")
	var men := [sent(), sent(START + EAST * 2), sent(START + WEST * 3)]
	await assert_eventually(filled(started), 5)
	spirit_away([started[0][0]])
	await assert_eventually(filled(started, 2), 5)
	assert_eq(ended, [[started[0][0], false]])
	men.erase(started[0][0])
	men.erase(started[1][0])
	level.body(started[1][0]).free()
	await assert_eventually(filled(started, 3), 5)
	link.free()
	await assert_eventually(all_near(men, GOAL, 1), 10, "it is a plain link now")


func test_a_save_keeps_the_crossing_the_queue_and_what_they_know():
	walled()
	var locked := described_link(Vector2.ZERO, {locked = true})
	var link := described_link(Vector2(8, 0), {scripted_crossing = true})
	var started := record(link, "crossing_started")
	var men := level.squad(START, 3, NORTH)
	men[0].order_goto(level.point(GOAL))
	level.director()
	await seconds(12)
	var queue := link.get_waiting_units()
	assert_eq(queue.size(), 2)
	var save: String = level.director().save_state()
	link.scripted_crossing = false
	await assert_eventually(all_near(men, GOAL, 3), 15)
	link.scripted_crossing = true
	var refused := record(locked, "crossing_refused")
	level.director().load_state(save)
	await seconds(1)
	assert_eq(started.size(), 4)
	assert_eq(started[3][0], started[0][0], "the game is asked again")
	assert_eq(link.get_waiting_units(), queue)
	link.scripted_crossing = false
	await assert_eventually(all_near(men, GOAL, 3), 15)
	assert_eq(refused, [])


func test_mistakes_are_named():
	walled()
	expect_warning("describes no link")
	expect_warning("holds a soldier for a crossing that no script has heard of")
	expect_warning("`capacity` out of range")
	level.marker(Vector2.ZERO).add_child(SquadAILink.new())
	described_link(Vector2.ZERO, {scripted_crossing = true, capacity = 0})
	sent()
	await seconds(5)
