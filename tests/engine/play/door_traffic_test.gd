# physics: jolt, 2d
# timeout: 900
extends SquadAIDoorways
## Many men at the kit's doors, ladder and lift, going both ways, or stopping in the very doorway.

## Two bodies touch at this distance.
const SHOULDER_TO_SHOULDER := 2 * SquadAITestLevel.BODY_RADIUS
const ONE_WALL := [0]
const NARROW_HALL := [-1.5, 1.5]

var links := []
var men := []
## The least distance between two men, the longest that one has queued, and the longest that there
## has been a queue with nobody crossing.
var worst := {gap = INF, wait = 0.0, idle = 0.0}
var _since := {}


## A wall with a door in it at each of [param rows].
func build(rows: Array):
	level.ground(Rect2(-FIELD / 2, FIELD))
	for y in rows:
		partition(y, [0])
		links.append(kit("door", Vector2(0, y)).link)
	bake_scene()


func enlist(at: Vector2, values := {}) -> Private:
	var man := level.private(at)
	man.profile = profile(values)
	men.append(man)
	return man


## Six men on either side. Every other man has weight, and every third only walks.
func enlist_a_dozen():
	for index in 12:
		var at := Vector2(index % 6 * 1.5 - 4, 6 if index < 6 else -6)
		enlist(at, {acceleration = index % 2 * 10.0, run_speed = 4.5 if index % 3 else 1.8})


func watch():
	var places := men.map(func(man): return level.body(man).global_position / level.metre())
	for index in places.size():
		for other in places.slice(index + 1):
			worst.gap = minf(worst.gap, places[index].distance_to(other))
	var now := Engine.get_physics_frames() / 60.0
	var still := {}
	for link in links:
		for man in link.get_waiting_units():
			still[[link, man]] = _since.get([link, man], now)
			worst.wait = maxf(worst.wait, now - still[[link, man]])
	if still and links.all(func(link): return link.get_crossing_units().is_empty()):
		still.idle = _since.get("idle", now)
		worst.idle = maxf(worst.idle, now - still.idle)
	_since = still


func watching(condition: Callable) -> Callable:
	return func():
		if Engine.get_physics_frames() % 6 == 0:
			watch()
		return condition.call()


func assert_it_flowed(longest_wait: float):
	print(worst)
	assert_gt(worst.gap, SHOULDER_TO_SHOULDER, "nobody walks through another")
	assert_lt(worst.idle, 5.0, "a link with a queue is in use")
	assert_lt(worst.wait, longest_wait, "nobody is kept waiting")


## Sends each to the other side, where the floor is [param rise] higher to the north.
func change_sides(travellers: Array, limit: float, rise := 0.0):
	var goals := {}
	for man in travellers:
		goals[man] = level.where(man) * Vector2(1.5, -2)
		var goal = level.point(goals[man])
		if rise:
			level.body(man).position.y = rise if goals[man].y > 0 else 0.0
			goal.y = rise - level.body(man).position.y
		man.order_goto(goal)
	var is_through := func(man): return level.distance(man, goals[man]) < 1.5
	await assert_eventually(watching(travellers.all.bind(is_through)), limit)


## Each man who arrives is soon sent on, as often as not to the mouth of a door.
func mill_about(rows: Array):
	var random := RandomNumberGenerator.new()
	random.seed = int(OS.get_environment("SQUAD_AI_SEED"))
	var errands := {}
	var send := func(man):
		var at_door := Vector2(0, rows[random.randi() % rows.size()] + random.randi() % 2 * 2 - 1)
		var in_room := Vector2(random.randf_range(-6, 6), random.randi() % 2 * 14 - 7)
		man.order_goto(level.point(at_door if random.randf() < 0.5 else in_room))
		errands[man] = errands.get(man, 0) + 1
	for man in men:
		send.call(man)
		man.order_completed.connect(
			func(): get_tree().create_timer(random.randf() * 4).timeout.connect(send.bind(man))
		)
	await until(watching(func(): return false), 120 * soak())
	assert_gt(errands.values().min(), 4 * soak(), "nobody is left out")


## The lift's foot is at the end of a passage 12 m long, in which two men can just pass.
func use_a_lift_in_a_dead_end(mirror: int):
	var flip := Transform2D().scaled(Vector2(mirror, 1))
	for area in [Rect2(-12, 1.75, 14.5, 0.4), Rect2(2.1, -3, 0.4, 5), Rect2(-12, -3, 10.5, 2.4)]:
		level.wall(flip * area)
	links.append(way_up("lift", 3).link)
	for index in 12:
		enlist(flip * Vector2(index % 6 * 1.5 - 8, 6 if index < 6 else -6), {acceleration = 10.0})
	await change_sides(men, 80, 3)
	assert_it_flowed(45)


func test_a_dozen_men_change_sides_through_one_door():
	build(ONE_WALL)
	enlist_a_dozen()
	await change_sides(men, 25)
	assert_it_flowed(15)


func test_a_dozen_men_change_sides_across_a_narrow_hall():
	build(NARROW_HALL)
	enlist_a_dozen()
	await change_sides(men, 35)
	assert_it_flowed(20)


# physics: jolt
func test_a_dozen_men_change_storeys_by_a_ladder():
	links.append(way_up("ladder", 3).link)
	enlist_a_dozen()
	await change_sides(men, 60, 3)
	assert_it_flowed(50)


# physics: jolt
func test_a_dozen_men_change_storeys_by_a_lift():
	links.append(way_up("lift", 3).link)
	enlist_a_dozen()
	await change_sides(men, 60, 3)
	assert_it_flowed(45)


# physics: jolt
func test_men_get_off_a_lift_into_a_passage_from_the_west_where_others_queue():
	await use_a_lift_in_a_dead_end(1)


# physics: jolt
func test_men_get_off_a_lift_into_a_passage_from_the_east_where_others_queue():
	await use_a_lift_in_a_dead_end(-1)


func test_sentries_in_both_mouths_let_them_by_and_go_back():
	build(ONE_WALL)
	enlist_a_dozen()
	var travellers := men.duplicate()
	var posts := [SOUTH, NORTH]
	var sentries := posts.map(enlist)
	await change_sides(travellers, 30)
	assert_it_flowed(20)
	for index in 2:
		await assert_eventually(all_near([sentries[index]], posts[index], 0.6), 10)


func test_errands_that_end_in_the_doorway_do_not_jam_it():
	build(ONE_WALL)
	enlist_a_dozen()
	await mill_about(ONE_WALL)
	assert_it_flowed(25)


func test_errands_do_not_jam_two_doors_that_face_each_other():
	build(NARROW_HALL)
	enlist_a_dozen()
	await mill_about(NARROW_HALL)
	assert_it_flowed(30)


func test_a_man_stops_short_of_a_player_in_the_doorway_and_then_shoulders_by():
	build(ONE_WALL)
	var player := level.intruder(NORTH * 0.8)
	player.faction = &"guards"
	var man := enlist(SOUTH * 5)
	man.order_goto(level.point(NORTH * 6))
	await assert_eventually(filled(record(links, "crossing_started")), 3)
	await assert_throughout(func(): return level.distance(man, player) > SHOULDER_TO_SHOULDER, 3)
	await assert_eventually(all_near([man], NORTH * 6, 1), 8)


func test_a_man_with_weight_slows_for_a_shut_door_and_gathers_speed_through_it():
	build(ONE_WALL)
	var man := enlist(SOUTH * 8, {acceleration = 10.0})
	man.order_goto(level.point(NORTH * 8))
	var speeds := [0.0]
	var changes := []
	var is_through := func():
		speeds.append(level.plan(man.get_desired_velocity()).length())
		changes.append(speeds[-1] - speeds[-2])
		return level.where(man).y < -5
	await assert_eventually(is_through, 8)
	assert_near(speeds[-1], man.profile.run_speed, 0.05)
	assert_lt(changes.max(), 0.7, "he does not leap off")
	assert_gt(changes.min(), -man.profile.walk_speed - 0.3, "he comes up to it at a walk")
