extends SquadAITest
## Opens a sample as the current scene, the way the menu does.

var sample:
	get:
		return get_tree().current_scene


func open(title):
	get_tree().change_scene_to_file("res://%s/%s.tscn" % [title, title])
	await get_tree().scene_changed
	await frames(2)


func press(key):
	for pressed in [true, false]:
		var event = InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await frames(2)


func is_over():
	return sample.outcome != ""


func radio_lines():
	var lines = sample.get_node("Hud/RadioLog").get_children()
	return "\n".join(lines.map(func(line): return line.get_node("%Words").text))
