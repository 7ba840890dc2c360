# timeout: 300
extends "sample.gd"


func before_each():
	await open("warehouse")


func test_the_demo_draws_the_guards_and_wins():
	var orders = []
	sample.get_node("Guards").message_sent.connect(func(message): orders.append(message.is_order))
	sample.get_node("Thief/ScriptedThief").take_over()
	await assert_eventually(is_over, 170)
	assert_has(orders, true)
	assert_true(sample.won, sample.outcome)


func test_left_alone_every_guard_walks_the_tile_map_and_keeps_out_of_its_solids():
	var solids = sample.get_node("Building/Solids")
	var roster = sample.get_node("Roster")
	var cells = {}
	for second in 60:
		await seconds(1)
		for guard in roster.units:
			cells.get_or_add(guard, {})[solids.local_to_map(roster.body_of(guard).position)] = true
	for guard in cells:
		assert_gt(cells[guard].size(), 6, guard.callsign)
		assert_eq(cells[guard].keys().filter(solids.get_cell_tile_data), [], guard.callsign)
		assert_eq(guard.get_awareness(), 0.0, guard.callsign)


func test_every_parcel_and_then_the_van_win():
	sample.thief.agent.enabled = false
	for pickup in sample.pickups.get_children():
		assert_false(is_over())
		sample.thief.position = pickup.position
		await seconds(pickup.seconds + 0.2)
	assert_true(sample.won)


func test_standing_in_the_aisle_loses_and_r_restarts():
	sample.thief.position = Vector2(24, 13.5) * 32
	await assert_eventually(is_over, 40)
	assert_false(sample.won)
	await press(KEY_R)
	assert_true(sample.thief.is_alive())
