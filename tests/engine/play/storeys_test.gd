extends "play.gd"
## A noise or a sighting off the floor belongs to the floor beneath it.

const SLAB := 0.25
const HALL := Rect2(-16, -10, 32, 20)


## Floors over the east of the hall, whose open edge is at x = 2, with a ramp up to each.
func house(storeys: int, height: float):
	start_over()
	level.ground(HALL)
	for storey in range(1, storeys):
		level.block(Rect2(2, -10, 14, 20), storey * height - SLAB, storey * height)
		level.ramp(Rect2(-14, -10 + (storey - 1) * 17, 16, 3), storey * height)
	level.bake()


## The height that a guard on the ground floor makes for, after a sign at [param place].
func answer_to(place: Vector3, is_sighting: bool) -> float:
	var guard := level.private(Vector2(8, -3))
	var player := level.intruder(Vector2(100, 100))
	await seconds(0.3)
	if is_sighting:
		level.director().report_sighting(level.body(player), place, guard)
	else:
		level.director().report_noise(place, 60)
	var height := INF
	if await until(func(): return not guard.get_path_ahead().is_empty(), 3):
		height = guard.get_path_ahead().back().y
	level.body(guard).free()
	level.body(player).free()
	return height


func test_a_sign_under_a_ceiling_belongs_to_its_own_storey():
	for height in [2.6, 3.2, 4.0]:
		house(3, height)
		for storey in 3:
			for above in [0.0, 1.5, height - SLAB - 0.3]:
				for is_sighting in [false, true]:
					var place := Vector3(11, storey * height + above, 3)
					var answer := await answer_to(place, is_sighting)
					assert_near(answer, storey * height, 0.8, "%s, %s" % [place, is_sighting])


func test_a_sign_beyond_a_balcony_belongs_to_the_hall_and_one_on_its_edge_to_the_balcony():
	for storeys in [2, 3]:
		house(storeys, 3)
		var top: float = (storeys - 1) * 3
		for is_sighting in [false, true]:
			for case in [[0.5, 1.0, 0.0], [1.5, 0.2, 0.0], [2.15, 0.0, top], [2.3, 1.2, top]]:
				var place := Vector3(case[0], top + case[1], 2)
				var answer := await answer_to(place, is_sighting)
				assert_near(answer, case[2], 0.8, "%s, %s" % [place, is_sighting])


func test_a_sign_on_the_stairs_belongs_to_its_step():
	for rise in [0.17, 0.24]:
		start_over()
		level.ground(HALL)
		for index in 20:
			level.block(Rect2(index * 0.4, 2, 0.4, 3), rise * index - 0.1, rise * (index + 1))
		level.bake()
		for index in [4, 11, 17]:
			for above in [0.0, 1.7]:
				var place := Vector3(index * 0.4 + 0.2, rise * (index + 1) + above, 3.5)
				var answer := await answer_to(place, above > 0)
				assert_near(answer, rise * (index + 1), 0.8, str(place))
		assert_near(await answer_to(Vector3(7.4, 2, 3.5), false), 0, 0.8, "under the stairs")


func test_a_guard_upstairs_comes_down_to_a_noise_beneath_his_feet():
	for height in [2.6, 3.5]:
		house(2, height)
		var guard: Private = lift(level.private(Vector2(7, -5)), height)
		guard.profile = profile({"walk_speed": 4})
		await seconds(0.3)
		var spot := Vector3(7, 0, -4)
		level.director().report_noise(spot + Vector3.UP * (height - 0.6), 20)
		var is_there := func(): return level.body(guard).position.distance_to(spot) < 2.5
		await assert_eventually(is_there, 15, str(height))


func test_a_player_who_jumps_under_a_low_ceiling_is_not_sought_upstairs():
	for movement in MOVEMENTS:
		house(2, 3.3)
		var guard := level.private(Vector2(-4, 0))
		set_movement([guard], movement)
		var player := level.intruder(Vector2(6, 0))
		var blows := record(guard, "attack_requested")
		var highest := [0.0]
		var hop := func():
			step(player, Vector2.ZERO, 7)
			for corner in guard.get_path_ahead():
				highest[0] = maxf(highest[0], corner.y)
			return blows.size() > 1
		await assert_eventually(hop, 7, str(movement))
		assert_lt(highest[0], 1, str(movement))


func test_a_guard_takes_the_ramp_to_a_player_at_the_edge_of_a_balcony():
	for height in [3.0, 4.0]:
		for edge in [2.1, 2.6]:
			house(2, height)
			var guard := level.private(Vector2(-10, -3))
			lift(level.intruder(Vector2(edge, -3)), height)
			var story := "%s m up, at %s" % [height, edge]
			await assert_eventually(filled(record(guard, "attack_requested")), 15, story)
			assert_near(level.body(guard).position.y, height, 0.3, story)
