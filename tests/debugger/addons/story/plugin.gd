@tool
extends EditorPlugin
## Runs the tab's test, in an editor that was started with `-- story`.


func _ready():
	if not "story" in OS.get_cmdline_user_args():
		return
	await EditorInterface.get_resource_filesystem().filesystem_changed
	await get_tree().create_timer(1).timeout
	var test = load("res://addons/story/tab_story.gd").new()
	add_child(test)
	add_debugger_plugin(test.remote)
	await test.tell()
	remove_debugger_plugin(test.remote)
	print("@test finished %d" % test.assertions)
	test.queue_free()
	get_tree().quit()
