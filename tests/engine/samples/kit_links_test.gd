# physics: both
extends SquadAIDoorways
## The kit's door, ladder and lift.

const START := Vector2(0, 8)
const GOAL := Vector2(0, -8)


func doors_at(places: Array) -> Array:
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, places)
	var doors := places.map(func(x): return kit("door", Vector2(x, 0)))
	bake_scene()
	return doors


func are_at(men: Array, place: Vector3) -> Callable:
	var is_there := func(man):
		var offset: Vector3 = level.body(man).global_position - place
		return offset.length() < 3.5 and absf(offset.y) < 0.2
	return func(): return men.all(is_there)


func there_and_back(men: Array, top: Vector3):
	for place in [top, Vector3(-6, 0, 8)]:
		men[0].order_goto(place)
		await assert_eventually(are_at(men, place), 60, "at %s" % place)


# physics: both, 2d
func test_a_door_opens_once_for_a_squad_and_closes_behind_the_last_man():
	var door = doors_at([0])[0]
	var opened := record(door, "opened")
	var closed := record(door, "closed")
	var men := level.squad(START, 4, NORTH)
	men[0].order_goto(level.point(GOAL))
	var is_clear := func(man): return absf(level.where(man).y) > 0.35
	await assert_throughout(func(): return door.is_open() or men.all(is_clear), 12)
	assert_true(all_near(men, GOAL, 3).call())
	assert_eq([opened.size(), closed.size()], [1, 1])


# physics: jolt, 2d
func test_a_door_that_the_bake_did_not_see_is_named():
	expect_warning('LateDoor/NavigationLink/Link" is a door with navigation mesh straight through')
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, [0, 10])
	kit("door", Vector2(10, 0))
	bake_scene()
	kit("door", Vector2.ZERO).name = "LateDoor"
	level.private(START)
	await seconds(3)


# physics: jolt, 2d
func test_a_locked_door_opens_only_for_those_with_a_key():
	var doors := doors_at([0, 10])
	doors[0].locked = true
	doors[0].key_factions = ["staff"]
	var opened := record(doors[0], "opened")
	var man := level.private(START)
	man.order_goto(level.point(GOAL))
	await assert_eventually(all_near([man], GOAL, 1), 20)
	assert_false(doors[0].open(&"intruders"))
	assert_eq(opened, [])
	level.body(man).free()
	var keyholder := level.private(START)
	keyholder.faction = &"staff"
	keyholder.order_goto(level.point(GOAL))
	await assert_eventually(all_near([keyholder], GOAL, 1), 8)
	assert_eq(opened.size(), 1)


# physics: jolt, 2d
func test_a_door_does_not_close_on_a_player():
	var door = doors_at([0])[0]
	assert_true(door.open(&"intruders", 1.0))
	await assert_eventually(door.is_open, 1)
	var player := level.intruder(Vector2.ZERO)
	await assert_throughout(door.is_open, 4)
	level.move(player, GOAL)
	await assert_eventually(filled(record(door, "closed")), 2)


func test_a_squad_goes_up_and_down_a_ladder():
	way_up("ladder", 4)
	await there_and_back(level.squad(START, 4, NORTH), Vector3(0, 4, -10))


func test_feet_keep_to_the_floor_at_both_ends_of_a_ladder():
	way_up("ladder", 3.6)
	var man := level.private(START, NORTH)
	for goal in [Vector3(0, 3.6, -10), Vector3(0, 0, 8)]:
		var heights := []
		var is_there := func():
			var feet: Vector3 = level.body(man).global_position
			if absf(feet.z + 2.55) > 0.1 and absf(feet.y - goal.y) < 1:
				heights.append(feet.y)
			return feet.distance_to(goal) < 1
		man.order_goto(goal)
		await assert_eventually(is_there, 15)
		assert_near(heights.min(), goal.y, 0.02)
		assert_near(heights.max(), goal.y, 0.02)


func test_men_follow_each_other_up_a_ladder_a_body_apart():
	var ladder = way_up("ladder", 8)
	var men := level.squad(START, 4, NORTH)
	men[0].order_goto(Vector3(0, 8, -10))
	var most := {on_it = 0}
	var are_up := func():
		var heights: Array = men.map(func(man): return level.body(man).position.y)
		heights = heights.filter(func(height): return height > 0.3 and height < 7.7)
		heights.sort()
		most.on_it = maxi(most.on_it, heights.size())
		for index in range(1, heights.size()):
			assert_gt(heights[index] - heights[index - 1], 1.8)
		return are_at(men, Vector3(0, 8, -10)).call()
	await assert_eventually(are_up, 20)
	assert_eq(most.on_it, ladder.link.capacity)


func test_a_dog_goes_round_by_the_ramp_and_his_squad_still_climbs():
	level.ground(Rect2(-FIELD / 2, FIELD))
	level.block(Rect2(3, -20, 19, 40), 0, 3)
	level.ramp(Rect2(-7, 12, 10, 3), 3)
	var ladder = kit("ladder", Vector2(3, 0), EAST)
	ladder.height = 3
	bake_scene()
	var climbs := record(ladder.link, "crossing_started")
	var men := level.squad(Vector2(-4, -2), 1)
	var dog := level.private(Vector2(-2, 0), EAST, men[0])
	dog.profile = SquadAIProfile.preset("dog")
	dog.order_goto(Vector3(10, 3, 0))
	await seconds(3)
	men[0].order_goto(Vector3(10, 3, 0))
	await assert_eventually(are_at(men + [dog], Vector3(10, 3, 0)), 25)
	assert_eq(climbs.map(func(it): return it[0]), men)


func test_a_dog_that_finds_a_door_locked_saves_his_squad_the_walk_to_it():
	var door = doors_at([0, 14])[0]
	door.locked = true
	var refusals := record(door.link, "crossing_refused")
	var men := level.squad(START, 1, NORTH)
	var dog := level.private(START + NORTH * 3, NORTH, men[0])
	dog.profile = SquadAIProfile.preset("dog")
	dog.order_goto(level.point(GOAL))
	await seconds(4)
	men[0].order_goto(level.point(GOAL))
	await assert_eventually(all_near(men + [dog], GOAL, 4), 30)
	assert_eq(refusals, [dog])


func test_gliding_men_climb_a_tall_turned_ladder():
	way_up("ladder", 7, true)
	var men := level.squad(Vector2(-5, 0), 2)
	for man in men:
		man.movement = Private.MOVEMENT_GLIDE
	await there_and_back(men, Vector3(10, 7, 0))


func test_a_squad_rides_a_lift_together():
	var arrivals := record(way_up("lift", 4), "arrived")
	await there_and_back(level.squad(START, 4, NORTH), Vector3(0, 4, -10))
	assert_eq(arrivals, [true, false])


func test_a_turned_lift_comes_back_for_those_who_did_not_fit():
	var arrivals := record(way_up("lift", 6, true), "arrived")
	await there_and_back(level.squad(Vector2(-6, 0), 6), Vector3(10, 6, 0))
	assert_gt(arrivals.size(), 4)


func test_a_ride_and_a_climb_go_on_from_a_save():
	var lift = way_up("lift", 6)
	kit("ladder", Vector2(14, -3)).height = 6
	var men := level.squad(START, 2, NORTH)
	var climber := level.private(Vector2(14, 16))
	var top := Vector3(0, 6, -10)
	men[0].order_goto(top)
	climber.order_goto(Vector3(14, 6, -10))
	level.director()
	await assert_eventually(func(): return lift.get_car_height() > 1.5, 15)
	for man in men:
		assert_lt(level.distance(man, lift.get_node("Car")), 1.0, "he is in the car")
		assert_near(level.clearance(man), 0.0, 0.1, "he stands on its floor")
	assert_near(level.body(climber).global_position.y, 3.0, 2.9)
	var save: String = level.director().save_state()
	for attempt in 2:
		await assert_eventually(are_at(men, top), 15)
		await assert_eventually(are_at([climber], Vector3(14, 6, -10)), 10)
		level.director().load_state(save)
		await frames(5)
		assert_near(lift.get_car_height(), 1.6, 0.3)
