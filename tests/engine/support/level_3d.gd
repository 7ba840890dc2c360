class_name SquadAITestLevel3D
extends SquadAITestLevel
## A story's level in 3D. Its plan lies in X and Z.

const WALL_HEIGHT := 3.0
const LOW_WALL_HEIGHT := 1.15


func _init(parent: Node) -> void:
	root = Node3D.new()
	root.name = "Level"
	parent.add_child(root)
	# Otherwise the map arrives after however many frames a worker thread happens to take.
	NavigationServer3D.map_set_use_async_iterations(root.get_world_3d().navigation_map, false)
	region = _region()


func point(at: Vector2) -> Variant:
	return Vector3(at.x, 0, at.y)


func plan(position: Variant) -> Vector2:
	return Vector2(position.x, position.z)


func facing(node: Node) -> Vector2:
	return plan(-body(node).global_basis.z).normalized()


func turn(node: Node, direction: Vector2) -> void:
	node.global_rotation.y = atan2(-direction.x, -direction.y)


func upright() -> Vector2:
	return NORTH


func ground(area: Rect2) -> void:
	block(area, -1, 0)


func wall(area: Rect2) -> Node:
	return block(area, 0, WALL_HEIGHT)


func low_wall(area: Rect2) -> Node:
	return block(area, 0, LOW_WALL_HEIGHT)


func hollow_wall(area: Rect2) -> Node:
	var solid := wall(area)
	var mesh := BoxMesh.new()
	mesh.size = solid.get_child(0).shape.size
	solid.get_child(0).shape = mesh.create_trimesh_shape()
	return solid


## A box that stands on [param area], between two heights.
func block(area: Rect2, bottom: float, top: float) -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = Vector3(area.size.x, top - bottom, area.size.y)
	return _solid(shape, point(area.get_center()) + Vector3.UP * (top + bottom) / 2)


## A slope over [param area] that rises eastward to [param height].
func ramp(area: Rect2, height: float) -> StaticBody3D:
	var shape := ConvexPolygonShape3D.new()
	var hull := PackedVector3Array()
	for z in [area.position.y, area.end.y]:
		hull.append(Vector3(area.position.x, 0, z))
		hull.append(Vector3(area.end.x, 0, z))
		hull.append(Vector3(area.end.x, height, z))
	shape.points = hull
	return _solid(shape, Vector3.ZERO)


## How far a body's origin is above the solid level below it.
func clearance(node: Node) -> float:
	var feet: Vector3 = body(node).global_position
	var ray := PhysicsRayQueryParameters3D.create(feet + Vector3.UP, feet + Vector3.DOWN * 50)
	if body(node) is CollisionObject3D:
		ray.exclude = [body(node).get_rid()]
	var hit: Dictionary = root.get_world_3d().direct_space_state.intersect_ray(ray)
	return feet.y - hit.position.y if hit else INF


func bake() -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	region.navigation_mesh = mesh
	region.bake_navigation_mesh(false)


func link(from: Vector2, to: Vector2) -> Node:
	var way := NavigationLink3D.new()
	way.start_position = point(from)
	way.end_position = point(to)
	root.add_child(way)
	return way


func patch(area: Rect2, layers: int = 1) -> Node:
	var mesh := NavigationMesh.new()
	mesh.vertices = PackedVector3Array(corners(area).map(point))
	mesh.add_polygon([0, 1, 2, 3])
	var part := _region()
	part.navigation_layers = layers
	part.navigation_mesh = mesh
	return part


func make(kind: String) -> Variant:
	return ClassDB.instantiate(kind + "3D")


func round_shape(radius: float) -> Node:
	var shape := CapsuleShape3D.new()
	shape.radius = radius
	shape.height = 1.8
	return _collision(shape, Vector3.UP * 0.9)


func box_shape(size: Vector2) -> Node:
	var shape := BoxShape3D.new()
	shape.size = Vector3(size.x, 2, size.y)
	return _collision(shape, Vector3.UP)


func _region() -> NavigationRegion3D:
	var part := NavigationRegion3D.new()
	NavigationServer3D.region_set_use_async_iterations(part.get_rid(), false)
	root.add_child(part)
	return part


func _solid(shape: Shape3D, centre: Vector3) -> StaticBody3D:
	var solid := StaticBody3D.new()
	solid.position = centre
	solid.add_child(_collision(shape, Vector3.ZERO))
	region.add_child(solid)
	return solid


func _collision(shape: Shape3D, centre: Vector3) -> CollisionShape3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = centre
	return collision
