# timeout: 300
extends "sample.gd"

const OPEN_GROUND = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(9, 0, 0))


func before_each():
	await open("keypad")


func kill_raiders():
	for raider in sample.roster.in_the_field():
		raider.get_driven_body().take_damage(INF)


func test_unopposed_raiders_open_the_door_and_r_restarts():
	var door = sample.get_node("Vault/Door/Left")
	var shut = door.position.x
	await assert_eventually(is_over, 120)
	assert_false(sample.won)
	await seconds(2)
	assert_lt(door.position.x, shut - 1.5)
	await press(KEY_R)
	assert_false(is_over())
	assert_eq(sample.wave, 0)


func test_the_demo_fights_to_an_outcome():
	var fallen = []
	sample.roster.unit_died.connect(fallen.append)
	sample.get_node("ScriptedDefender").take_over()
	await assert_eventually(is_over, 390)
	assert_gt(fallen.size(), 5)


func test_beating_every_wave_wins():
	for wave in 3:
		assert_false(is_over())
		await assert_eventually(func(): return sample.wave == wave + 1, 13)
		await seconds(1)
		kill_raiders()
	await assert_eventually(is_over, 1)
	assert_true(sample.won)


func test_building_takes_energy_and_room():
	var workshop = sample.workshop
	assert_ne(workshop.build(Workshop.Kind.TURRET, OPEN_GROUND), null)
	await frames(2)
	assert_has(workshop.objection_to(Workshop.Kind.FIELD, OPEN_GROUND), "in the way")
	var beside = OPEN_GROUND.translated(Vector3(-2, 0, 0))
	assert_ne(workshop.build(Workshop.Kind.FIELD, beside), null)
	assert_eq(workshop.build(Workshop.Kind.TURRET, beside.translated(Vector3(-2, 0, 0))), null)
	assert_near(workshop.energy, 25.0, 0.5)


func test_raiders_shoot_their_way_through_force_fields():
	sample.defender.agent.enabled = false
	for gap in [-10.2, 0, 10.2]:
		sample.workshop.build(Workshop.Kind.FIELD, OPEN_GROUND.translated(Vector3(-5, 0, gap)))
	assert_eq(sample.workshop.get_child_count(), 3)
	sample.send_wave()
	await assert_eventually(func(): return sample.objective.get_progress() > 0, 90)
	assert_lt(sample.workshop.get_child_count(), 3)


func test_a_turret_and_the_raiders_trade_fire():
	sample.defender.agent.enabled = false
	# The first wave comes along the north side.
	var site = OPEN_GROUND.translated(Vector3(-3, 0, -6))
	var turret = sample.workshop.build(Workshop.Kind.TURRET, site)
	var hits = []
	turret.health.damaged.connect(hits.append.unbind(1))
	sample.send_wave()
	var is_hurt = func(raider): return raider.get_driven_body().health.get_fraction() < 1
	await assert_eventually(
		func(): return sample.roster.in_the_field().any(is_hurt) and hits.size() > 0, 40
	)


func test_a_fallen_defender_is_relieved():
	var first = sample.defender
	first.take_damage(INF)
	await seconds(sample.RESPAWN_SECONDS + 0.5)
	assert_ne(sample.defender, first)
	assert_true(sample.workshop.defender.is_alive())
