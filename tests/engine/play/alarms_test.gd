# physics: jolt, 2d
extends "play.gd"
## What alarms a squad and what does not: hits from its own side, and a man with no radio.


## A leader under a commander, and a sentry with no radio. Gives them and the missing-man reports.
func with_a_mute_sentry(post: Vector2, earshot: float, walls := []) -> Array:
	start_over()
	level.field(Vector2(44, 20), walls)
	var commander := level.headquarters()
	commander.profile = profile({"earshot": earshot, "roll_call_interval": 3})
	var leader: SquadLeader = level.squad(Vector2.ZERO, 1, EAST, commander)[0]
	var sentry := level.private(post, NORTH, leader)
	sentry.stay_at_post = true
	sentry.radio_enabled = false
	var sent := record(leader, "message_sent")
	var is_missed := func(): return not of_kind(sent, SquadAIMessage.KIND_MEMBER_MISSING).is_empty()
	return [leader, sentry, is_missed]


func test_a_hit_from_a_neutral_or_a_friend_alarms_him_but_makes_no_enemy():
	for faction in [&"farmers", &"guards"]:
		for place in [Vector2(-9, 2), Vector2(3, -12), Vector2(5, 0)]:
			start_over()
			level.field()
			level.director().set_hostile(&"guards", &"farmers", false)
			var men := level.squad(Vector2.ZERO, 2)
			if place.x > 0:
				men[0].profile = riflemen()
			var culprit := level.intruder(place)
			culprit.faction = faction
			var blows := record(men, "attack_requested")
			var story := "%s at %s" % [faction, place]
			await assert_throughout(all_in(men, Private.STATE_PATROL), 0.5, story)
			men[1].report_hit(level.body(culprit))
			var turned := func():
				return level.facing(men[1]).dot(level.where(men[1]).direction_to(place)) > 0.9
			await assert_eventually(turned, 1.5, story)
			await assert_eventually(func(): return men[0].get_awareness() > 0.5, 2, story)
			assert_gt(men[1].get_awareness(), 0.7, story)
			await assert_throughout(blows.is_empty, 4, story)


func test_a_stray_shot_from_a_squadmate_is_got_over():
	level.field()
	var men := level.squad(Vector2.ZERO, 3)
	await seconds(0.5)
	men[1].report_hit(level.body(men[2]))
	await assert_eventually(func(): return men[1].get_state() != Private.STATE_PATROL, 1)
	await assert_eventually(all_in(men, Private.STATE_PATROL), 45)


func test_a_stray_shot_from_a_friend_does_not_turn_him_from_his_enemy():
	level.field()
	var guard := level.private(Vector2.ZERO)
	guard.profile = riflemen({"uses_cover": false})
	var friend := level.intruder(Vector2(-8, 0))
	friend.faction = &"guards"
	level.intruder(Vector2(10, 0))
	var shots := record(guard, "attack_requested")
	await assert_eventually(filled(shots), 3)
	for hit in 4:
		guard.report_hit(level.body(friend))
		await assert_throughout(func(): return level.facing(guard).x > 0.8, 1)
	assert_gt(shots.size(), 5)


func test_a_man_with_no_radio_is_not_missed_in_earshot_or_in_plain_sight():
	var screen := [Rect2(4, -4, 0.5, 8)]
	for case in [[Vector2(-6, 0), 40, []], [Vector2(15, 0), 20, screen], [Vector2(14, 2), 5, []]]:
		var cast := with_a_mute_sentry(case[0], case[1], case[2])
		await assert_throughout(func(): return not cast[2].call(), 12, str(case))
		assert_eq(cast[0].get_awareness(), 0.0, str(case))


func test_he_is_missed_when_he_can_be_neither_seen_nor_heard():
	for case in [[Vector2(-12, 0), []], [Vector2(12, 0), [Rect2(4, -4, 0.5, 8)]]]:
		var cast := with_a_mute_sentry(case[0], 5, case[1])
		await assert_eventually(cast[2], 8, str(case))


func test_he_is_missed_once_he_has_been_taken_out():
	for method in ["report_death", "knock_out"]:
		var cast := with_a_mute_sentry(Vector2(-10, 0), 40, [Rect2(-5, -4, 0.5, 8)])
		await assert_throughout(func(): return not cast[2].call(), 7, method)
		cast[1].call(method)
		await assert_eventually(cast[2], 10, method)


func test_a_dog_keeps_up_with_a_patrol_and_raises_no_alarm():
	level.field(Vector2(30, 30), [Rect2(-5, -5, 10, 10)])
	var men := level.squad(Vector2(-8, -8), 3, EAST, level.headquarters())
	men[0].patrol_route = level.route(SquadAITestLevel.corners(Rect2(-8, -8, 16, 16)))
	men[2].radio_enabled = false
	await assert_throughout(all_in(men, Private.STATE_PATROL), 35)
	assert_lt(level.distance(men[2], men[0]), 5)
	assert_gt(level.distance(men[2], Vector2(-8, -8)), 5)
