extends "sample.gd"

var path = OS.get_temp_dir().path_join("squad_ai_quick_save_%d.json" % OS.get_process_id())


func before_each():
	await open("outpost")
	sample.get_node("QuickSave").path = path


func _exit_tree():
	DirAccess.remove_absolute(path)


func notice():
	return sample.hud.get_node("%Notice").text


func states():
	return sample.roster.units.map(func(guard): return guard.get_state())


func test_a_chase_saved_with_f5_goes_on_after_f9():
	sample.commander.get_driven_body().take_damage(INF)
	sample.jammer.take()
	sample.codebook.take()
	sample.intruder.position = Vector3(-10.5, 0, -1)
	await assert_eventually(func(): return Private.STATE_ATTACK in states(), 10)
	await press(KEY_F5)
	var chaser = states().find(Private.STATE_ATTACK)
	var place = sample.roster.units[chaser].get_driven_body().position
	await assert_eventually(is_over, 10)

	await press(KEY_F9)
	assert_false(is_over())
	assert_near(sample.intruder.position, Vector3(-10.5, 0, -1), 0.1)
	assert_eq(states()[chaser], Private.STATE_ATTACK)
	assert_near(sample.roster.units[chaser].get_driven_body().position, place, 0.6)
	assert_true(sample.intruder.has_jammer and sample.jeep.available and sample.was_seen)
	assert_false(sample.commander.get_driven_body().is_alive())
	assert_false(sample.get_node("Cameras/Gate/Searchlight/Light").visible)
	await assert_eventually(is_over, 10)


func test_guards_killed_since_the_save_live_again():
	await press(KEY_F5)
	sample.commander.get_driven_body().take_damage(INF)
	await seconds(1)
	await press(KEY_F9)
	assert_eq(sample.roster.in_the_field().size(), 15)
	assert_true(sample.get_node("Cameras/Gate/Searchlight/Light").visible)


func test_a_missing_or_damaged_save_is_refused_and_the_game_goes_on():
	var level = sample
	await press(KEY_F9)
	assert_has(notice(), "no save yet")
	await press(KEY_F5)
	var good = FileAccess.get_file_as_string(path)
	for damaged in [good.left(200), "[]", good.replace("battery", "flattery")]:
		FileAccess.open(path, FileAccess.WRITE).store_string(damaged)
		await press(KEY_F9)
		assert_has(notice(), "damaged")
	assert_eq(sample, level)


func test_a_lost_game_does_not_overwrite_the_save():
	await press(KEY_F5)
	var good = FileAccess.get_file_as_string(path)
	sample.intruder.take_damage(INF)
	await press(KEY_F5)
	assert_eq(FileAccess.get_file_as_string(path), good)
