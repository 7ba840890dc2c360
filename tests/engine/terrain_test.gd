# physics: both
extends SquadAIStory
## Height, which only 3D has: ramps, stairs, storeys and floors.


## One who slides and one who glides.
func pair(at: Vector2) -> Array:
	var men := [level.private(at + NORTH), level.private(at + SOUTH)]
	men[1].movement = Private.MOVEMENT_GLIDE
	return men


## Sends them to a place, and asserts that they get there with their feet on the ground.
func march(men: Array, goal: Vector3, tolerance: float) -> void:
	var worst := [0.0]
	var arrived := func():
		for man in men:
			worst[0] = maxf(worst[0], absf(level.clearance(man)))
		return men.all(func(man): return level.body(man).position.distance_to(goal) < 1.6)
	for index in men.size():
		men[index].order_goto(goal + Vector3.BACK * (index * 2 - 1))
	await frames(2)
	await assert_eventually(arrived, 20, str(goal))
	assert_lt(worst[0], tolerance, "off the ground")


func test_a_ramp_leads_to_the_storey_above():
	level.ground(Rect2(-15, -10, 30, 20))
	level.ramp(Rect2(-8, -8, 8, 5), 3.5)
	level.block(Rect2(0, -8, 10, 16), 3.2, 3.5)
	# A balustrade, so that they do not step onto the ramp from its side.
	level.wall(Rect2(-8, -3, 3, 0.2))
	level.bake()
	var men := pair(Vector2(5, 4))
	await march(men, Vector3(5, 3.5, 4), 0.2)
	await march(men, Vector3(5, 0, 4), 0.2)


func test_stairs_are_climbed_and_descended():
	level.ground(Rect2(-15, -4, 30, 8))
	for step in 8:
		level.block(Rect2(step * 0.5, -4, 10 - step * 0.5, 8), 0, 0.22 * (step + 1))
	level.bake()
	var men := pair(Vector2(-5, 0))
	await march(men, Vector3(7, 1.76, 0), 0.4)
	await march(men, Vector3(-5, 0, 0), 0.4)


func test_a_floor_hides_the_storey_above():
	level.ground(Rect2(-10, -10, 20, 20))
	level.block(Rect2(-10, -10, 20, 20), 2.7, 3)
	level.bake()
	var guard := level.private(Vector2.ZERO)
	level.body(level.intruder(Vector2(6, 0))).position.y = 3
	await assert_throughout(func(): return guard.get_detection() == 0, 2)


func test_men_placed_in_the_air_come_down_to_the_floor():
	level.field()
	var men := pair(Vector2.ZERO)
	for man in men:
		level.body(man).position.y = 2
	await seconds(1.5)
	for man in men:
		assert_near(level.clearance(man), 0, 0.02)


func test_on_a_floor_with_no_collider_they_keep_their_height_and_warn_once():
	expect_warning("has no collider under it")
	level.field()
	level.region.get_child(0).free()
	var men := pair(Vector2.ZERO)
	for man in men:
		man.patrol_route = level.route([level.where(man) + EAST * 8, level.where(man)])
	var level_with := func(man): return absf(level.body(man).position.y) < 0.05
	await assert_throughout(func(): return men.all(level_with), 4.5)
	assert_true(all_near(men, Vector2(8, 0), 2).call())


func test_a_body_whose_origin_is_at_its_centre_stands_and_looks_from_its_feet():
	level.block(Rect2(3, -8, 0.3, 16), 0, 2.1)
	level.field()
	var men := pair(Vector2.ZERO)
	var drone := Private.new()
	drone.body = MeshInstance3D.new()
	drone.body.mesh = CapsuleMesh.new()
	drone.body.scale = Vector3.ONE * 0.9
	level.root.add_child(drone)
	level.add(drone.body, Vector2(0, 4))
	for man in men:
		level.body(man).get_child(0).position.y = 0
	men.append(drone)
	for man in men:
		level.body(man).position.y = 0.9
	level.intruder(Vector2(12, 0))
	var unaware := func(): return men.all(func(man): return man.get_detection() == 0)
	await assert_throughout(unaware, 2, "their eyes are below the top of the wall")

	for man in men:
		man.order_goto(level.point(level.where(man) + WEST * 8))
	await seconds(4)
	for man in men:
		assert_near(level.body(man).position, Vector3(-8, 0.9, level.where(man).y), 0.6)
		assert_near(level.body(man).position.y, 0.9, 0.03)
	assert_near(drone.body.scale, Vector3.ONE * 0.9, 0.001)
