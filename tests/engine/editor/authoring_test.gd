# timeout: 300
@tool
extends SquadAITest
## The editor's tools, worked through their own buttons in a real editor.


func open(path: String) -> Node:
	EditorInterface.open_scene_from_path(path)
	await frames(10)
	return EditorInterface.get_edited_scene_root()


func open_new(root: Node, child: Node) -> Node:
	root.name = "Level"
	root.add_child(child, true)
	child.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	ResourceSaver.save(scene, "res://scratch.tscn")
	return await open("res://scratch.tscn")


func press(object: Object, text: String) -> void:
	EditorInterface.inspect_object(null)
	EditorInterface.inspect_object(object)
	await frames(5)
	var buttons := EditorInterface.get_inspector().find_children("*", "Button", true, false)
	var matching := buttons.filter(func(button): return button.text == text)
	if assert_eq(matching.size(), 1, text):
		matching[0].pressed.emit()
	await frames(5)


func part(title: String) -> Node:
	return get_tree().root.find_child(title, true, false)


func choose(dimension: String, text: String) -> void:
	var popup: PopupMenu = part("SquadAIMenu" + dimension).get_popup()
	var texts := range(popup.item_count).map(popup.get_item_text)
	popup.id_pressed.emit(popup.get_item_id(texts.find(text)))
	await frames(5)


func choose_file(path: String) -> void:
	var dialog := EditorInterface.get_base_control().get_node("SquadAIRonDialog")
	dialog.file_selected.emit(path)
	await frames(5)


func history_of(object: Object) -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(object))


## Every stored value of every node, as the file on disk gives them.
func contents(path: String) -> Dictionary:
	var root: Node = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	var values := {}
	for node in [root] + root.find_children("*"):
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				var key := "%s:%s" % [root.get_path_to(node), property.name]
				values[key] = plain(node.get(property.name), root)
	root.free()
	return values


func plain(value: Variant, root: Node) -> Variant:
	if value is Array:
		return value.map(plain.bind(root))
	if value is Node:
		return root.get_path_to(value)
	if value is Object:
		return value.to_ron() if value.has_method("to_ron") else value.get_class()
	return str(value)


func test_buttons_add_a_body_and_troops_that_can_be_undone_and_saved():
	var level := await open_new(Node3D.new(), Commander.new())
	var commander: Commander = level.get_child(0)
	await press(commander, "Add Kit Body")
	assert_true(commander.get_driven_body() is CharacterBody3D)
	await press(commander, "Add Squad")
	await choose("3D", "Add Platoon")
	assert_eq(
		level.get_children().map(func(node): return node.name), [&"Commander", &"Squad", &"Platoon"]
	)

	for edit in 3:
		history_of(level).undo()
	assert_eq([level.get_child_count(), commander.get_child_count()], [1, 0])
	for edit in 3:
		history_of(level).redo()
	EditorInterface.save_scene_as("res://scratch.tscn", false)
	var saved := contents("res://scratch.tscn")
	assert_eq(saved["Squad/Leader/SquadLeader:superior"], ^"Commander")
	assert_has(saved, "Commander/Body:collision_layer")
	assert_eq(get_tree().root.find_child("SquadAITicker", false, false), null, "nothing runs")

	var profile := SquadAIProfile.preset("hard")
	commander.profile = profile
	await press(profile, "Export RON")
	await choose_file("res://scratch.ron")
	assert_eq(FileAccess.get_file_as_string("res://scratch.ron"), profile.to_ron())
	await press(profile, "Import RON")
	await choose_file("res://addons/squad_ai/presets/easy.ron")
	assert_eq(profile.to_ron(), SquadAIProfile.preset("easy").to_ron())
	history_of(profile).undo()
	assert_eq(profile.to_ron(), SquadAIProfile.preset("hard").to_ron())


func test_troops_stand_on_the_floor_and_the_toolbar_lists_their_warnings():
	var ground := CSGBox3D.new()
	ground.size = Vector3(40, 1, 40)
	ground.use_collision = true
	var level := await open_new(Node3D.new(), ground)
	var count: Button = part("SquadAIWarnings3D")
	assert_false(count.visible)
	await choose("3D", "Add Soldier")
	await choose("3D", "Add Player")
	var soldier: Node3D = level.get_node("Soldier")
	assert_near(soldier.position.y, 0.5, 0.011)
	assert_near(level.get_node("Player").position, soldier.position + Vector3(1.5, 0, 0), 0.02)
	assert_true(level.is_editable_instance(soldier))

	level.set_editable_instance(soldier, false)
	await assert_eventually(func(): return count.visible, 10)
	assert_eq(count.text, "1")
	assert_has(count.get_child(0).dialog_text, "Soldier/Private\nThis node is in a level with no")
	level.get_child(0).free()
	await assert_eventually(func(): return not count.visible, 10)

	assert_false(part("Squad AI").is_visible_in_tree())
	await choose("3D", "Open Debugger")
	assert_true(part("Squad AI").is_visible_in_tree())


func test_opening_and_saving_a_sample_changes_nothing():
	var samples := 0
	for folder in DirAccess.get_directories_at("res://"):
		var path := "res://%s/%s.tscn" % [folder, folder]
		if not FileAccess.file_exists(path):
			continue
		samples += 1
		var before := contents(path)
		var level := await open(path)
		EditorInterface.get_selection().add_node(level)
		await seconds(1)
		for node in level.find_children("*"):
			assert_eq(SquadAIChecks.get_warnings(node), PackedStringArray(), path + node.name)
		EditorInterface.save_scene_as(path, false)
		var after := contents(path)
		assert_eq(after.size(), before.size(), path)
		assert_eq(before.keys().filter(func(key): return before[key] != after.get(key)), [], path)
	assert_gt(samples, 2)


func test_project_settings_lists_the_extended_constants_as_off_by_default():
	var setting := "squad_ai/compatibility/extended_constants"
	assert_eq(ProjectSettings.property_get_revert(setting), false)
