class_name QuickSave
extends Node
## F5 saves and F9 loads. The director saves everything about the guards, so this adds only the
## game's own state. A load starts the level afresh and applies the save to it.

## Carries a save across the reload of the scene.
static var _pending: Dictionary = {}

@export var outpost: Sample
@export var director: SquadAIDirector
@export var intruder: Intruder
@export var pickups: Node
@export var radio_theft: RadioTheft

var path: String = "user://outpost_quick_save.json"


func _ready() -> void:
	if not _pending.is_empty():
		_apply.call_deferred(_pending)
		_pending = {}


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("quick_save"):
		_tell(save_game(), "Saved. F9 brings you back here.")
	elif event.is_action_pressed("quick_load"):
		_tell(load_game(), "")


## Returns what went wrong, or an empty string.
func save_game() -> String:
	if not outpost.outcome.is_empty():
		return "The game is over, so there is nothing to save."
	# Written aside and then moved, so that a failure leaves the last save whole.
	var draft: String = path + ".new"
	var file: FileAccess = FileAccess.open(draft, FileAccess.WRITE)
	var written: bool = file != null and file.store_string(JSON.stringify(_capture()))
	if file != null:
		file.close()
	if not written or DirAccess.rename_absolute(draft, path) != OK:
		return "Could not write %s." % ProjectSettings.globalize_path(path)
	return ""


## Returns what went wrong, or an empty string. A save that is refused changes nothing.
func load_game() -> String:
	if not FileAccess.file_exists(path):
		return "There is no save yet. F5 makes one."
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK or not _is_complete(json.data):
		return "The save is damaged. F5 makes a new one."
	if director.load_state(json.data["guards"]) != OK:
		return "The save does not fit this level. F5 makes a new one."
	_pending = json.data
	outpost.restart()
	return ""


## The properties to keep, by node.
func _kept() -> Dictionary[Node, PackedStringArray]:
	var kept: Dictionary[Node, PackedStringArray] = {
		outpost: PackedStringArray(["seconds", "was_seen"]),
		intruder: PackedStringArray(["position:x", "position:z", "rotation:y", "battery"]),
		intruder.jammer: PackedStringArray(["enabled"]),
		radio_theft: PackedStringArray(["callsign"]),
	}
	for searchlight: Node in get_tree().get_nodes_in_group("searchlights"):
		kept[searchlight] = PackedStringArray(["phase"])
	return kept


func _capture() -> Dictionary:
	var save: Dictionary = {"guards": director.save_state()}
	var kept: Dictionary[Node, PackedStringArray] = _kept()
	for node: Node in kept:
		for property: String in kept[node]:
			save[_key(node, property)] = node.get_indexed(property)
	for pickup: Pickup in pickups.get_children():
		save[_key(pickup, "taken")] = pickup.is_taken
	return save


func _apply(save: Dictionary) -> void:
	for pickup: Pickup in pickups.get_children():
		if save[_key(pickup, "taken")]:
			pickup.take()
	var kept: Dictionary[Node, PackedStringArray] = _kept()
	for node: Node in kept:
		for property: String in kept[node]:
			node.set_indexed(property, save[_key(node, property)])
	intruder.get_node("Camera").snap()
	director.load_state(save["guards"])
	# The dead fall in the next frame, and their notices would hide this one.
	create_tween().tween_callback(outpost.hud.show_notice.bind("Loaded.")).set_delay(0.05)


func _is_complete(save: Variant) -> bool:
	var model: Dictionary = _capture()
	return (
		save is Dictionary
		and model.keys().all(
			func(key: String) -> bool: return typeof(save.get(key)) == typeof(model[key])
		)
	)


func _key(node: Node, property: String) -> String:
	return "%s:%s" % [outpost.get_path_to(node), property]


func _tell(problem: String, success: String) -> void:
	if not problem.is_empty():
		outpost.hud.show_notice(problem, Palette.CAUTION)
	elif not success.is_empty():
		outpost.hud.show_notice(success)
