class_name Workshop
extends Node3D
## Builds turrets and force fields at the cursor, for energy. They become its children.

enum Kind { TURRET, FIELD }

const SCENES: Array[PackedScene] = [
	preload("res://keypad/turret.tscn"), preload("res://keypad/force_field.tscn")
]
const ACTIONS: Array[StringName] = [&"build_turret", &"build_field"]
const COSTS: Array[float] = [50.0, 25.0]
const FOOTPRINTS: Array[Vector3] = [Vector3(1.0, 0.5, 1.0), Vector3(3.0, 0.5, 0.4)]
## A field snaps square to the parapet, whose gaps it is made for.
const TURN_STEPS: Array[float] = [PI / 8.0, PI / 2.0]
const CAPACITY: float = 100.0
const ENERGY_PER_SECOND: float = 1.5
const SALVAGE: float = 4.0
const NOTHING: int = -1
## The middle of the field to its edges, in metres.
const HALF_FIELD: Vector2 = Vector2(27.0, 15.0)

@export var defender: SquadAIPlayer3D
@export var hud: SampleHud

var energy: float = CAPACITY
## The kind whose key is held, or NOTHING.
var aiming: int = NOTHING


func _physics_process(delta: float) -> void:
	energy = minf(energy + ENERGY_PER_SECOND * delta, CAPACITY)


func _unhandled_key_input(event: InputEvent) -> void:
	for kind: int in Kind.values():
		if event.is_action_pressed(ACTIONS[kind]):
			aiming = kind
		elif event.is_action_released(ACTIONS[kind]) and aiming == kind:
			aiming = NOTHING
			var site: Transform3D = get_site(kind)
			if build(kind, site) == null:
				hud.show_notice(objection_to(kind, site), Palette.CAUTION)


## At the cursor, facing away from the defender.
func get_site(kind: Kind) -> Transform3D:
	var point: Vector3 = defender.get_cursor_point()
	var away: Vector3 = point - defender.global_position
	var yaw: float = snappedf(atan2(-away.x, -away.z), TURN_STEPS[kind])
	return Transform3D(Basis(Vector3.UP, yaw), Vector3(point.x, 0.0, point.z))


## Why that cannot be built there, or an empty string.
func objection_to(kind: Kind, site: Transform3D) -> String:
	if not defender.is_alive():
		return "Nobody is there to build it."
	if energy < COSTS[kind]:
		return "That takes %d energy." % COSTS[kind]
	if absf(site.origin.x) > HALF_FIELD.x or absf(site.origin.z) > HALF_FIELD.y:
		return "That is outside the field."
	var footprint := BoxShape3D.new()
	footprint.size = FOOTPRINTS[kind]
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = footprint
	query.transform = site.translated(Vector3.UP * 0.6)
	var blocked: bool = not get_world_3d().direct_space_state.intersect_shape(query, 1).is_empty()
	return "Something is in the way." if blocked else ""


## Returns null if there is an objection.
func build(kind: Kind, site: Transform3D) -> Defence:
	if not objection_to(kind, site).is_empty():
		return null
	energy -= COSTS[kind]
	var defence: Defence = SCENES[kind].instantiate()
	defence.transform = site
	add_child(defence, true)
	return defence


func add_salvage() -> void:
	energy = minf(energy + SALVAGE, CAPACITY)
