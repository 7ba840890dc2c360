extends SceneTree
## Writes the extension's help into the folder named after `--`, for Godot's doctool to merge. It
## also prints what the doctool leaves out: each property's order, inspector group and range.


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	for page: String in ClassDB.class_call_static("SquadAIHelp", "get_pages"):
		var title: String = page.get_slice('<class name="', 1).get_slice('"', 0)
		FileAccess.open(folder.path_join(title + ".xml"), FileAccess.WRITE).store_string(page)
		_print_properties(title, ClassDB.class_get_property_list(title, true))
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		if entry.path.begins_with("res://addons/squad_ai/"):
			_print_properties(entry.class, load(entry.path).get_script_property_list())
	quit()


func _print_properties(title: String, properties: Array[Dictionary]) -> void:
	var group: String = ""
	for property: Dictionary in properties:
		if property.usage & PROPERTY_USAGE_GROUP:
			group = property.name
			continue
		var shown_in: String = group if property.usage & PROPERTY_USAGE_EDITOR else ""
		var limits: String = property.hint_string if property.hint == PROPERTY_HINT_RANGE else ""
		printt("@property", title, shown_in, limits, property.name)
