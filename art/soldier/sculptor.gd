extends RefCounted
## Builds one skinned mesh out of tubes and boxes.

const Anatomy: GDScript = preload("anatomy.gd")
const _SIDES: int = 10
const _COLORS: Dictionary[String, Color] = {
	"Uniform": Color("7d8a5c"),
	"Marking": Color("e2a33c"),
	"Skin": Color("d2a184"),
	"Leather": Color("3a342e"),
	"Webbing": Color("54574b"),
	"Steel": Color("30343b"),
	"Flame": Color("ffe2a0"),
}

## The name of the material of what is added next.
var material: String

var _surfaces: Dictionary[String, SurfaceTool] = {}
var _materials: Dictionary[String, StandardMaterial3D] = {}


func _init() -> void:
	for title: String in _COLORS:
		_materials[title] = StandardMaterial3D.new()
		_materials[title].resource_name = title
		_materials[title].albedo_color = _COLORS[title]
	_materials["Flame"].shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED


## Each ring is [height, half width, half depth, forward shift, bone], and may name a second bone
## to share it with. They go from the bottom up.
func tube(x: float, rings: Array[Array]) -> void:
	var first: Array = rings.front().duplicate()
	var last: Array = rings.back().duplicate()
	for cap: Array in [first, last]:
		cap[1] = 0.0
		cap[2] = 0.0
	var closed: Array = [first] + rings + [last]
	for level: int in closed.size() - 1:
		for side: int in _SIDES:
			for corner: Vector2i in [
				Vector2i(0, 0),
				Vector2i(1, 0),
				Vector2i(1, 1),
				Vector2i(0, 0),
				Vector2i(1, 1),
				Vector2i(0, 1)
			]:
				var ring: Array = closed[level + corner.y]
				var angle: float = TAU * ((side + corner.x) % _SIDES) / _SIDES
				var point := Vector3(
					x + cos(angle) * ring[1], ring[0], ring[3] + sin(angle) * ring[2]
				)
				_add(point, ring.slice(4), 0)


func box(bone: String, centre: Vector3, size: Vector3, tilt: float = 0.0) -> void:
	var shape := BoxMesh.new()
	shape.size = size
	for point: Vector3 in shape.get_faces():
		_add(centre + point.rotated(Vector3.RIGHT, tilt), [bone], -1)


func attach(skeleton: Skeleton3D, title: String) -> void:
	var mesh := ArrayMesh.new()
	for surface: SurfaceTool in _surfaces.values():
		surface.generate_normals()
		surface.index()
		surface.commit(mesh)
	_surfaces.clear()
	var part := MeshInstance3D.new()
	part.name = title
	part.mesh = mesh
	part.skin = skeleton.create_skin_from_rest_transforms()
	part.skeleton = ^".."
	skeleton.add_child(part)


func _add(point: Vector3, bones: Array, smooth_group: int) -> void:
	if not _surfaces.has(material):
		_surfaces[material] = SurfaceTool.new()
		_surfaces[material].begin(Mesh.PRIMITIVE_TRIANGLES)
		_surfaces[material].set_material(_materials[material])
	var indices := PackedInt32Array([0, 0, 0, 0])
	var weights := PackedFloat32Array([0, 0, 0, 0])
	for slot: int in bones.size():
		indices[slot] = Anatomy.BONES.keys().find(bones[slot])
		weights[slot] = 1.0 / bones.size()
	var surface: SurfaceTool = _surfaces[material]
	surface.set_smooth_group(smooth_group)
	surface.set_bones(indices)
	surface.set_weights(weights)
	surface.add_vertex(point)
