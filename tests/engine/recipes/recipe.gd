extends SquadAIStory
## A story that runs the scripts printed in docs/recipes.


## The script in the given code block of a page, counted from 0.
func recipe(page: String, block: int = 0) -> GDScript:
	var text := FileAccess.get_file_as_string("res://tests/recipes/pages/%s.md" % page)
	var script := GDScript.new()
	script.source_code = text.split("```gdscript")[block + 1].get_slice("```", 0)
	assert_eq(script.reload(), OK, "it compiles")
	return script


## A character who runs [param script] and has a Private inside, not yet in the tree.
func soldier(script: Script = null) -> Node:
	var body := level.character()
	body.set_script(script)
	var rank := Private.new()
	body.add_child(rank, true)
	return body


## Gives everything under [param node] to it, as the editor would, and packs it.
func pack(node: Node) -> PackedScene:
	for part in node.find_children("*", "", true, false):
		part.owner = node
	var scene := PackedScene.new()
	assert_eq(scene.pack(node), OK)
	node.free()
	return scene


## A path that no other test or run uses.
func scratch_path(extension: String) -> String:
	return OS.get_temp_dir().path_join("squad_ai_%d.%s" % [OS.get_process_id(), extension])
