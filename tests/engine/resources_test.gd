extends SquadAIRaid
## Profiles and roles as files, and the classes as Godot sees them.


## Writes a file that is deleted with the returned handle.
func scratch_file(text: String) -> FileAccess:
	var file := FileAccess.create_temp(FileAccess.WRITE, "squad_ai", "ron")
	file.store_string(text)
	file.flush()
	return file


func test_the_shipped_presets_agree():
	var rifleman: SquadAIProfile = load("res://addons/squad_ai/presets/rifleman.tres")
	assert_eq(rifleman.to_ron(), SquadAIProfile.preset("rifleman").to_ron())
	for difficulty in ["easy", "normal", "hard"]:
		var loaded := SquadAIProfile.new()
		assert_eq(loaded.load_ron("res://addons/squad_ai/presets/%s.ron" % difficulty), OK)
		assert_eq(loaded.to_ron(), SquadAIProfile.preset(difficulty).to_ron())
	expect_warning('no preset "brutal"')
	assert_eq(SquadAIProfile.preset("brutal"), null)


func test_a_role_round_trips_through_ron():
	keypad = level.trigger(Vector2.ZERO)
	var original := role([step(SquadAIStep.KIND_ACTION, 2.5, level.marker(Vector2.ONE))])
	original.steps[0].action = &"hack"
	original.pinned = true
	var file := scratch_file(original.to_ron())
	var copy := SquadAIRole.new()
	var changes := record(copy, "changed")
	assert_eq(copy.load_ron(file.get_path()), OK)
	assert_eq([copy.pinned, copy.steps.size(), changes.size()], [true, 1, 1])
	for property in ["kind", "anchor", "duration", "action"]:
		assert_eq(copy.steps[0].get(property), original.steps[0].get(property))


func test_a_bad_file_is_refused_with_its_line_and_changes_nothing():
	expect_error("line 3: there is no field `sight_rnage`; did you mean `sight_range`?")
	expect_error('cannot open "res://nothing.ron"')
	var file := scratch_file("(\n    walk_speed: 3,\n    sight_rnage: 5,\n)")
	var kept := profile({"walk_speed": 1.0})
	assert_eq(kept.load_ron(file.get_path()), ERR_PARSE_ERROR)
	assert_eq(kept.load_ron("res://nothing.ron"), ERR_FILE_NOT_FOUND)
	assert_eq(kept.walk_speed, 1.0)


func test_plain_arrays_and_strings_are_accepted():
	var untyped: Variant = SquadAIRole.new()
	untyped.steps = [SquadAIStep.new()]
	var trigger: Variant = level.trigger(Vector2.ZERO)
	trigger.secondaries = [untyped, untyped]
	trigger.faction = "raiders"
	assert_eq([untyped.steps.size(), trigger.secondaries.size()], [1, 2])
	assert_eq(trigger.faction, &"raiders")


func test_a_saved_scene_keeps_its_wiring_and_loads_on_another_thread():
	var men := level.squad(Vector2.ZERO, 2)
	men[0].profile = profile({"walk_speed": 3.0})
	men[0].patrol_route = level.route([Vector2(8, 0), Vector2.ZERO])
	level.field()
	for node in level.root.find_children("*", "", true, false):
		node.owner = level.root
	var scene := PackedScene.new()
	scene.pack(level.root)
	var folder := DirAccess.create_temp("squad_ai")
	var path := folder.get_current_dir().path_join("level.tscn")
	ResourceSaver.save(scene, path)
	var man_path: NodePath = level.root.get_path_to(men[1])
	level.root.free()

	ResourceLoader.load_threaded_request(path)
	var copy: Node = ResourceLoader.load_threaded_get(path).instantiate()
	add_child(copy)
	var man: Private = copy.get_node(man_path)
	assert_eq(man.get_effective_profile().walk_speed, 3.0)
	await wait_for_a_path(copy.find_children("*", "SquadLeader")[0])
	await assert_eventually(func(): return level.where(man).x > 4, 10)


func test_the_inspector_gets_groups_ranges_and_units():
	var properties := {}
	for info in SquadAIProfile.new().get_property_list():
		properties[info.name] = info
	assert_eq(properties["Sight"].usage, PROPERTY_USAGE_GROUP)
	assert_eq(properties["sight_range"].hint_string, "0,500,0.001,suffix:m")
	assert_eq(properties["max_helpers"].type, TYPE_INT)
	assert_true(properties["sight_range"].usage & PROPERTY_USAGE_STORAGE != 0)
