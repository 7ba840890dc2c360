# physics: both, 2d
extends "play.gd"
## Soldiers make way for a friendly player, who walks straight on and never steers round them.

const STRAIGHT := [Vector2(-5, 0), Vector2(10, 0)]
const BENT := [Vector2(-5, -4), Vector2(4, -4), Vector2(4, 2), Vector2(8, 2)]


func friend(at: Vector2) -> SquadAITarget:
	var player := level.intruder(at)
	player.faction = &"guards"
	return player


## A yard in the west, and east of it solid rock but for a passage along [param stops].
func cave(width: float, stops: Array):
	var rock := [Rect2(0, -10, 14, 20)]
	for index in range(1, stops.size()):
		var cut := Rect2(stops[index - 1], Vector2.ZERO).expand(stops[index]).grow(width / 2)
		var left := []
		for piece in rock:
			left += around(piece, cut)
		rock = left
	level.field(Vector2(28, 20), rock)


## What is left of [param piece] without [param cut].
func around(piece: Rect2, cut: Rect2) -> Array:
	var hole := piece.intersection(cut)
	if not hole.has_area():
		return [piece]
	var strip := Rect2(hole.position.x, piece.position.y, hole.size.x, piece.size.y)
	var parts := [
		piece.grow_side(SIDE_RIGHT, hole.position.x - piece.end.x),
		piece.grow_side(SIDE_LEFT, piece.position.x - hole.end.x),
		strip.grow_side(SIDE_BOTTOM, hole.position.y - piece.end.y),
		strip.grow_side(SIDE_TOP, piece.position.y - hole.end.y),
	]
	return parts.filter(func(part): return part.size.x > 0.01 and part.size.y > 0.01)


## Asserts that the walk takes him little longer than it would alone.
func push_through(player: Node, stops: Array, speed: float, story: String):
	var length := level.distance(player, stops[0])
	for index in range(1, stops.size()):
		length += stops[index].distance_to(stops[index - 1])
	await assert_eventually(walking(player, stops, speed), 1.25 * length / speed + 2, story)


func in_and_out(stops: Array, width: float, count: int, speed: float, movement: int):
	start_over()
	cave(width, stops)
	var player := friend(stops[0])
	var men := level.squad(stops[0] + WEST * 2, count)
	set_movement(men, movement)
	men[0].order_follow(level.body(player))
	var story := "%d in %s m, at %s m/s, movement %d" % [count, width, speed, movement]
	await push_through(player, stops, speed, story + ", going in")
	await seconds(3)
	assert_true(men.any(func(man): return level.distance(man, player) < 4), story + ", followed")
	var back := stops.duplicate()
	back.reverse()
	await push_through(player, back, speed, story + ", coming out")
	await assert_eventually(all_near(men, player, 8), 5, story + ", afterwards")


func test_followers_let_him_out_of_a_dead_end():
	for index in 6:
		var width := 1.5 if index < 3 else 2.0
		var speed := 3.4 if index % 2 else 2.0
		await in_and_out(STRAIGHT, width, 1 + index % 3 * 2, speed, MOVEMENTS[index / 2])


func test_followers_back_out_round_bends():
	for index in 3:
		await in_and_out(BENT, 1.5, 1, [2.0, 3.4, 6.0][index], MOVEMENTS[index])
		await in_and_out(BENT, 2.0, 2 + index, [3.4, 2.0, 3.4][index], MOVEMENTS[index])


func test_a_file_of_followers_backs_out_round_narrow_bends():
	for index in 6:
		await in_and_out(BENT, 1.5, 3 + index % 2 * 2, [2.0, 3.4][index / 3], MOVEMENTS[index % 3])


func test_a_sentry_clears_a_door_and_goes_back_to_it():
	for movement in MOVEMENTS:
		for case in [[1.5, 1.0, 0.0], [1.5, 6.0, 0.2], [2.0, 3.4, 0.0]]:
			start_over()
			var gap: float = case[0] / 2
			level.field(Vector2(20, 16), [Rect2(-0.3, gap, 0.6, 8), Rect2(-0.3, -8 - gap, 0.6, 8)])
			var sentry := level.private(Vector2.ZERO)
			set_movement([sentry], movement)
			var player := friend(Vector2(-5, case[2]))
			var story := "%s, movement %d" % [case, movement]
			await seconds(0.5)
			for side in [5, -5]:
				await push_through(player, [Vector2(side, case[2])], case[1], story)
				await assert_eventually(all_near([sentry], Vector2.ZERO, 0.6), 6, story)
			assert_eq(sentry.get_state(), Private.STATE_PATROL, story)


func test_a_sentry_stays_put_for_a_friend_who_walks_by_or_stands_near():
	for movement in MOVEMENTS:
		start_over()
		level.field(Vector2(20, 20))
		var sentry := level.private(Vector2.ZERO)
		set_movement([sentry], movement)
		var walk := walking(friend(Vector2(-5, 1.3)), [Vector2(5, 1.3), Vector2(0, 1.3)], 3.4)
		var stays := func():
			walk.call()
			return level.distance(sentry, Vector2.ZERO) < 0.05
		await assert_throughout(stays, 6, str(movement))


func test_a_patrol_that_meets_him_in_a_passage_lets_him_by_and_goes_on():
	for movement in MOVEMENTS:
		start_over()
		level.field(Vector2(30, 12), [Rect2(-4, 0.75, 8, 6), Rect2(-4, -6.75, 8, 6)])
		var men := level.squad(Vector2(-8, 0), 3)
		set_movement(men, movement)
		men[0].patrol_route = level.route([Vector2(12, 0), Vector2(12, 3)])
		var player := friend(Vector2(6, 0))
		await assert_eventually(func(): return level.where(men[0]).x > -1, 8)
		await push_through(player, [Vector2(-10, 0)], 3.4, str(movement))
		await assert_eventually(all_near(men, Vector2(12, 1), 6), 20, str(movement))
