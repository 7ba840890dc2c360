# physics: jolt, 2d
extends "recipe.gd"

const PAGE := "scripted-soldiers"


func rifleman(at: Vector2, superior: Node = null) -> Node:
	var body := level.kit("body", at)
	var rank: Node = Private.new() if superior else SquadLeader.new()
	rank.superior = superior
	rank.difficulty = Private.DIFFICULTY_NORMAL
	body.add_child(rank, true)
	return rank


## A condition that walks [param who] along [param stops], and holds at the last.
func strolling(who: Node, stops: Array, speed: float) -> Callable:
	return func():
		level.move(who, level.where(who).move_toward(stops[0], speed / 60))
		if level.distance(who, stops[0]) < 0.01 and stops.size() > 1:
			stops.pop_front()
		return level.distance(who, stops[-1]) < 0.01


func test_no_script_is_longer_than_thirty_lines():
	for block in 6:
		assert_lt(recipe(PAGE, block).source_code.strip_edges().count("\n"), 30, str(block))


func test_a_medic_leaves_the_fight_for_a_wounded_man_and_goes_back_to_it():
	level.field(Vector2(60, 60))
	var patient := rifleman(Vector2(0, 7))
	var medic := rifleman(Vector2(0, -7), patient)
	medic.add_child(recipe(PAGE, 0).new())
	level.intruder(Vector2(12, 0))
	await assert_eventually(all_in([patient, medic], Private.STATE_ATTACK), 5)
	var health: SquadAIHealth = level.body(patient).health
	health.take_damage(70)
	await assert_eventually(all_in([medic], Private.STATE_BEHAVIOR), 0.2)
	await assert_eventually(func(): return health.get_fraction() > 0.4, 8)
	assert_lt(level.distance(medic, patient), 2.0)
	await assert_eventually(all_in([medic], Private.STATE_ATTACK), 8)
	assert_eq(health.get_fraction(), 1.0)


func test_a_civilian_fetches_a_guard_who_comes_to_where_the_player_was():
	level.field(Vector2(80, 40), [Rect2(-15, -12, 1, 24)])
	var guard := level.private(Vector2(-28, 0), WEST)
	var clerk: Node = level.kit("civilian", Vector2.ZERO).get_node("Private")
	var player := level.intruder(Vector2(9, 0))
	await assert_eventually(all_in([clerk], Private.STATE_FLEE), 4)
	await until(strolling(player, [Vector2(35, 15)], 6.0), 6)
	await assert_eventually(all_in([guard], Private.STATE_ENGAGE), 12)
	assert_eq(guard.get_contacts()[0].witness, clerk)
	assert_has(guard.explain(), "Civilian saw Intruder")
	await assert_eventually(func(): return level.where(guard).x > 5, 20)


func test_a_sniper_keeps_his_roof_and_fires_no_two_shots_from_one_window():
	var roof := Rect2(-6, -7, 6, 14)
	var height := 0.0 if is_flat() else 4.0
	if not is_flat():
		level.block(roof, 0, height)
		level.ramp(Rect2(-18, -2, 12, 4), height)
	level.field(Vector2(80, 60))
	var sniper: Node = level.kit("marksman", Vector2(-1.2, 0)).get_node("Private")
	sniper.zone_area = level.zone(roof)
	var placed := [level.body(sniper), sniper.zone_area]
	for z in [-5, 0, 5]:
		placed.append(level.marker(Vector2(-1.2, z)))
		placed[-1].add_to_group("windows")
	for node in placed:
		node.position.y += height
	sniper.add_child(recipe(PAGE, 1).new())
	var player := level.kit("body", Vector2(30, 0))
	player.add_child(SquadAITarget.new())
	player.health.max_health = 1e9
	var shots := []
	sniper.attack_requested.connect(func(_target): shots.append(level.where(sniper)))
	var strolls := strolling(player, [Vector2(25, 12), Vector2(25, -12), Vector2(-30, -25)], 1.5)
	var keeps_roof := func():
		strolls.call()
		return roof.has_point(level.where(sniper))
	await assert_throughout(keeps_roof, 70)
	assert_gt(shots.size(), 5)
	for index in range(1, shots.size()):
		assert_gt(shots[index].distance_to(shots[index - 1]), 4.0, "shot %d" % index)


func test_a_dog_follows_a_scent_round_two_walls_and_bites():
	level.field(Vector2(60, 60), [Rect2(-8, -20, 1, 26), Rect2(4, -6, 1, 26)])
	var dog: Node = level.kit("dog", Vector2(-25, -25), WEST).get_node("Private")
	var player := level.kit("body", Vector2(-14, 0))
	var target := SquadAITarget.new()
	target.visibility = 0.0
	player.add_child(target)
	var nose: Timer = recipe(PAGE, 2).new()
	nose.dog = dog
	nose.quarry = player
	nose.reach *= level.metre()
	add_child(nose)
	var way := [Vector2(-11, 10), Vector2(-2, 9), Vector2(-1, -10), Vector2(15, -9), Vector2(16, 9)]
	await until(strolling(player, way, 4.0), 30)
	assert_eq(dog.get_contacts(), [])
	dog.patrol_route = level.route([Vector2(-14, -2)])
	await assert_eventually(func(): return "sensed something by smell" in dog.explain(), 15)
	assert_eq(dog.get_contacts()[0].sense, &"smell")
	await assert_eventually(func(): return not player.is_alive(), 30)


func test_a_disguise_fools_a_private_and_not_an_officer():
	level.field(Vector2(80, 80))
	var guards := [level.private(Vector2.ZERO), level.squad(Vector2(0, 35), 1)[0]]
	var player := level.intruder(Vector2(9, -4))
	var tailor: Node = recipe(PAGE, 3).new()
	add_child(tailor)
	tailor.set_disguised(level.body(player), guards, true)
	await until(strolling(player, [Vector2(3, 0), Vector2(9, 33)], 3.0), 20)
	await assert_eventually(all_in([guards[1]], Private.STATE_ATTACK), 3)
	assert_eq(guards[0].get_contacts(), [])
	level.move(player, Vector2(6, -1))
	tailor.set_disguised(level.body(player), guards, false)
	await assert_eventually(all_in([guards[0]], Private.STATE_ATTACK), 2)


func test_a_defence_falls_back_through_three_zones_before_an_advancing_player():
	var lines := [Rect2(8, -8, 8, 16), Rect2(-8, -8, 8, 16), Rect2(-24, -8, 8, 16)]
	for line in lines:
		level.low_wall(Rect2(line.end.x - 2, -3, 0.6, 6))
	level.field(Vector2(80, 40))
	var men := level.squad(Vector2(12, 0), 4)
	men[0].difficulty = Private.DIFFICULTY_NORMAL
	var defence: Node = recipe(PAGE, 4).new()
	defence.leader = men[0]
	defence.lines.assign(lines.map(level.zone))
	add_child(defence)
	var player := level.intruder(Vector2(38, 5))
	var shots := record(men, "attack_requested")
	for line in lines:
		var are_in := func():
			return men.all(func(man): return line.grow(0.3).has_point(level.where(man)))
		await assert_eventually(are_in, 10)
		shots.clear()
		var advances := strolling(player, [Vector2(line.end.x + 9, 5)], 2.5)
		var hold_the_line := func():
			advances.call()
			return are_in.call()
		await assert_throughout(hold_the_line, 10)
		assert_gt(shots.size(), 5)
		men.pop_back().report_death()


func test_a_pincer_closes_from_both_sides_while_the_leader_fires():
	level.field(Vector2(70, 70))
	var men := level.squad(Vector2.ZERO, 3)
	men[0].difficulty = Private.DIFFICULTY_NORMAL
	var pincer: SquadAIBehavior = recipe(PAGE, 5).new()
	pincer.name = "Pincer"
	pincer.width *= level.metre()
	men[0].add_child(pincer)
	level.intruder(Vector2(18, 0))
	var shots := record(men[0], "attack_requested")
	var is_closed := func():
		var sides := [level.where(men[1]), level.where(men[2])]
		return sides.all(func(at): return at.x > 15) and sides[0].y * sides[1].y < -60
	await assert_eventually(is_closed, 10)
	assert_eq(men[1].get_plan(), Private.PLAN_CUSTOM)
	assert_has(men[0].explain(), "Pincer")
	assert_lt(level.where(men[0]).x, 8)
	assert_gt(shots.size(), 2)
