class_name TrialGround
extends NavigationRegion3D
## A level of plain boxes, baked when it is finished. North is -Z.

const WALL_HEIGHT: float = 3.0
const DOOR_WIDTH: float = 2.0


func slab(area: Rect2, bottom: float, top: float) -> StaticBody3D:
	var size := Vector3(area.size.x, top - bottom, area.size.y)
	var centre := Vector3(area.get_center().x, (top + bottom) / 2.0, area.get_center().y)
	return _box(size, Transform3D(Basis.IDENTITY, centre), top <= 0.0)


func field() -> void:
	slab(Rect2(-60.0, -70.0, 120.0, 130.0), -1.0, 0.0)


## A wall along X or Z, with a door at each of [param doors] metres from its start.
func wall(from: Vector2, to: Vector2, doors: Array[float] = [], base: float = 0.0) -> void:
	var start: Vector2 = from
	for door: float in doors:
		var end: Vector2 = from.move_toward(to, door - DOOR_WIDTH / 2.0)
		slab(Rect2(start, end - start).abs().grow(0.2), base, base + WALL_HEIGHT)
		start = from.move_toward(to, door + DOOR_WIDTH / 2.0)
	slab(Rect2(start, to - start).abs().grow(0.2), base, base + WALL_HEIGHT)


## A slope that rises northward to [param height].
func ramp(area: Rect2, height: float) -> void:
	var size := Vector3(area.size.x, 0.2, Vector2(area.size.y, height).length())
	var centre := Vector3(area.get_center().x, height / 2.0 - 0.1, area.get_center().y)
	_box(size, Transform3D(Basis(Vector3.RIGHT, atan2(height, area.size.y)), centre), false)


## Waist-high crates in staggered rows.
func crates(area: Rect2) -> void:
	for row: int in int(area.size.y / 7.0):
		for column: int in int(area.size.x / 9.0):
			var corner := Vector2(column * 9.0 + row % 2 * 4.5, row * 7.0 + column % 2 * 2.0)
			slab(Rect2(area.position + corner, Vector2(2.0, 1.0)), 0.0, 1.15)


## Await it.
func finish() -> void:
	NavigationServer3D.map_set_use_async_iterations(get_navigation_map(), false)
	NavigationServer3D.region_set_use_async_iterations(get_rid(), false)
	navigation_mesh = NavigationMesh.new()
	navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	bake_navigation_mesh(false)
	for frame: int in 5:
		await get_tree().physics_frame


func _box(size: Vector3, placement: Transform3D, is_floor: bool) -> StaticBody3D:
	var solid := StaticBody3D.new()
	var collision := CollisionShape3D.new()
	var look := MeshInstance3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	look.mesh = BoxMesh.new()
	look.mesh.size = size
	look.material_override = StandardMaterial3D.new()
	look.material_override.albedo_color = Color("4d574b") if is_floor else Color("a39b8b")
	solid.transform = placement
	solid.add_child(collision)
	solid.add_child(look)
	add_child(solid)
	return solid
