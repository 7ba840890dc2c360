# physics: jolt, 2d
extends SquadAIStory


func test_standing_orders_are_inherited_unless_a_man_has_his_own():
	level.field(Vector2(80, 60))
	var hq := level.headquarters()
	hq.difficulty = Private.DIFFICULTY_NORMAL
	hq.rules_of_engagement = Private.ENGAGEMENT_HOLD_FIRE
	hq.squad_formation = Private.FORMATION_LINE
	hq.order_pace = Private.PACE_SNEAK
	hq.order_stance = Private.STANCE_CROUCHED
	var men := level.squad(Vector2.ZERO, 3, EAST, hq)
	hq.order_goto(level.point(Vector2(30, 0)))
	level.intruder(Vector2(20, 8))
	var shots := record(men, "attack_requested")
	await seconds(10)
	assert_eq(shots, [])
	for man in men:
		assert_true(man.is_crouching())
		assert_near(level.where(man).x, 10.0, 1.5)
	men[2].rules_of_engagement = Private.ENGAGEMENT_FREE
	await assert_eventually(filled(shots), 3)
	assert_eq(men.map(func(man): return man.get_state() == man.STATE_ATTACK), [false, false, true])


func test_a_squad_keeps_to_a_zone_that_moves_or_is_freed():
	level.field(Vector2(80, 40))
	var men := level.squad(Vector2.ZERO, 3)
	var zone := level.zone(Rect2(-6, -6, 12, 12))
	men[0].zone_area = zone
	level.intruder(Vector2(12, 0))
	await assert_eventually(any_in(men, Private.STATE_ATTACK), 3)
	await assert_throughout(func(): return men.all(func(man): return level.where(man).x < 6.2), 8)
	level.move(zone, Vector2(-10, 0))
	await assert_eventually(func(): return men.all(func(man): return level.where(man).x < -4), 4)
	zone.free()
	await assert_eventually(func(): return men.any(func(man): return level.where(man).x > 9), 8)


func test_forbidden_ground_is_walked_round_while_it_is_forbidden():
	level.field()
	var ground := Rect2(-4, -6, 8, 12)
	var forbidden := SquadAIForbiddenArea.new()
	level.zone(ground).add_child(forbidden)
	var man := level.private(Vector2(-10, 0))
	var side := 1
	for case in [
		[[], true, false], [["raiders"], true, true], [["guards"], true, false], [[], false, true]
	]:
		forbidden.factions = case[0]
		forbidden.enabled = case[1]
		man.order_goto(level.point(Vector2(10 * side, 0)))
		assert_eq(await treads_on(ground, man, Vector2(10 * side, 0)), case[2], str(case))
		side = -side


func test_signals_tell_of_waypoints_and_of_orders_that_fall_short():
	level.field()
	var walker := level.private(Vector2(0, -10))
	walker.patrol_route = level.route([Vector2(4, -10), Vector2(4, -6)])
	var stops := record(walker, "waypoint_reached")
	var men := [level.private(Vector2.ZERO), level.private(Vector2(0, 10))]
	var failures := record(men, "order_failed")
	var completions := record(men[0], "order_completed")
	var followed := level.marker(Vector2(8, 10))
	men[0].order_goto(level.point(Vector2(40, 0)))
	men[1].order_follow(followed)
	await seconds(1)
	followed.free()
	await assert_eventually(filled(completions), 8)
	assert_eq(failures, [Private.ORDER_FAILURE_LOST, Private.ORDER_FAILURE_UNREACHABLE])
	await assert_eventually(filled(stops, 2), 5)
	assert_eq([stops[1][0], level.plan(stops[1][1])], [1, Vector2(4, -6)])


func test_directives_given_before_he_joins_and_those_in_a_save_both_hold():
	level.field(Vector2(60, 60))
	var near := level.intruder(Vector2(9, 2))
	var far := level.intruder(Vector2(16, -3))
	far.target_aim_height = 0.5
	var leader := SquadLeader.new()
	leader.difficulty = Private.DIFFICULTY_NORMAL
	leader.force_plan(Private.PLAN_HOLD)
	leader.focus_fire_on(far)
	level.enlist(leader, Vector2.ZERO)
	level.director().set_alert_level("guards", 0.5)
	assert_eq(level.director().get_alert_level("guards"), 0.5)
	var is_after := func(target):
		return func(): return leader.get_attack_target() == level.body(target)
	await assert_eventually(is_after.call(far), 6)
	assert_near(level.plan(leader.get_aim_position()), Vector2(16, -3), 0.1)
	assert_true(is_flat() or is_equal_approx(leader.get_aim_position().y, 0.5))
	leader.report_stun(2)
	await frames(3)
	var save := level.director().save_state()

	leader.focus_fire_on(null)
	leader.force_plan(Private.PLAN_ASSAULT)
	level.director().set_alert_level("guards", 0)
	near.target_priority = 10
	await assert_eventually(is_after.call(near), 5)
	assert_eq(level.director().load_state(save), OK)
	assert_eq(leader.get_state(), Private.STATE_STUNNED)
	assert_eq(level.director().get_alert_level("guards"), 0.5)
	await assert_eventually(is_after.call(far), 5)
	await assert_eventually(func(): return leader.get_plan() == Private.PLAN_HOLD, 2)


func test_each_mistake_names_its_fix_once():
	level.field()
	var men := level.squad(Vector2.ZERO, 2)
	men[1].zone_area = level.marker(Vector2.ZERO)
	men[0].zone_area = level.add(level.make("Area"), Vector2.ZERO)
	men[0].rules_of_engagement = 99
	men[0].squad_formation = Private.FORMATION_CUSTOM
	men[0].target_priority = -1
	level.root.add_child(SquadAIForbiddenArea.new())
	for attempt in 3:
		men[0].report_stun(NAN)
		men[0].force_plan(Private.PLAN_SWEEP)
		men[0].focus_fire_on(level.root)
		men[0].set_visibility_of(null, 0)
		men[0].report_perception("smell", "here", 1)
		level.director().set_alert_level("guards", -1)
		await seconds(0.3)
	for text in [
		"has a `zone_area` that is not an Area",
		"holds no soldier in or out",
		"has a `rules_of_engagement` that is none of its constants",
		"and no `formation_offsets`",
		"has `target_priority` out of range",
		"has no area",
		"ignored `report_stun`",
		"ignored `force_plan`",
		"ignored `focus_fire_on`",
		"ignored `set_visibility_of`",
		"ignored `report_perception`",
		"ignored `set_alert_level`",
	]:
		expect_warning(text)
	assert_true(all_in(men, Private.STATE_PATROL).call())


func test_each_kit_scene_has_the_preset_of_its_name():
	level.field()
	level.intruder(Vector2(-15, 15))
	for title in ["civilian", "companion", "marksman", "dog"]:
		var body := level.kit(title, Vector2.ZERO)
		assert_eq(body.agent.profile.to_ron(), SquadAIProfile.preset(title).to_ron(), title)
		assert_near(body.get_height(), body.agent.profile.height, 0.001)
		await frames(2)
		body.free()


func test_the_kits_companion_sneaks_with_the_player_and_fires_only_when_they_are_found():
	level.field(Vector2(80, 40))
	var friend: Node = level.kit("companion", Vector2(-33, 0)).agent
	var player := level.kit("player", Vector2(-30, 0))
	player.reads_input = false
	player.health.max_health = 1e9
	var guard := level.kit("soldier", Vector2(5, 0))
	guard.agent.difficulty = Private.DIFFICULTY_NORMAL
	var shots := record(friend, "attack_requested")
	player.direction = level.point(EAST).normalized()
	await until(func(): return level.where(player).x > -15, 10)
	player.gait = player.Gait.SNEAK
	await until(func(): return level.where(player).x > -6, 10)
	assert_true(friend.is_crouching())
	assert_near(level.where(player).x - level.where(friend).x, 3.0, 2.0)
	player.direction *= 0
	await seconds(5)
	assert_eq([shots, guard.agent.get_state()], [[], Private.STATE_PATROL])
	player.agent.make_noise(15)
	await assert_eventually(func(): return not guard.is_alive(), 25)
