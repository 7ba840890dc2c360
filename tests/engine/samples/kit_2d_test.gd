extends SquadAITest

const KIT = "res://addons/squad_ai/kit/2d/%s.tscn"
const METRE = 32.0
const LOW_LAYER = 4


func before_each():
	var source = NavigationMeshSourceGeometryData2D.new()
	source.add_traversable_outline(
		[Vector2(-1, -1) * 1600, Vector2(1, -1) * 1600, Vector2(1, 1) * 1600, Vector2(-1, 1) * 1600]
	)
	var region = NavigationRegion2D.new()
	region.navigation_polygon = NavigationPolygon.new()
	NavigationServer2D.bake_from_source_geometry_data(region.navigation_polygon, source)
	add_child(region)


func place(scene, metres, turn = 0.0):
	var node = load(KIT % scene).instantiate()
	node.position = metres * METRE
	node.rotation = turn
	add_child(node, true)
	return node


func place_block(metres, layer = 1):
	var block = StaticBody2D.new()
	var collision = CollisionShape2D.new()
	collision.shape = RectangleShape2D.new()
	collision.shape.size = Vector2(0.6, 3) * METRE
	block.add_child(collision)
	block.position = metres * METRE
	block.collision_layer = layer
	add_child(block)


func hit_rate(shooter, target, moving = false):
	target.health.max_health = 1e9
	return (
		range(400).filter(func(_shot): return shooter.weapon.shoot(target, moving)).size() / 400.0
	)


func test_a_platoon_dropped_at_an_offset_patrols_there_and_kills_an_intruder():
	var platoon = place("platoon", Vector2(20, -15), 2.0)
	var leader = platoon.get_node("Alpha/AlphaLeader")
	var corner = platoon.get_node("Alpha/Route/Waypoint2").global_position
	await assert_eventually(func(): return leader.global_position.distance_to(corner) < METRE, 15)
	assert_eq(platoon.get_node("Officer").agent.get_subordinates().size(), 2)
	var player = place("player", Vector2(20, -15))
	await assert_eventually(func(): return not player.is_alive(), 30)


func test_a_squad_has_a_leader_and_three_men():
	var squad = place("squad", Vector2(-9, 9))
	await frames(3)
	assert_eq(squad.get_node("Leader").agent.get_subordinates().size(), 3)


func test_a_rifleman_shoots_from_a_distance():
	var soldier = place("soldier", Vector2.ZERO)
	soldier.agent.profile = SquadAIProfile.preset("rifleman")
	var player = place("player", Vector2(12, 0))
	await assert_eventually(func(): return player.health.get_fraction() < 1, 15)
	assert_true(player.is_alive())
	assert_gt(soldier.position.distance_to(player.position), 3 * METRE)


func test_range_and_movement_spoil_the_aim():
	var shooter = place("body", Vector2.ZERO)
	var near = place("body", Vector2(4, 0))
	var far = place("body", Vector2(0, 22))
	await frames(2)
	assert_gt(hit_rate(shooter, near), 0.85)
	assert_near(hit_rate(shooter, far), 0.29, 0.1)
	assert_lt(hit_rate(shooter, near, true), 0.7)


func test_low_cover_shelters_only_the_man_behind_it():
	var shooter = place("body", Vector2.ZERO)
	shooter.weapon.low_cover_mask = LOW_LAYER
	shooter.weapon.spread_degrees = 0
	var target = place("body", Vector2(10, 0))
	place_block(Vector2(1, 0), LOW_LAYER)
	await frames(2)
	assert_eq(hit_rate(shooter, target), 1.0)
	place_block(Vector2(9, 0), LOW_LAYER)
	await frames(2)
	assert_near(hit_rate(shooter, target), 0.39, 0.08)
	target.crouching = true
	assert_eq(hit_rate(shooter, target), 0.0)


func test_the_players_attack_needs_range_sight_and_a_ready_weapon():
	var player = place("player", Vector2.ZERO)
	var far = place("soldier", Vector2(9, 0))
	var hidden = place("soldier", Vector2(-4, 0), PI)
	place_block(Vector2(-2, 0))
	var near = place("soldier", Vector2(0, 5), PI / 2)
	await frames(2)
	assert_false(player.attack(far))
	assert_false(player.attack(hidden))
	assert_true(player.attack(near))
	assert_lt(player.get_readiness(), 0.1)
	await frames(2)
	assert_eq(near.agent.get_state(), Private.STATE_DEAD)
	assert_true(near.figure.get_node("Fallen").visible)
