extends NavigationRegion3D
## Scatters cover from a seed, the same from both ends, and bakes the navigation mesh round it.

const SANDBAGS: PackedScene = preload("res://common/props/sandbags.tscn")
const BARRIER: PackedScene = preload("res://common/props/barrier.tscn")
const ROCK: PackedScene = preload("res://common/props/rock.tscn")
const TENT: PackedScene = preload("res://common/props/tent.tscn")
const PINE: PackedScene = preload("res://common/props/pine.tscn")
const LONE_PROPS: Array[PackedScene] = [
	ROCK,
	ROCK,
	preload("res://common/props/crates.tscn"),
	preload("res://common/props/barrels.tscn"),
	preload("res://common/props/crate_stack.tscn"),
	preload("res://common/props/container.tscn"),
	preload("res://common/props/rusty_container.tscn"),
	preload("res://common/props/truck.tscn"),
]
## Half the size of the ground's collider.
const EXTENT: Vector2 = Vector2(132.0, 95.0)
## Each half of the field has this many plots, with one piece of cover on each.
const PLOTS: Vector2i = Vector2i(4, 22)
const PLOT_SIZE: Vector2 = Vector2(7.0, 8.4)
const ROAD_VERGE: float = 2.0
const BREASTWORK_SHARE: float = 0.58
## The armies' first lines form up on the bare ground between the plots and the tents.
const CAMP_LINE: float = 55.0
const TENT_SPACING: int = 16
const FOREST_DEPTH: float = 30.0
const TREE_SPACING: float = 5.0

@export var random_seed: int = 1

var _random := RandomNumberGenerator.new()


func _ready() -> void:
	_random.seed = random_seed
	for column: int in PLOTS.x:
		for row: int in PLOTS.y:
			var plot: Vector2 = Vector2(column + 0.5, row + 0.5 - PLOTS.y / 2.0) * PLOT_SIZE
			_furnish(Vector3(ROAD_VERGE + plot.x, 0.0, plot.y) + _jitter(1.1))
	for along: int in range(-5 * TENT_SPACING, 6 * TENT_SPACING, TENT_SPACING):
		_place_pair(TENT, Transform3D(Basis(Vector3.UP, -PI / 2.0), Vector3(CAMP_LINE, 0.0, along)))
	bake_navigation_mesh(false)
	_plant_forest()


## A path costs more the more polygons the mesh has, and a long wall adds no more than a short one.
func _furnish(place: Vector3) -> void:
	if _random.randf() < BREASTWORK_SHARE:
		var prop: PackedScene = SANDBAGS if _random.randf() < 0.75 else BARRIER
		var line := Transform3D(
			Basis(Vector3.UP, PI / 2.0 + _random.randf_range(-0.35, 0.35)), place
		)
		for along: float in [-1.5, 1.5]:
			_place_pair(prop, line.translated_local(Vector3.RIGHT * along))
	else:
		var prop: PackedScene = LONE_PROPS[_random.randi() % LONE_PROPS.size()]
		_place_pair(prop, Transform3D(Basis(Vector3.UP, _random.randf() * TAU), place))


func _place_pair(scene: PackedScene, at: Transform3D) -> void:
	for turn: float in [0.0, PI]:
		var prop: Node3D = scene.instantiate()
		prop.transform = at.rotated(Vector3.UP, turn)
		add_child(prop)


func _plant_forest() -> void:
	var pine: Node3D = PINE.instantiate()
	add_child(pine)
	var forest := Batch.new(MeshMerger.merge(pine))
	pine.free()
	var reach := Vector2i((EXTENT + Vector2.ONE * FOREST_DEPTH) / TREE_SPACING)
	for column: int in range(-reach.x, reach.x + 1):
		for row: int in range(-reach.y, reach.y + 1):
			var place: Vector3 = Vector3(column, 0.0, row) * TREE_SPACING + _jitter(2.0)
			var is_outside: bool = absf(place.x) > EXTENT.x + 2.0 or absf(place.z) > EXTENT.y + 2.0
			if is_outside and absf(place.x) > ROAD_VERGE * 2.5:
				var size: Vector3 = Vector3.ONE * _random.randf_range(1.1, 1.9)
				forest.add(Transform3D(Basis.from_scale(size), place))
	forest.submit()
	add_child(forest)


func _jitter(metres: float) -> Vector3:
	return Vector3(_random.randf_range(-metres, metres), 0.0, _random.randf_range(-metres, metres))
