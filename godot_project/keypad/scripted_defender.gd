extends Node3D
## Plays the defender in a demo. He stays put, shoots the raider nearest the keypad, and builds
## at the child markers in turn: a turret at each whose name starts with "Turret", else a field.

const TIME_LIMIT: float = 400.0

@export var sample: Sample
@export var workshop: Workshop
@export var roster: Roster
@export var keypad: Node3D

var _next: int = 0
var _seconds: float = 0.0


func _ready() -> void:
	set_physics_process(Sample.is_demo())


func _physics_process(delta: float) -> void:
	_seconds += delta
	if _seconds > TIME_LIMIT:
		sample.finish(false, "Out of time", "Neither side finished the job.")
	workshop.defender.reads_input = false
	_build()
	_shoot()


func take_over() -> void:
	set_physics_process(true)


func _build() -> void:
	var site: Marker3D = get_child(_next)
	var kind: Workshop.Kind = Workshop.Kind.FIELD
	if site.name.begins_with("Turret"):
		kind = Workshop.Kind.TURRET
	if workshop.energy >= Workshop.COSTS[kind]:
		workshop.build(kind, site.global_transform)
		_next = (_next + 1) % get_child_count()


func _shoot() -> void:
	if workshop.defender.get_readiness() < 1.0:
		return
	var choice: Node3D = null
	var least: float = INF
	for raider: Node in roster.in_the_field():
		var body: Node3D = roster.body_of(raider)
		var distance: float = body.global_position.distance_to(keypad.global_position)
		if distance < least and workshop.defender.can_attack(body):
			least = distance
			choice = body
	workshop.defender.attack(choice)
