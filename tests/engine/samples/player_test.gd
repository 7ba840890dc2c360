extends "range.gd"

var player


func before_each():
	player = place("player", Vector3.ZERO)


func hold(keys, duration):
	for pressed in [true, false]:
		for key in keys:
			var event = InputEventKey.new()
			event.physical_keycode = key
			event.pressed = pressed
			Input.parse_input_event(event)
		await seconds(duration if pressed else 0.3)


func test_keys_move_him_by_the_camera_however_he_is_turned():
	player.rotation.y = 2.0
	await hold([KEY_W], 1)
	assert_near(player.position, Vector3(0, 0, -player.walk_speed), 0.3)


func test_running_is_loud_and_sneaking_is_silent_and_low():
	var noises = []
	player.noise_made.connect(noises.append)
	await hold([KEY_D, KEY_C], 2)
	assert_eq(noises.filter(func(radius): return radius > player.walk_noise_radius), [])
	assert_near(player.position.x, player.sneak_speed * 2, 0.3)
	await hold([KEY_D, KEY_SHIFT], 1)
	assert_has(noises, player.run_noise_radius)

	noises.clear()
	player.reads_input = false
	player.gait = SquadAIPlayer3D.Gait.SNEAK
	player.direction = Vector3.LEFT
	await seconds(3)
	assert_eq(noises, [])
	assert_lt(player.get_node("Target").height, 1.1)


func test_he_keeps_his_height_over_nothing_and_falls_to_a_floor():
	await seconds(1)
	assert_eq(player.position.y, 0.0)
	place_block(Vector3(0, -3, 0), Vector3(10, 1, 10))
	await seconds(2)
	assert_near(player.position.y, -2.0, 0.05)


func test_an_attack_needs_range_sight_and_a_ready_weapon():
	var far = place("body", Vector3(0, 0, 9))
	var hidden = place("body", Vector3(-4, 0, 0))
	place_block(Vector3(-2, 0, 0), Vector3(0.5, 2.4, 3))
	var first = place("body", Vector3(4, 0, 0))
	var second = place("body", Vector3(0, 0, -4))
	await frames(2)
	assert_false(player.attack(far))
	assert_false(player.attack(hidden))
	assert_true(player.attack(first))
	assert_false(first.is_alive())
	assert_false(player.attack(second))
	await seconds(player.attack_interval + 0.1)
	assert_true(player.attack(second))
