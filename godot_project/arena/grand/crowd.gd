class_name Crowd
extends MultiMeshInstance3D
## Gives a SquadAICrowd its mesh: the kit's figure with a flag, which soldier.gdshader poses.

const FIGURE: PackedScene = preload("res://addons/squad_ai/kit/3d/figure.tscn")
const SHADER: Shader = preload("soldier.gdshader")

var men := SquadAICrowd.new()


func _init() -> void:
	multimesh = MultiMesh.new()
	add_child(men)


func dress(uniform: Color, marking: Color) -> void:
	var figure: SquadAIFigure3D = FIGURE.instantiate()
	add_child(figure)
	figure.top_level = true
	figure.transform = Transform3D.IDENTITY
	figure.paint(uniform, marking)
	var mesh: ArrayMesh = MeshMerger.merge(figure)
	var first_of_flag: int = mesh.get_surface_count()
	var aerial: Node3D = figure.get_node("Hips/Torso/Aerial")
	aerial.show()
	# Its foot at the origin, and its pennant streaming behind.
	aerial.global_transform = Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(0.0, 0.4, 0.0))
	MeshMerger.merge(aerial, mesh)
	figure.free()
	for surface: int in mesh.get_surface_count():
		var material := ShaderMaterial.new()
		material.shader = SHADER
		material.set_shader_parameter("color", mesh.surface_get_material(surface).albedo_color)
		material.set_shader_parameter("is_flag", surface >= first_of_flag)
		mesh.surface_set_material(surface, material)
	multimesh.mesh = mesh
