extends SceneTree
## Compiles the scripts named after `--`, so that Godot prints their errors.
## The name `specimen` stands for an untyped script in the addon.


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		if path == "specimen":
			_compile_specimen()
		else:
			load("res://" + path)
	quit()


func _compile_specimen() -> void:
	var script: GDScript = GDScript.new()
	script.resource_path = "res://addons/squad_ai/specimen.gd"
	script.source_code = "var untyped = 1\n"
	script.reload()
