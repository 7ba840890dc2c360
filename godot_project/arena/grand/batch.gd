class_name Batch
extends MultiMeshInstance3D
## Any number of copies of one mesh, drawn together. [method add] each, then [method submit].

## Three for each copy: the layout of a MultiMesh's buffer.
var _rows := PackedVector4Array()


func _init(mesh: Mesh = null) -> void:
	top_level = true
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh


## [param at] is in world space.
func add(at: Transform3D) -> void:
	var axes: Basis = at.basis
	_rows.append(Vector4(axes.x.x, axes.y.x, axes.z.x, at.origin.x))
	_rows.append(Vector4(axes.x.y, axes.y.y, axes.z.y, at.origin.y))
	_rows.append(Vector4(axes.x.z, axes.y.z, axes.z.z, at.origin.z))


## Shows what was added since the last call, and nothing else.
func submit() -> void:
	@warning_ignore("integer_division")
	var count: int = _rows.size() / 3
	if count > multimesh.instance_count:
		multimesh.instance_count = nearest_po2(count)
	multimesh.visible_instance_count = count
	if count > 0:
		_rows.resize(multimesh.instance_count * 3)
		multimesh.buffer = _rows.to_byte_array().to_float32_array()
		_rows.clear()
