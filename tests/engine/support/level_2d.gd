class_name SquadAITestLevel2D
extends SquadAITestLevel
## A story's level in 2D.

const LOW_LAYER := 2

var pixels_per_meter := 32.0
var _grounds: Array[Rect2] = []
var _walls: Dictionary[Node, Rect2] = {}


func _init(parent: Node) -> void:
	root = Node2D.new()
	root.name = "Level"
	parent.add_child(root)
	# Otherwise the map arrives after however many frames a worker thread happens to take.
	NavigationServer2D.map_set_use_async_iterations(root.get_world_2d().navigation_map, false)
	region = _region()


func point(at: Vector2) -> Variant:
	return at * pixels_per_meter


func plan(position: Variant) -> Vector2:
	return position / pixels_per_meter


func facing(node: Node) -> Vector2:
	return Vector2.from_angle(body(node).global_rotation)


func turn(node: Node, direction: Vector2) -> void:
	node.global_rotation = direction.angle()


func upright() -> Vector2:
	return EAST


func ground(area: Rect2) -> void:
	_grounds.append(area)


func wall(area: Rect2) -> Node:
	var solid := StaticBody2D.new()
	solid.add_child(box_shape(area.size))
	_walls[solid] = area
	return add(solid, area.get_center())


func low_wall(area: Rect2) -> Node:
	var solid := wall(area)
	solid.collision_layer = LOW_LAYER
	director().low_cover_mask = LOW_LAYER
	return solid


func hollow_wall(area: Rect2) -> Node:
	var solid := wall(area)
	var outline := CollisionPolygon2D.new()
	outline.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	outline.polygon = _outline(Rect2(-area.size / 2, area.size))
	solid.get_child(0).free()
	solid.add_child(outline)
	return solid


func bake() -> void:
	var source := NavigationMeshSourceGeometryData2D.new()
	for area in _grounds:
		source.add_traversable_outline(_outline(area))
	for solid in _walls:
		if solid.is_inside_tree():
			source.add_obstruction_outline(_outline(_walls[solid]))
	var polygon := NavigationPolygon.new()
	polygon.agent_radius = 0.5 * pixels_per_meter
	NavigationServer2D.bake_from_source_geometry_data(polygon, source)
	region.navigation_polygon = polygon


func link(from: Vector2, to: Vector2) -> Node:
	var way := NavigationLink2D.new()
	way.start_position = point(from)
	way.end_position = point(to)
	root.add_child(way)
	return way


func patch(area: Rect2, layers: int = 1) -> Node:
	var polygon := NavigationPolygon.new()
	polygon.vertices = _outline(area)
	polygon.add_polygon([0, 1, 2, 3])
	var part := _region()
	part.navigation_layers = layers
	part.navigation_polygon = polygon
	return part


func make(kind: String) -> Variant:
	return ClassDB.instantiate(kind + "2D")


func round_shape(radius: float) -> Node:
	var collision := CollisionShape2D.new()
	collision.shape = CircleShape2D.new()
	collision.shape.radius = radius * pixels_per_meter
	return collision


func box_shape(size: Vector2) -> Node:
	var collision := CollisionShape2D.new()
	collision.shape = RectangleShape2D.new()
	collision.shape.size = point(size)
	return collision


func _region() -> NavigationRegion2D:
	var part := NavigationRegion2D.new()
	NavigationServer2D.region_set_use_async_iterations(part.get_rid(), false)
	root.add_child(part)
	return part


func _outline(area: Rect2) -> PackedVector2Array:
	return PackedVector2Array(corners(area).map(point))
