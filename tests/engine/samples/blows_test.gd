# physics: jolt, 2d
extends SquadAIStory
## The kit's blows and the player's shots, against glass and cover.

const GLASS := 4


func kit(scene: String, at: Vector2, direction := EAST) -> Node:
	var path := "res://addons/squad_ai/kit/%s/%s.tscn" % ["2d" if is_flat() else "3d", scene]
	var body := level.add(load(path).instantiate(), at, direction)
	body.weapon.shot_mask = 1 | GLASS
	body.collision_mask = 1 | GLASS
	return body


func glass(area: Rect2) -> Node:
	var pane := level.wall(area)
	pane.collision_layer = GLASS
	return pane


func test_a_guard_strikes_only_once_the_glass_is_gone():
	level.field(Vector2(40, 160))
	var trials := []
	for thickness in [0.02, 0.1, 0.4]:
		var y: float = trials.size() * 60 - 60
		var pane := glass(Rect2(-thickness, y - 15, thickness, 30))
		var blows := record(kit("soldier", Vector2(-5, y)).weapon, "attacked")
		trials.append([pane, kit("player", Vector2(0.4, y)), blows])
	for trial in trials:
		await assert_eventually(filled(trial[2], 2), 10)
		assert_eq(trial[1].health.get_fraction(), 1.0)
	for trial in trials:
		trial[0].free()
		await assert_eventually(func(): return not trial[1].is_alive(), 10)


func test_the_player_takes_nobody_down_through_glass():
	level.field()
	var pane := glass(Rect2(-0.05, -2, 0.1, 4))
	var player := kit("player", Vector2(-0.6, 0))
	var guard := kit("soldier", Vector2(0.6, 0))
	await frames(3)
	assert_false(player.attack(guard))
	player.weapon.strike(guard)
	assert_true(guard.is_alive())
	pane.collision_layer = 8
	await frames(2)
	player.weapon.strike(guard)
	assert_false(guard.is_alive())


func test_a_blow_passes_low_cover_and_its_own_shield_and_needs_no_collider():
	level.field()
	level.low_wall(Rect2(0.7, -2, 0.2, 4))
	var attacker := kit("body", Vector2.ZERO)
	if is_flat():
		attacker.weapon.low_cover_mask = SquadAITestLevel2D.LOW_LAYER
	var shield: Node = level.make("StaticBody")
	shield.add_child(level.box_shape(Vector2(0.1, 0.1)))
	level.add(shield, Vector2(0.45, 0), EAST, attacker)
	var victims := [kit("body", Vector2(1.4, 0)), kit("body", Vector2(0, 1.4))]
	victims[1].collision_layer = 0
	await frames(3)
	for victim in victims:
		attacker.weapon.strike(victim)
		assert_false(victim.is_alive())


func test_the_players_shot_is_heard_as_far_as_he_says():
	level.field(Vector2(80, 80))
	var player := kit("player", Vector2.ZERO)
	var dummy := kit("body", Vector2(0, 3))
	dummy.health.max_health = 1e9
	var heard := [8, 20].map(func(x): return record(level.private(Vector2(x, 0)), "noise_heard"))
	await frames(3)
	for trial in [[2.0, [0, 0]], [12.0, [1, 0]]]:
		player.shot_noise_radius = trial[0]
		assert_true(player.attack(dummy))
		await seconds(1)
		assert_eq(heard.map(func(noises): return noises.size()), trial[1])
		await seconds(1.1)


func test_a_silent_shot_shows_a_player_who_stands_in_the_dark():
	level.field()
	var player := kit("player", Vector2.ZERO)
	player.agent.visibility = 0.05
	player.shot_noise_radius = 0
	var dummy := kit("body", Vector2(0, 3))
	level.private(Vector2(-12, 0))
	await seconds(1)
	assert_lt(player.agent.get_detection(), 0.2)
	assert_true(player.attack(dummy))
	await assert_eventually(func(): return player.agent.get_detection() > 0.4, 1)
