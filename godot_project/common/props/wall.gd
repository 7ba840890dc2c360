@tool
extends StaticBody3D
## A wall of any size. Physics bodies must not be scaled, so it resizes its parts instead.

@export var size: Vector3 = Vector3(4.0, 2.4, 0.6):
	set(value):
		size = value
		if is_node_ready():
			_resize()


func _ready() -> void:
	_resize()


func _resize() -> void:
	$Collision.shape.size = size
	$Collision.position.y = size.y / 2.0
	$Face.scale = size
	$Face.position.y = size.y / 2.0
	$Coping.scale = Vector3(size.x + 0.14, 0.14, size.z + 0.14)
	$Coping.position.y = size.y
