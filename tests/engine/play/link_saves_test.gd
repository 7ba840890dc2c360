# physics: both, 2d
extends "play.gd"
## A save that has lost its working sections strands nobody on a link.

const SaveText := preload("../released/save_text.gd")


## Two banks, a link between them, and a man on the west one.
func gorge(width: float, movement: int) -> Private:
	start_over()
	level.ground(Rect2(-10, -5, 10, 10))
	level.ground(Rect2(width, -5, 10, 10))
	level.bake()
	level.link(Vector2(-1, 2), Vector2(width + 1, -2))
	level.director()
	var man := level.private(Vector2(-4, 0))
	man.movement = movement
	return man


func save_over_the_gorge(man: Private, at: float) -> String:
	await assert_eventually(func(): return level.where(man).x > at, 12)
	var save := level.director().save_state()
	var stripped := SaveText.without_working_sections(save)
	assert_lt(stripped.length(), save.length())
	return stripped


func test_he_finishes_the_crossing_and_his_order():
	for movement in [Private.MOVEMENT_SLIDE, Private.MOVEMENT_GLIDE]:
		for width in [2.0, 24.0]:
			for share in [0.1, 0.5, 0.9]:
				var man := gorge(width, movement)
				var goal := Vector2(width + 6, 1)
				man.order_goto(level.point(goal))
				var save := await save_over_the_gorge(man, width * share)
				man = gorge(width, movement)
				assert_eq(level.director().load_state(save), OK)
				var story := "%s of %s m, movement %d" % [share, width, movement]
				await assert_eventually(all_near([man], goal, 1), 10, story)
				if not is_flat():
					assert_near(level.clearance(man), 0, 0.1, story)


func test_a_patrol_goes_on_both_ways_after_a_load_into_the_running_level():
	var man := gorge(5, Private.MOVEMENT_SLIDE)
	man.profile = profile({"walk_speed": 3})
	man.patrol_route = level.route([Vector2(9, 0), Vector2(-4, 0)])
	var save := await save_over_the_gorge(man, 2.5)
	await seconds(3)
	assert_eq(level.director().load_state(save), OK)
	await assert_eventually(all_near([man], Vector2(9, 0), 1), 6)
	await assert_eventually(all_near([man], Vector2(-4, 0), 1), 10)


func test_a_new_order_straight_after_the_load_does_not_strand_him():
	for order in ["order_hold", "clear_orders"]:
		var man := gorge(8, Private.MOVEMENT_SLIDE)
		man.order_goto(level.point(Vector2(14, 0)))
		var save := await save_over_the_gorge(man, 4)
		man = gorge(8, Private.MOVEMENT_SLIDE)
		assert_eq(level.director().load_state(save), OK)
		man.call(order)
		await assert_eventually(func(): return absf(level.where(man).x - 4) > 4, 6, order)
