# physics: both
extends "range.gd"

var shooter


func before_each():
	shooter = place("body", Vector3.ZERO)


func test_far_targets_are_hit_less():
	var near = place_dummy(Vector3(4, 0, 0))
	var far = place_dummy(Vector3(0, 0, 22))
	await frames(2)
	assert_gt(hit_rate(shooter, near), 0.85)
	assert_near(hit_rate(shooter, far), 0.28, 0.1)


func test_shots_on_the_move_hit_less():
	var target = place_dummy(Vector3(12, 0, 0))
	await frames(2)
	assert_lt(hit_rate(shooter, target, true), hit_rate(shooter, target) * 0.6)


func test_the_seed_decides_the_shots():
	var target = place_dummy(Vector3(12, 0, 0))
	await frames(2)
	shooter.weapon.random_seed = 7
	var first = volley(shooter, target, 50)
	shooter.weapon.random_seed = 7
	assert_eq(volley(shooter, target, 50), first)
	shooter.weapon.random_seed = 8
	assert_ne(volley(shooter, target, 50), first)


func test_low_cover_halves_a_standing_man_and_hides_a_crouching_one():
	var target = place_dummy(Vector3(12, 0, 0))
	await frames(2)
	var in_the_open = hit_rate(shooter, target)
	place_block(Vector3(11, 0, 0), Vector3(0.7, 1.1, 3))
	await frames(2)
	assert_near(hit_rate(shooter, target) / in_the_open, 0.42, 0.15)
	target.crouching = true
	await frames(2)
	assert_eq(hit_rate(shooter, target), 0.0)


func test_a_bystander_neither_stops_a_shot_nor_is_hurt():
	var bystander = place("body", Vector3(2, 0, 0))
	var target = place_dummy(Vector3(4, 0, 0))
	await frames(2)
	assert_gt(hit_rate(shooter, target), 0.85)
	assert_eq(bystander.health.get_fraction(), 1.0)


func test_four_hits_kill():
	var target = place("body", Vector3(4, 0, 0))
	shooter.weapon.spread_degrees = 0
	await frames(2)
	assert_eq(volley(shooter, target, 3), [true, true, true])
	assert_true(target.is_alive())
	shooter.weapon.shoot(target)
	assert_false(target.is_alive())


func test_a_target_that_cannot_be_hurt_is_reported_once():
	expect_warning("Add take_damage(amount, attacker)", 1)
	var block = place_block(Vector3(1, 0, 0), Vector3.ONE)
	shooter.weapon.strike(block)
	shooter.weapon.strike(block)


func test_a_shot_straight_or_nearly_straight_down_leaves_an_upright_tracer():
	for aside in [0.0, 0.00002, 0.001]:
		shooter.weapon.tracer.hide()
		shooter.weapon.tracer.fly(Vector3(0, 4, 0), Vector3(aside, 0, 0))
		assert_true(shooter.weapon.tracer.visible)
		assert_near(shooter.weapon.tracer.global_basis.z.normalized().y, 1.0, 0.01)


func test_a_shot_leaves_a_tracer_for_a_moment():
	var target = place_dummy(Vector3(8, 0, 0))
	await frames(2)
	shooter.weapon.shoot(target)
	assert_true(shooter.weapon.tracer.visible)
	await seconds(0.5)
	assert_false(shooter.weapon.tracer.visible)
