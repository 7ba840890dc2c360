extends RefCounted
## Where a release's fixtures are, and what is noted of them when they are made. The tests take the
## same notes after loading, and compare.

const HOME := "res://tests/released"
## Each gives the same answer just after a load as it did at the save.
const GETTERS := [
	"get_state",
	"get_rank",
	"get_acting_superior",
	"get_subordinates",
	"get_squad_leader",
	"get_squad_goal",
	"get_awareness",
	"get_detection",
	"get_aggression",
	"get_suspicion",
	"is_panicked",
	"get_slot",
	"get_contacts",
]
const TRIGGER_GETTERS := ["get_holders", "get_queue", "get_progress", "is_completed"]
const CONTACT := ["target_body", "position", "source", "age", "is_confirmed", "witness", "relays"]


## One folder for each release.
static func folders() -> Array:
	return Array(DirAccess.get_directories_at(HOME)).map(HOME.path_join)


static func in_this_space(folder: String, fixture: String) -> String:
	return folder.path_join(fixture + ("_2d" if OS.has_feature("2d") else "_3d"))


static func read_notes(fixture: String) -> Dictionary:
	return str_to_var(FileAccess.get_file_as_string(fixture + ".txt"))


static func ranks(level: Node) -> Array:
	var is_rank := func(node): return node is Private or node is SquadLeader or node is Commander
	return level.find_children("*", "", true, false).filter(is_rank)


## The addon's properties that a scene or resource file holds.
static func stored_properties(object: Object) -> Array:
	var script: Script = object.get_script()
	var all := object.get_property_list().filter(func(it): return it.usage & PROPERTY_USAGE_STORAGE)
	if script != null:
		return all.filter(func(it): return it.usage & PROPERTY_USAGE_SCRIPT_VARIABLE)
	if ClassDB.class_get_api_type(object.get_class()) != ClassDB.API_EXTENSION:
		return []
	var own := ClassDB.class_get_property_list(object.get_class(), true).map(
		func(it): return it.name
	)
	return all.filter(func(it): return it.name in own)


## Every stored value of a resource or a node, or of all the nodes of a scene, by name.
static func values(object: Object, scene: Node = null) -> Dictionary:
	var notes := {}
	for property in stored_properties(object):
		_note(notes, property.name, object.get(property.name), scene)
	if object == scene:
		for node in scene.find_children("*", "", true, false):
			_note(notes, str(scene.get_path_to(node)), values(node, scene), scene)
	return notes


## What a game can see of its soldiers and objectives, by name.
static func situation(level: Node) -> Dictionary:
	var notes := {}
	for node in ranks(level) + level.find_children("*", "ObjectivesTrigger"):
		var seen := {}
		for getter in TRIGGER_GETTERS if node is ObjectivesTrigger else GETTERS:
			seen[getter] = node.call(getter)
		if node is not ObjectivesTrigger and node.get_driven_body() != null:
			seen.position = node.get_driven_body().global_position
		_note(notes, str(level.get_path_to(node)), seen, level)
	notes.hostile = level.get_node("Director").is_hostile(&"guards", &"traders")
	return notes


static func _note(notes: Dictionary, key: String, value: Variant, scene: Node) -> void:
	if value is Resource:
		_note(notes, key, values(value), scene)
	elif value is SquadAIContact:
		for property in CONTACT:
			_note(notes, key + "." + property, value.get(property), scene)
	elif value is Dictionary:
		for part in value:
			_note(notes, key + "." + part, value[part], scene)
	elif value is Array:
		notes[key + ".size"] = value.size()
		for index in value.size():
			_note(notes, "%s.%d" % [key, index], value[index], scene)
	else:
		notes[key] = scene.get_path_to(value) if value is Node else value
