@tool
extends EditorPlugin
## Runs the one test named after `--` inside the editor, once that has scanned the project.


func _ready() -> void:
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().create_timer(0.5).timeout
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var test: SquadAITest = load(arguments[0]).new()
	add_child(test)
	await test.call(arguments[1])
	print("@test finished %d" % test.assertions)
	test.free()
	await get_tree().create_timer(0.5).timeout
	get_tree().quit()
