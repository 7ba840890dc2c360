extends SquadAIStory
## Men on islands of the navigation mesh, such as the top of a crate.

const CRATE := Rect2(-2, -2, 4, 4)


func test_a_sliding_sentry_who_is_thrown_onto_a_crate_gets_back_to_his_post():
	await throw_onto_a_crate(Private.MOVEMENT_SLIDE, 1.5)


func test_so_does_a_gliding_one():
	await throw_onto_a_crate(Private.MOVEMENT_GLIDE, 1.0)


func test_he_gets_down_on_the_open_side_when_a_wall_is_in_the_way():
	level.wall(Rect2(2, -6, 0.2, 12))
	var man := stand_on_a_crate(1.2)
	man.order_goto(level.point(Vector2(10, 0)))
	await assert_eventually(all_near([man], Vector2(10, 0), 0.6), 40)


func test_he_does_not_jump_from_a_tower():
	var man := stand_on_a_crate(4)
	man.order_goto(level.point(Vector2(10, 0)))
	await assert_throughout(func(): return level.body(man).position.y > 3.9, 10)


func test_one_who_was_posted_on_a_crate_stays_there_to_fight():
	var man := stand_on_a_crate(1.2)
	level.intruder(Vector2(9, 0))
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 5)
	await assert_throughout(func(): return level.body(man).position.y > 1.1, 10)


func stand_on_a_crate(height: float) -> Private:
	level.block(CRATE, 0, height)
	level.field()
	var man := level.private(Vector2.ZERO)
	level.body(man).position.y = height
	return man


func throw_onto_a_crate(movement: int, height: float):
	level.block(CRATE, 0, height)
	level.field()
	var man := level.private(Vector2(-9, 5))
	man.movement = movement
	await seconds(1)
	level.body(man).position = Vector3(0.5, height, 0)
	await assert_eventually(all_near([man], Vector2(-9, 5), 0.5), 12)
	assert_near(level.clearance(man), 0.0, 0.05)
