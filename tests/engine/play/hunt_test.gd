# physics: both, 2d
# timeout: 240
extends SquadAIDoorways
## Hunts in levels with doors, a ladder and a second storey.


## Two squads of riflemen south of the origin, of whom the first sees him there.
func garrison() -> Array:
	var commander := level.headquarters()
	commander.profile = SquadAIProfile.preset("normal")
	return (
		level.squad(Vector2(0, 14), 4, NORTH, commander)
		+ level.squad(Vector2(17, 16), 4, EAST, commander)
	)


func lose_them(men: Array, lair: Vector2) -> SquadAITarget:
	var player := level.intruder(Vector2(0, 4))
	await assert_eventually(any_in(men, Private.STATE_ATTACK), 4)
	level.move(player, lair)
	await assert_eventually(func(): return men.any(func(man): return man.is_on_hunt()), 20)
	return player


func test_a_hunt_goes_through_doors_to_a_far_room_and_survives_a_load():
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, [-15])
	partition(-10, [0])
	kit("door", Vector2(-15, 0))
	kit("door", Vector2(0, -10))
	level.wall(Rect2(-8, -20, 0.4, 7))
	bake_scene()
	var men := garrison()
	var director := level.director()
	var player := await lose_them(men, Vector2(-10, -18))
	await seconds(8)
	assert_eq(director.load_state(director.save_state()), OK)
	await assert_eventually(any_in(men, Private.STATE_ATTACK), 100)
	var chain := director.get_detection_chain(player)
	assert_eq(chain[-1].circumstance, SquadAIDirector.CIRCUMSTANCE_HUNTING)


func test_hunters_give_up_on_a_locked_room_search_the_rest_and_go_home():
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(-5)
	level.bake()
	described_link(Vector2(5, -5), {"locked": true})
	var men := garrison()
	await lose_them(men, Vector2(0, -15))
	var places := []
	var is_over := func():
		places.append_array(men.map(level.where))
		return all_in(men, Private.STATE_PATROL).call()
	await assert_eventually(is_over, 130)
	assert_true(places.all(func(place): return place.y > -5))
	assert_true(places.any(func(place): return place.x < -8))
