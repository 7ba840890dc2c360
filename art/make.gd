extends SceneTree
## Writes the kit's rigged soldier and every sound. See docs/architecture.md for the command.

const Anatomy: GDScript = preload("soldier/anatomy.gd")
const Clips: GDScript = preload("soldier/clips.gd")
const Model: GDScript = preload("soldier/model.gd")
const Sounds: GDScript = preload("sounds.gd")
const BlendTree: GDScript = preload("soldier/blend_tree.gd")

const RIGGED: String = "res://../addons/squad_ai/kit/3d/rigged/"


func _initialize() -> void:
	var soldier := Node3D.new()
	soldier.name = "Soldier"
	root.add_child(soldier)
	var skeleton: Skeleton3D = Anatomy.skeleton()
	soldier.add_child(skeleton)
	Model.dress(skeleton)
	var player := AnimationPlayer.new()
	player.add_animation_library("", Clips.library())
	soldier.add_child(player)

	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(soldier, state)
	document.write_to_filesystem(state, ProjectSettings.globalize_path(RIGGED + "soldier.glb"))
	ResourceSaver.save(BlendTree.new().build(), RIGGED + "soldier_tree.tres")
	Sounds.new().write_all()
	quit()
