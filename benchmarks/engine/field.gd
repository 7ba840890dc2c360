class_name Field
extends NavigationRegion3D
## The level: 200 m square, 400 seeded blocks, and one intruder running laps.

const SIDE: float = 200.0
const HALF: float = 95.0
## A walled yard, seen from above, that no path leads into.
const PEN: Rect2 = Rect2(-6, -86, 12, 12)

var intruder := Node3D.new()
## A point of the mesh inside the pen.
var sealed_spot: Vector3

var _rng := RandomNumberGenerator.new()
var _lap: float = 0.0


func _ready() -> void:
	_rng.seed = 1
	_add_block(Vector3(0, -0.5, 0), Vector3(SIDE, 1, SIDE))
	_furnish()
	if navigation_mesh == null:
		_bake()
	add_child(intruder)


func _physics_process(delta: float) -> void:
	_lap += delta * 0.1
	intruder.position = Vector3(cos(_lap), 0, sin(_lap)) * 50.0


## The map syncs on a worker thread, so this waits in wall time as well as in frames.
func wait_until_navigable() -> void:
	var sample: Vector3 = to_global(Vector3(50, 0, 50))
	while (
		NavigationServer3D.map_get_iteration_id(get_navigation_map()) == 0
		or NavigationServer3D.map_get_closest_point_owner(get_navigation_map(), sample) != get_rid()
	):
		OS.delay_msec(5)
		await get_tree().physics_frame


## Four waypoints, each within 20 m of a random centre on both axes.
func make_route() -> PackedVector3Array:
	var centre: Vector3 = to_global(_scatter(HALF - 20))
	var route := PackedVector3Array()
	for i: int in 4:
		route.append(spot_near(centre, 20))
	return route


func spot_near(centre: Vector3, reach: float) -> Vector3:
	var spot: Vector3 = centre + _scatter(reach)
	if PEN.grow(1.5).has_point(Vector2(to_local(spot).x, to_local(spot).z)):
		spot.z = position.z + PEN.end.y + 2.0
	return NavigationServer3D.region_get_closest_point(get_rid(), spot)


## Stands a new body on the floor. One that is not [param solid] is a plain Node3D.
func add_body(at: Vector3, solid: bool) -> Node3D:
	var body: Node3D = _make_character() if solid else Node3D.new()
	body.position = to_local(at) * Vector3(1, 0, 1)
	add_child(body)
	return body


static func _make_character() -> CharacterBody3D:
	var body := CharacterBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.position.y = 1.0
	body.add_child(collider)
	body.collision_layer = 2
	return body


func _furnish() -> void:
	for i: int in 400:
		var size := Vector3(_rng.randf_range(1, 6), 3, _rng.randf_range(1, 6))
		var centre: Vector3 = _scatter(HALF)
		if not PEN.grow(3.0).has_point(Vector2(centre.x, centre.z)):
			_add_block(centre + Vector3.UP * 1.5, size)
	var middle := Vector3(PEN.get_center().x, 1.5, PEN.get_center().y)
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var size: Vector3 = Vector3(PEN.size.x, 3, PEN.size.y) - side.abs() * (PEN.size.x - 0.5)
		_add_block(middle + side * PEN.size.x / 2.0, size)
	sealed_spot = to_global(middle.slide(Vector3.UP))


func _bake() -> void:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.filter_baking_aabb = AABB(Vector3(-SIDE / 2, -1, -SIDE / 2), Vector3(SIDE, 3, SIDE))
	# The bake takes a block for hollow. This drops the islands inside, where men would be sealed in.
	mesh.region_min_size = 28.0
	navigation_mesh = mesh
	bake_navigation_mesh(false)


func _scatter(reach: float) -> Vector3:
	return Vector3(_rng.randf_range(-reach, reach), 0, _rng.randf_range(-reach, reach))


func _add_block(at: Vector3, size: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = size
	var collider := CollisionShape3D.new()
	collider.shape = box
	var block := StaticBody3D.new()
	block.add_child(collider)
	block.position = at
	add_child(block)
