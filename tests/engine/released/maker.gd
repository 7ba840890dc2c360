extends SquadAIRaid
## The base of the scripts that write a release's fixtures. See docs/testing.md.

const Fixture := preload("fixture.gd")

var folder := Fixture.HOME.path_join(OS.get_environment("SQUAD_AI_RELEASE"))


func before_each() -> void:
	assert(OS.get_environment("SQUAD_AI_RELEASE") != "", "Set SQUAD_AI_RELEASE to the version.")
	DirAccess.make_dir_recursive_absolute(folder)


func write(path: String, text: String) -> void:
	assert_true(FileAccess.open(path, FileAccess.WRITE).store_string(text), path)


func write_notes(fixture: String, notes: Dictionary) -> void:
	write(fixture + ".txt", var_to_str(notes) + "\n")


func write_scene(fixture: String, root: Node) -> void:
	for node in root.find_children("*", "", true, false):
		if node.owner == null:
			node.owner = root
	var scene := PackedScene.new()
	assert_eq(scene.pack(root), OK)
	assert_eq(ResourceSaver.save(scene, fixture + ".tscn"), OK)
