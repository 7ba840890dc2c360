@tool
extends StaticBody3D
## A box of any size, standing on its origin. Physics bodies must not be scaled, so it resizes
## its parts instead.

@export var size: Vector3 = Vector3.ONE:
	set(value):
		size = value
		_fit()
@export var material: Material:
	set(value):
		material = value
		_fit()


func _ready() -> void:
	_fit()


func _fit() -> void:
	if is_node_ready():
		$Collision.shape.size = size
		$Collision.position.y = size.y / 2.0
		$Mesh.transform = Transform3D(Basis.from_scale(size), $Collision.position)
		$Mesh.material_override = material
