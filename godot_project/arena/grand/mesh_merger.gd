class_name MeshMerger
extends RefCounted
## Freezes a model of many meshes into the single one that a MultiMesh needs.


## The visible meshes of [param model] as they stand in the world, with a surface for each material.
## They are added to [param mesh], if one is given.
static func merge(model: Node3D, mesh: ArrayMesh = ArrayMesh.new()) -> ArrayMesh:
	var surfaces: Dictionary[Material, SurfaceTool] = {}
	for part: Node in [model] + model.find_children("*", "MeshInstance3D"):
		if part is MeshInstance3D and part.is_visible_in_tree():
			var surface: SurfaceTool = surfaces.get_or_add(
				part.material_override, SurfaceTool.new()
			)
			surface.append_from(part.mesh, 0, part.global_transform)
	for material: Material in surfaces:
		# A copy, so that repainting the model leaves this mesh alone.
		surfaces[material].set_material(material.duplicate())
		surfaces[material].commit(mesh)
	return mesh
