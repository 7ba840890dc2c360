# physics: jolt, 2d
extends SquadAIStory

var crowd: SquadAICrowd
var multimesh := MultiMesh.new()


func before_each():
	super()
	var instance: Node = level.make("MultiMeshInstance")
	instance.multimesh = multimesh
	crowd = SquadAICrowd.new()
	instance.add_child(crowd)
	level.add(instance, Vector2(3, 4), NORTH)


func figure(at: Vector2, rank: Node = Private.new(), direction := EAST) -> Node:
	var stand_in := level.marker(at, direction)
	crowd.place_soldier(rank, stand_in.global_transform)
	stand_in.free()
	if not rank.is_inside_tree():
		level.root.add_child(rank, true)
	return rank


func place_of(rank: Node) -> Vector2:
	return level.plan(crowd.get_soldier_transform(rank).origin)


func is_near(rank: Node, place: Vector2, reach := 1.0) -> Callable:
	return func(): return place_of(rank).distance_to(place) < reach


## An instance's place, and then its custom data, from what the renderer was given.
func drawn(index: int) -> Array:
	var size := 12 if is_flat() else 16
	var row := multimesh.buffer.slice(index * size, (index + 1) * size)
	return [Vector2(row[3], row[size - 5]) / level.metre()] + Array(row.slice(-4))


func test_a_squad_with_no_bodies_walks_round_a_wall_and_is_drawn_there():
	level.field(Vector2(40, 40), [Rect2(-1, -6, 2, 12)])
	var leader := figure(Vector2(-10, 0), SquadLeader.new())
	var man := figure(Vector2(-12, 0))
	man.superior = leader
	leader.order_goto(level.point(Vector2(10, 0)))
	await seconds(1)
	assert_near(drawn(0)[0], place_of(leader), 0.1)
	assert_eq(drawn(0).slice(1, 3), [float(leader.get_state()), float(Private.RANK_LEADER)])
	assert_near(drawn(0)[3], 4, 1)
	assert_eq(crowd.get_parent().global_position.length(), 0.0)
	await assert_throughout(func(): return not Rect2(-1, -6, 2, 12).has_point(place_of(man)), 6)
	await assert_eventually(is_near(man, Vector2(10, 0), 4), 5)
	assert_eq([multimesh.visible_instance_count, man.get_driven_body()], [2, man])


func test_figures_see_and_shoot_each_other_and_the_rank_stands_for_the_body():
	level.field()
	var red := figure(Vector2(-5, 0))
	var blue := figure(Vector2(5, 0), Private.new(), WEST)
	red.difficulty = Private.DIFFICULTY_NORMAL
	blue.faction = &"blue"
	blue.rules_of_engagement = Private.ENGAGEMENT_HOLD_FIRE
	var attacks := record(red, "attack_requested")
	var hits := record(blue, "hit_reported")
	await assert_eventually(filled(attacks), 5)
	blue.report_hit(red)
	blue.report_death()
	await frames(3)
	assert_eq([attacks[0], hits, drawn(1)[1]], [blue, [red], float(Private.STATE_DEAD)])
	assert_eq(crowd.get_soldiers_near(blue, 1), [])


func test_a_kit_soldier_shoots_a_figure():
	level.field()
	var script := GDScript.new()
	script.source_code = (
		"extends Private\nvar hits := []\n"
		+ "func take_damage(amount, attacker):\n\thits.append([amount, attacker])"
	)
	script.reload()
	var blue := figure(Vector2(5, 0), script.new(), WEST)
	blue.faction = &"blue"
	blue.rules_of_engagement = Private.ENGAGEMENT_HOLD_FIRE
	var scene := "res://addons/squad_ai/kit/%s/soldier.tscn" % ("2d" if is_flat() else "3d")
	var body: Node = level.add(load(scene).instantiate(), Vector2(-5, 0), EAST)
	body.agent.difficulty = Private.DIFFICULTY_NORMAL
	await assert_eventually(filled(blue.hits), 15)
	assert_eq(blue.hits[0], [body.weapon.shot_damage, body])


func test_a_point_and_a_line_find_who_is_there():
	level.field()
	var men := [0, 3, 6].map(func(x): return figure(Vector2(x, 0)))
	await frames(3)
	var chest := func(x, y):
		return level.point(Vector2(x, y)) + (Vector2.ZERO if is_flat() else Vector3.UP)
	assert_eq(crowd.get_soldiers_near(chest.call(4, 0), 2), [men[1], men[2]])
	assert_eq(crowd.get_soldiers_near(chest.call(3.2, 0), 0), [men[1]])
	assert_eq(crowd.get_soldier_along(chest.call(9, 0.2), chest.call(-9, 0.2)), men[2])
	assert_eq(
		crowd.get_soldier_along(chest.call(0, 0), chest.call(9, 0)), men[1], "past the shooter"
	)
	assert_eq(crowd.get_soldier_along(chest.call(9, 0.5), chest.call(-9, 0.5)), null)
	assert_eq(crowd.get_soldier_along(chest.call(9, 0), chest.call(7, 0)), null)
	if not is_flat():
		assert_eq(
			crowd.get_soldier_along(Vector3(9, 2, 0), Vector3(-9, 2, 0)), null, "over their heads"
		)
		assert_eq(crowd.get_soldier_along(Vector3(3, 9, 0), Vector3(3, 0, 0)), men[1], "from above")


func test_he_gets_a_body_and_loses_it_without_a_break_in_his_walk_or_in_being_seen():
	level.field(Vector2(80, 40))
	var man := figure(Vector2(-15, 0))
	man.rules_of_engagement = Private.ENGAGEMENT_HOLD_FIRE
	man.order_pace = Private.PACE_WALK
	man.order_goto(level.point(Vector2(0, 0)))
	var watcher := level.private(Vector2(5, 0), WEST)
	watcher.faction = &"blue"
	watcher.profile = profile({sight_range = 60})
	watcher.rules_of_engagement = Private.ENGAGEMENT_HOLD_FIRE
	var lost := record(watcher, "contact_lost")
	await assert_eventually(filled(record(watcher, "contact_gained")), 3)

	var left_at := place_of(man)
	man.body = level.add(level.character(), Vector2(30, 15))
	await frames(3)
	assert_lt(level.distance(man.body, left_at), 0.3)
	assert_eq(
		[multimesh.visible_instance_count, watcher.get_contacts()[0].target_body], [0, man.body]
	)
	await seconds(2)
	left_at = level.where(man.body)
	assert_gt(left_at.x, place_of(man).x + 2)
	man.body.free()
	await frames(3)
	assert_near(place_of(man), left_at, 0.3)
	assert_eq([multimesh.visible_instance_count, watcher.get_contacts()[0].target_body], [1, man])
	await assert_eventually(is_near(man, Vector2.ZERO), 10)
	assert_eq([lost, watcher.get_contacts().size()], [[], 1])


func test_a_save_puts_figures_back_and_so_can_the_game():
	level.field()
	var man := figure(Vector2(-10, 0))
	man.order_goto(level.point(Vector2(10, 0)))
	await seconds(1)
	var place := place_of(man)
	var save := level.director().save_state()
	figure(Vector2(0, 15), man)
	await frames(2)
	assert_near(place_of(man), Vector2(0, 15), 0.3)
	assert_eq(level.director().load_state(save), OK)
	assert_near(place_of(man), place, 0.001)
	await assert_eventually(is_near(man, Vector2(10, 0)), 6)


func test_an_armys_save_is_packed_and_loads_and_junk_is_refused():
	expect_error("is damaged")
	expect_error("is not a Squad AI save")
	level.field(Vector2(60, 60))
	var men := range(120).map(func(index): return figure(Vector2(index % 12, index / 12) * 2))
	await frames(3)
	men[7].report_death()
	await frames(3)
	var save := level.director().save_state()
	assert_lt(save.length(), 120 * 1000)
	men[7].revive()
	await frames(3)
	assert_eq(level.director().load_state(save.left(-40)), ERR_PARSE_ERROR)
	assert_eq(level.director().load_state("(a:[" + "1,".repeat(1000000)), ERR_PARSE_ERROR)
	assert_eq(level.director().load_state(save.replace("\n", "\r\n")), OK)
	assert_eq(men[7].get_state(), Private.STATE_DEAD)


func test_two_hundred_who_are_spawned_at_one_point_all_get_away():
	level.field(Vector2(140, 80))
	var men := range(200).map(func(_index): return figure(Vector2(-30, 0)))
	for man in men:
		man.order_goto(level.point(Vector2(40, 0)))
	var have_left := func():
		return not men.any(func(man): return is_near(man, Vector2(-30, 0), 5).call())
	await assert_eventually(have_left, 15)


func test_mistakes_and_frees_break_nothing():
	expect_warning("whose `rank` is not a rank")
	expect_warning("whose `transform` cannot be used")
	expect_warning("has nothing to draw with")
	level.field()
	var men := [0, 3, 6].map(func(x): return figure(Vector2(x, 0)))
	crowd.place_soldier(level.root, level.root.transform)
	crowd.place_soldier(men[0], level.point(Vector2.ZERO))
	await frames(3)
	men[0].free()
	level.root.remove_child(men[1])
	await frames(3)
	assert_eq(
		[multimesh.visible_instance_count, crowd.get_soldiers_near(men[2], 20)], [1, [men[2]]]
	)
	men[1].free()
	crowd.get_parent().multimesh = null
	await frames(3)
	crowd.free()
	await seconds(0.5)
	assert_has(men[2].explain(), "no body")
