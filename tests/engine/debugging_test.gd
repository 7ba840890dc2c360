extends SquadAIStory
## The overlay, the monitors and the recorder. The editor's tab is tested in tests/debugger.


func overlay():
	return level.director().get_node_or_null("SquadAIOverlay/Canvas")


func monitor(title):
	return Performance.get_custom_monitor("Squad AI/" + title)


func scratch_file():
	var folder = DirAccess.create_temp("squad_ai")
	set_meta("folder", folder)
	return folder.get_current_dir().path_join("level.replay")


## Looks at [param place], and gives the pixel at which it shows.
func look_at_place(place):
	if is_flat():
		get_viewport().canvas_transform = Transform2D(0, Vector2(200, 150) - level.point(place))
		return Vector2(200, 150)
	var camera = Camera3D.new()
	add_child(camera)
	camera.look_at_from_position(level.point(place) + Vector3(0, 12, 9), level.point(place))
	camera.position.x += 3
	return camera.unproject_position(level.point(place))


# physics: jolt, 2d
func test_the_overlay_draws_the_chosen_layers_where_the_soldier_is():
	get_window().size = Vector2i(640, 360)
	level.field()
	level.private(Vector2(6, 4)).callsign = "[b]Able"
	var pixel = look_at_place(Vector2(6, 4))
	await frames(3)
	assert_eq(overlay(), null, "it is off by default")

	level.director().debug_draw = true
	level.director().debug_layers = SquadAIDirector.DEBUG_STATE
	await frames(3)
	assert_eq(overlay().get_line_ends().size(), 0)
	assert_eq(overlay().get_labels().size(), 1)
	assert_has(overlay().get_labels()[0][0], "[b]Able")
	assert_near(overlay().get_labels()[0][1], pixel, 1.0 if is_flat() else 60.0)

	level.director().debug_layers = SquadAIDirector.DEBUG_CONES
	await frames(3)
	assert_eq(overlay().get_labels().size(), 0)
	assert_gt(overlay().get_line_ends().size(), 8)
	assert_true(Array(overlay().get_line_ends()).all(func(end): return end.is_finite()))

	level.director().debug_draw = false
	await frames(3)
	assert_eq(overlay(), null)
	level.director().debug_draw = true
	await frames(3)
	assert_gt(overlay().get_line_ends().size(), 8, "it comes back")


func test_the_overlay_draws_nothing_behind_the_camera_or_without_one():
	level.field()
	level.private(Vector2.ZERO)
	level.director().debug_draw = true
	await frames(3)
	assert_eq(overlay().get_line_ends().size(), 0)
	var camera = Camera3D.new()
	add_child(camera)
	camera.position = Vector3(0, 2, -200)
	await frames(3)
	assert_eq(overlay().get_line_ends().size() + overlay().get_labels().size(), 0)
	camera.rotate_y(PI)
	await frames(3)
	assert_gt(overlay().get_line_ends().size(), 0)


# physics: jolt, 2d
func test_the_monitors_count():
	assert_eq(monitor("Units"), 0.0)
	level.field()
	var men = level.squad(Vector2.ZERO, 3, EAST, level.headquarters())
	men[1].order_goto(level.point(Vector2(-15, 0)))
	await wait_for_a_path(men[1])
	var sent = record(men, "message_sent")
	level.intruder(level.where(men[0]) + Vector2(8, 0))
	men[1].order_goto(level.point(Vector2(15, 0)))
	var peaks = {"Step time (ms)": 0, "Rays per second": 0, "Paths per second": 0}
	peaks["Messages per second"] = 0
	for sample in 10:
		await seconds(0.5)
		for title in peaks:
			peaks[title] = max(peaks[title], monitor(title))
	assert_eq(monitor("Units"), 4.0)
	assert_gt(sent.size(), 0)
	for title in peaks:
		assert_gt(peaks[title], 0, title)
	level.root.get_children().map(func(node): node.queue_free())
	await frames(3)
	assert_eq(monitor("Units"), 0.0)


func test_a_recording_grows_until_its_path_is_cleared():
	var path = scratch_file()
	level.field()
	level.private(Vector2.ZERO)
	level.director().record_path = path
	await frames(5)
	var early = FileAccess.get_file_as_string(path)
	assert_has(early, "Squad AI recording")
	await frames(5)
	level.director().record_path = ""
	await frames(2)
	var whole = FileAccess.get_file_as_string(path)
	assert_gt(whole.length(), early.length())
	await frames(5)
	assert_eq(FileAccess.get_file_as_string(path), whole)


func test_recording_cannot_start_late():
	expect_warning("already running")
	var path = scratch_file()
	level.field()
	level.private(Vector2.ZERO)
	await frames(5)
	level.director().record_path = path
	await frames(5)
	assert_false(FileAccess.file_exists(path))


func test_a_recording_never_replaces_another_kind_of_file():
	expect_warning("is not a recording")
	var path = scratch_file()
	FileAccess.open(path, FileAccess.WRITE).store_string("[gd_scene]")
	level.field()
	level.private(Vector2.ZERO)
	level.director().record_path = path
	await frames(5)
	assert_eq(FileAccess.get_file_as_string(path), "[gd_scene]")


func test_a_recording_that_cannot_be_written_is_warned_of_once():
	expect_warning("cannot write its recording")
	level.field()
	var guard = level.private(Vector2.ZERO)
	level.intruder(Vector2(8, 0))
	level.director().record_path = scratch_file().path_join("no/such/folder")
	await assert_eventually(all_in([guard], Private.STATE_ATTACK), 3, "the level runs on")
