# physics: both, 2d
extends SquadAIDecks
## Soldiers on decks and lifts, and in a level whose origin shifts.

const MODES := [Private.MOVEMENT_SLIDE, Private.MOVEMENT_GLIDE, Private.MOVEMENT_EXTERNAL]
const CABIN := Rect2(-3, -3, 6, 6)
const ROUND := [Vector2(-8, 0), Vector2(8, 0)]

var server: Object = NavigationServer2D if is_flat() else NavigationServer3D


func test_sentries_keep_their_posts_on_a_deck_that_sails_turns_and_climbs():
	await ride(false, false)


func test_a_deck_whose_body_carries_characters_does_not_carry_them_twice():
	await ride(true, false)


func test_nor_does_one_whose_children_they_are():
	await ride(true, true)


func test_patrols_go_round_a_cabin_on_a_deck_at_speed():
	await patrol(Vector2(12, -9), 0.05)


func test_they_do_so_on_a_map_that_syncs_late():
	server.map_set_use_async_iterations(level.region.get_navigation_map(), true)
	server.region_set_use_async_iterations(level.region.get_rid(), true)
	await patrol(Vector2(-25, 5), 0)


func test_a_lost_enemy_is_sought_where_he_was_on_the_deck():
	level.field(Vector2(40, 16))
	launch()
	var man := level.private(Vector2(-15, 0), WEST)
	await seconds(0.5)
	velocity = Vector2(0, 6)
	level.director().report_sighting(null, spot(Vector2(14, 4)), man)
	await assert_eventually(is_at(man, Vector2(14, 4), 2), 20, "he gets there")
	await assert_eventually(is_at(man, Vector2(-15, 0), 0.6), 90, "he goes back to his post")


func test_a_squad_goes_through_a_door_on_a_deck():
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, [6])
	var door := kit("door", Vector2(6, 0))
	bake_scene()
	launch()
	var crossings := record(door.link, "crossing_ended")
	var squad := level.squad(Vector2(-4, 9), 3)
	await seconds(0.5)
	velocity = Vector2(5, 2)
	spin = 0.05
	squad[0].order_goto(spot(Vector2(0, -10)))
	await assert_eventually(func(): return squad.all(func(man): return aboard(man).y < -6), 40)
	assert_eq(crossings.map(func(crossing): return crossing[1]), [true, true, true])


func test_a_squad_that_has_gathered_stands_still_on_a_turning_deck():
	level.field(Vector2(24, 24))
	launch()
	var squad := level.squad(Vector2(-6, 0), 4)
	await seconds(0.5)
	spin = 0.2
	squad[0].order_goto(spot(Vector2(5, 3)))
	await seconds(10)
	var places := squad.map(aboard)
	await seconds(10)
	assert_near(places[0], Vector2(5, 3), 0.3)
	for index in 4:
		assert_near(aboard(squad[index]), places[index], 0.1)


func test_a_route_stays_on_the_deck_when_its_soldier_is_edited():
	level.field(Vector2(24, 12))
	launch()
	var man := level.private(ROUND[0])
	man.patrol_route = level.route(ROUND)
	await seconds(0.5)
	velocity = Vector2(0, 8)
	await seconds(4)
	man.callsign = "Bosun"
	await assert_eventually(is_at(man, ROUND[1], 0.6), 20)
	await assert_eventually(is_at(man, ROUND[0], 0.6), 20)


func test_the_dead_are_carried_and_the_disabled_are_left_to_the_game():
	level.field(Vector2(24, 24))
	launch()
	var dead := level.private(Vector2(-5, 0))
	var disabled := level.private(Vector2(5, 0))
	await seconds(0.5)
	spirit_away([dead])
	disabled.enabled = false
	await frames(2)
	velocity = Vector2(0, 2)
	await seconds(3)
	assert_near(aboard(dead), Vector2(-5, 0), 0.1)
	assert_near(level.where(disabled), Vector2(5, 0), 0.1)


func test_a_lift_that_is_switched_off_for_its_trip_takes_its_rider_and_nobody_else():
	level.ground(Rect2(-20, -20, 60, 40))
	level.patch(Rect2(-20, -6, 18, 12))
	var ferry := level.patch(Rect2(-2, -2, 4, 4))
	level.patch(Rect2(14, -6, 10, 12))
	var rider := level.private(Vector2(-8, 0))
	var bystander := level.private(Vector2(-2.6, 1.5))
	rider.order_goto(level.point(Vector2.ZERO))
	await assert_eventually(all_near([rider], Vector2.ZERO, 0.2), 10)
	ferry.enabled = false
	await frames(5)
	for frame in 241:
		ferry.position = level.point(Vector2(frame * 0.05, 0))
		await frames(1)
	ferry.enabled = true
	assert_near(level.where(rider), Vector2(12, 0), 0.4)
	assert_near(level.where(bystander), Vector2(-2.6, 1.5), 0.1)
	await seconds(0.5)
	rider.order_goto(level.point(Vector2(20, 3)))
	await assert_eventually(all_near([rider], Vector2(20, 3), 0.5), 10)


func test_nobody_walks_off_the_quay_after_a_ferry_that_has_left():
	level.ground(Rect2(-40, -20, 80, 40))
	level.patch(Rect2(-30, -2, 28, 4))
	var ferry := level.patch(Rect2(-2, -2, 4, 4))
	level.patch(Rect2(2, -2, 10, 4))
	var men := [level.private(Vector2(-25, 1)), level.private(Vector2(-7, -1))]
	for man in men:
		man.order_goto(level.point(Vector2(10, level.where(man).y)))
	await seconds(0.5)
	for frame in 60:
		ferry.position = level.point(Vector2(0, frame * 0.2))
		await frames(1)
	await assert_throughout(func(): return men.all(func(man): return level.where(man).x < -1.7), 15)
	assert_gt(level.where(men[0]).x, -5)


func test_a_region_that_is_marked_takes_nobody_with_it():
	level.ground(Rect2(-20, -20, 40, 40))
	var patch := level.patch(Rect2(-6, -6, 12, 12))
	patch.set_meta("carries_soldiers", false)
	var man := level.private(Vector2(3, 0))
	await seconds(0.5)
	patch.position = level.point(Vector2(8, 0))
	await assert_throughout(all_near([man], Vector2(3, 0), 0.05), 1)
	man.order_goto(level.point(Vector2(13, 0)))
	await assert_eventually(all_near([man], Vector2(13, 0), 0.5), 10)


func test_a_shift_of_the_origin_changes_nothing():
	var tracks := []
	for shifts in [false, true]:
		level.field(Vector2(40, 24), [CABIN, Rect2(10, -12, 1, 18)])
		launch()
		var squad := level.squad(ROUND[0], 3)
		squad[0].patrol_route = level.route(ROUND)
		var intruder := level.intruder(Vector2(16, -8))
		var sightings := record(squad, "contact_gained")
		tracks.append([])
		for second in 24:
			await seconds(1)
			tracks[-1].append(aboard(squad[0]))
			if shifts and second % 5 == 2:
				shift_origin([Vector2(-900, 400), Vector2(4, 0), Vector2(850, -300)][second % 3])
		assert_eq(sightings, [], "nobody sees %s through a wall" % intruder)
		get_tree().physics_frame.disconnect(_sail)
		level.root.free()
		await frames(3)
		level = new_level(self)
	for second in 24:
		assert_near(tracks[1][second], tracks[0][second], 0.7, "at %d s" % second)


func test_an_order_given_at_a_shift_of_the_origin_is_obeyed_on_a_map_that_syncs_late():
	server.map_set_use_async_iterations(level.region.get_navigation_map(), true)
	level.field(Vector2(40, 24), [CABIN])
	launch()
	var man := level.private(Vector2(-12, 0))
	man.order_goto(spot(Vector2(-12, 10)))
	await wait_for_a_path(man)
	man.order_hold()
	await seconds(1)
	shift_origin(Vector2(0, 7))
	man.order_goto(spot(Vector2(12, 0)))
	var arrives := func():
		assert_false(CABIN.has_point(aboard(man)))
		return is_at(man, Vector2(12, 0), 0.6).call()
	await assert_eventually(arrives, 16)


func test_a_save_is_loaded_onto_the_deck_wherever_that_has_got_to():
	level.field(Vector2(24, 12))
	launch()
	var sentry := level.private(Vector2(0, 4))
	var walker := level.private(ROUND[0])
	walker.patrol_route = level.route(ROUND)
	var director := level.director()
	await seconds(0.5)
	velocity = Vector2(7, 0)
	spin = 0.1
	await seconds(3)
	var saved := director.save_state()
	var was_at := aboard(walker)
	await seconds(5)
	assert_eq(director.load_state(saved), OK)
	assert_near(aboard(walker), was_at, 0.2)
	await assert_eventually(is_at(walker, ROUND[1], 0.6), 20)
	assert_near(aboard(sentry), Vector2(0, 4), 0.3)


func ride(is_animatable: bool, are_children: bool):
	level.field(Vector2(24, 12))
	launch(is_animatable)
	var men := []
	for mode in MODES:
		men.append(level.private(Vector2(men.size() * 5 - 6, 3)))
		men[-1].movement = mode
		if are_children:
			level.body(men[-1]).reparent(deck)
	await seconds(0.5)
	for leg in [[Vector2(3, -2), 0.0, 0.0], [Vector2.ZERO, 2.0, 0.0], [Vector2(-6, 0), -1.0, 0.2]]:
		velocity = leg[0]
		climb = leg[1]
		spin = leg[2]
		await seconds(5)
		for index in men.size():
			var man = men[index]
			assert_near(aboard(man), Vector2(index * 5 - 6, 3), 0.3, "mode %d" % man.movement)
			assert_near(height(man), 0.0, 0.15, "mode %d" % man.movement)
			assert_true(man.get_path_ahead().is_empty(), "he stands")
	var along := level.plan(spot(EAST) - spot(Vector2.ZERO))
	assert_near(level.facing(men[1]), along, 0.05, "he has turned with it")


func patrol(speed: Vector2, turning: float):
	level.field(Vector2(24, 12), [CABIN])
	launch()
	var men := []
	for mode in MODES.slice(0, 2):
		men.append(level.private(ROUND[men.size()]))
		men[-1].movement = mode
		men[-1].patrol_route = level.route(ROUND)
	await wait_for_a_path(men[0])
	await seconds(0.5)
	velocity = speed
	spin = turning
	var lengths := [0, 0]
	var sides := [0, 0]
	for frame in 2700:
		await frames(1)
		for index in 2:
			var at := aboard(men[index])
			if CABIN.has_point(at) or not Rect2(-12, -6, 24, 12).has_point(at):
				fail("at %s: %s" % [at, men[index].explain()])
				return
			if absf(at.x) > 7 and signf(at.x) != sides[index]:
				sides[index] = signf(at.x)
				lengths[index] += 1
	assert_gt(lengths.min(), 2)
