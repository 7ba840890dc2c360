# physics: both
extends SquadAIStory
## The kit's platoon, dropped into a level as a user would.

const PLATOON := preload("res://addons/squad_ai/kit/3d/platoon.tscn")
const CAMP := Vector2(30, -20)


func test_a_platoon_at_an_offset_and_turned_patrols_where_it_was_put():
	level.ground(Rect2(CAMP - Vector2(15, 15), Vector2(30, 30)))
	level.bake()
	var platoon := level.add(PLATOON.instantiate(), CAMP, Vector2(1, 1).normalized())
	var commander: Commander = platoon.find_children("*", "Commander")[0]
	var leaders := platoon.find_children("*", "SquadLeader")
	var men := [commander] + leaders + platoon.find_children("*", "Private")
	var unvisited := []
	for leader in leaders:
		for waypoint in leader.patrol_route.get_children():
			unvisited.append([leader, level.where(waypoint)])
	var strays := {}
	var has_done_a_round := func():
		unvisited.assign(unvisited.filter(func(stop): return level.distance(stop[0], stop[1]) > 1))
		for man in men:
			if level.distance(man, CAMP) > 13 or absf(level.body(man).global_position.y) > 0.1:
				strays[man] = level.body(man).global_position
		return unvisited.is_empty()

	await assert_eventually(has_done_a_round, 40)
	assert_eq(strays, {})
	assert_eq(commander.get_subordinates(), leaders)
	assert_true(all_in(men, Private.STATE_PATROL).call())
