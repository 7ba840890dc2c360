# timeout: 300
extends "sample.gd"


func switch_arena():
	sample.get_node("%OtherArena").pressed.emit()
	await get_tree().scene_changed
	await frames(2)


## Where the copies in these batches stand, read back from what the renderer was given.
func drawn(batches, state = null):
	var places = []
	for batch in batches:
		var buffer = batch.multimesh.buffer
		var stride = 16 if batch.multimesh.use_custom_data else 12
		for start in range(0, batch.multimesh.visible_instance_count * stride, stride):
			if state == null or buffer[start + 12] == state:
				places.append(Vector3(buffer[start + 3], buffer[start + 7], buffer[start + 11]))
	places.sort()
	return places


func places_of(troopers):
	var places = troopers.map(func(trooper): return trooper.global_position)
	places.sort()
	return places


func count_ranks(army, rank):
	return army.troopers.filter(func(trooper): return trooper.get_rank() == rank).size()


func mean_x(army):
	return places_of(army.troopers).reduce(func(sum, place): return sum + place.x, 0.0) / 500


func test_a_thousand_men_advance_and_fight_and_are_drawn_where_they_stand():
	await open("arena")
	await switch_arena()
	var mesh = sample.get_node("Field").navigation_mesh
	assert_lt(mesh.get_polygon_count(), 2500)
	assert_lt(Array(mesh.get_vertices()).map(func(vertex): return vertex.y).max(), 0.8)
	var armies = [sample.battle.red, sample.battle.blue]
	for army in armies:
		assert_eq(army.count_living(), 500)
		assert_eq(army.commander.get_subordinates().size(), 7)
		assert_eq(count_ranks(army, Private.RANK_COMMANDER), 7)
		assert_eq(count_ranks(army, Private.RANK_LEADER), 63)
	var gap = mean_x(armies[1]) - mean_x(armies[0])

	await assert_eventually(func(): return armies.all(func(a): return a.count_living() < 500), 15)
	assert_lt(mean_x(armies[1]) - mean_x(armies[0]), gap - 20.0, "they advanced")
	for army in armies:
		await assert_eventually(func(): return not drawn([army.tracers.batch]).is_empty(), 1)

	await press(KEY_SPACE)
	for army in armies:
		var crowd = army.crowd
		var living = army.troopers.filter(func(trooper): return trooper.is_alive())
		var dead = army.troopers.filter(func(trooper): return not trooper.is_alive())
		assert_eq(living.size(), army.count_living())
		assert_true(dead.all(func(trooper): return not Roster.is_alive(trooper)))
		assert_eq(drawn([crowd]), places_of(army.troopers))
		assert_eq(drawn([crowd], Private.STATE_DEAD), places_of(dead))

	await switch_arena()
	assert_eq(sample.name, "Arena")
	assert_false(get_tree().paused)


func test_five_thousand_men_form_up_on_the_field_and_set_off():
	await open("arena")
	await switch_arena()
	for side in ["%RedSize", "%BlueSize"]:
		sample.get_node(side).select(4)
	sample.restart()
	var troopers = sample.battle.red.troopers + sample.battle.blue.troopers
	var starts = troopers.map(func(trooper): return trooper.global_position)
	assert_eq(starts.size(), 5000)
	assert_true(starts.all(func(at): return absf(at.x) < 131 and absf(at.z) < 94))
	await seconds(6)
	var have_moved = range(5000).filter(
		func(index): return troopers[index].global_position.distance_to(starts[index]) > 2
	)
	assert_gt(have_moved.size(), 4000)
