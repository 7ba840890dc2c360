# physics: jolt, 2d
extends SquadAIStory


func kit_player(at: Vector2) -> Node:
	var player := level.kit("player", at, WEST)
	player.reads_input = false
	return player


func ranks_in(scene: Node) -> Array:
	return scene.find_children("*", "", true, false).filter(SquadAIAgent.is_rank)


func test_every_trooper_scene_gives_all_its_men_the_preset():
	level.field(Vector2(80, 80))
	var men := []
	for scene in ["trooper", "trooper_squad", "trooper_platoon"]:
		men += ranks_in(level.kit(scene, Vector2(men.size() * 4 - 20, 0)))
	await frames(3)
	assert_gt(men.size(), 10)
	for man in men:
		assert_eq(man.get_effective_profile().to_ron(), SquadAIProfile.preset("trooper").to_ron())


func test_a_trooper_warns_misses_at_first_then_hits_and_reloads():
	level.field()
	var body := level.kit("trooper", Vector2.ZERO)
	var man: Node = body.get_node("Private")
	var player := kit_player(Vector2(12, 0))
	player.health.max_health = 1e6
	var warnings := record(man, "attack_imminent")
	var shots := record(man, "attack_requested")
	var calls := record(man, "called_out")
	await assert_eventually(filled(warnings), 3)
	assert_eq([warnings, shots], [[player], []])
	await assert_eventually(filled(shots, 3), 2)
	assert_gt(man.get_aim_error(), 1.5)
	assert_eq([player.health.get_fraction(), man.get_rounds_left()], [1.0, 21])
	await assert_eventually(man.is_weapon_reloading, 15)
	assert_lt(player.health.get_fraction(), 1.0)
	assert_true(body.figure.reloading)
	assert_eq(calls[-1][0], Private.CALLOUT_RELOADING)
	assert_has(man.explain(), "reloading")


func test_a_player_who_stays_down_is_fired_at_and_then_blown_out_of_his_cover():
	level.low_wall(Rect2(16.4, -3, 0.6, 6))
	level.field(Vector2(70, 50))
	var men := ranks_in(level.kit("trooper_squad", Vector2.ZERO))
	men[0].zone_area = level.zone(Rect2(-10, -12, 17, 24))
	var player := kit_player(Vector2(18, 0))
	player.health.max_health = 1000
	var covering := record(men, "suppress_requested")
	var grenades := record(men, "grenade_requested")
	await frames(2)
	level.director().report_sighting(player, player.global_position)
	await assert_eventually(all_in(men, Private.STATE_ATTACK), 10)
	player.gait = 0
	await assert_eventually(filled(grenades), 10)
	assert_gt(covering.size(), 2)
	assert_near(level.plan(covering[0]), Vector2(18, 0), 0.5)
	assert_near(level.plan(grenades[0][0]), Vector2(18, 0), 0.5)
	var health: float = player.health.get_fraction()
	await assert_throughout(func(): return player.health.get_fraction() == health, 2)
	await assert_eventually(func(): return player.health.get_fraction() < health - 0.12, 3)
	assert_eq(men.reduce(func(sum, man): return sum + man.get_grenades_left(), 0), 7)


func test_soldiers_run_from_a_kit_grenade_whoever_threw_it_and_a_wall_stops_its_blast():
	level.field(Vector2(40, 40), [Rect2(2, -6, 0.5, 12)])
	level.director()
	var man: Node = level.kit("soldier", Vector2(-1, 0)).get_node("Private")
	var dummies := [level.kit("body", Vector2(0, 2)), level.kit("body", Vector2(3.2, 0))]
	var calls := record(man, "called_out")
	await frames(5)
	var grenade := level.kit("grenade", Vector2(-8, 3))
	var lift: Variant = Vector2.ZERO if is_flat() else Vector3.UP
	grenade.throw(null, grenade.global_position + lift, level.point(Vector2.ZERO), 1.0)
	await assert_eventually(filled(record(grenade, "exploded")), 3.5)
	assert_eq(calls[0][0], Private.CALLOUT_DANGER)
	assert_eq(level.body(man).health.get_fraction(), 1.0)
	assert_eq(dummies.map(func(it): return it.is_alive()), [false, true])
	assert_eq(dummies[1].health.get_fraction(), 1.0)


func test_a_miss_by_the_kits_player_sends_a_guard_to_cover():
	level.low_wall(Rect2(3, 1.5, 0.6, 3))
	level.field(Vector2(110, 40))
	var man: Node = level.kit("trooper", Vector2.ZERO).get_node("Private")
	var player := kit_player(Vector2(45, 0))
	player.weapon.spread_degrees = 0.0
	player.weapon.aim_error_degrees = 0.0
	await frames(5)
	player.weapon.suppress(player.weapon.global_position.lerp(level.point(Vector2(-5, 1)), 1.0))
	await assert_eventually(man.is_in_cover, 3)
	assert_eq(man.get_contacts()[0].source, SquadAIContact.SOURCE_FIRE)
	assert_has(man.explain(), "came under fire")


func test_a_fire_is_walked_round_also_after_a_load():
	level.field(Vector2(60, 30))
	var man := level.private(Vector2(-15, 0))
	level.director().report_danger(level.point(Vector2.ZERO), 4.0, 60.0)
	await frames(2)
	var saved := level.director().save_state()
	await seconds(61)
	assert_eq(level.director().load_state(saved), OK)
	man.order_goto(level.point(Vector2(15, 0)))
	assert_false(await treads_on(Rect2(-3, -3, 6, 6), man, Vector2(15, 0)))


func test_a_mistaken_danger_is_named_and_ignored():
	level.field()
	var man := level.private(Vector2.ZERO)
	await frames(2)
	expect_warning("report_danger", 3)
	level.director().report_danger("here", 3.0, 5.0)
	level.director().report_danger(level.point(Vector2.ZERO), NAN, 5.0)
	level.director().report_danger(level.point(Vector2.ZERO), 3.0, -1.0)
	await assert_throughout(all_near([man], Vector2.ZERO, 0.2), 1)
