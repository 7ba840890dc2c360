extends NavigationAgent2D
## Plays the thief, its parent, in a demo. He walks to each pickup in turn, and shoots any guard
## he can.

const TIME_LIMIT: float = 180.0

@export var sample: Sample
@export var pickups: Node2D
@export var roster: Roster

var _seconds: float = 0.0

@onready var _thief: SquadAIPlayer2D = get_parent()


func _ready() -> void:
	set_physics_process(false)
	if Sample.is_demo():
		take_over()


func _physics_process(delta: float) -> void:
	_seconds += delta
	if _seconds > TIME_LIMIT:
		sample.finish(false, "Out of time", "The thief never got back to the van.")
	for guard: Node in roster.in_the_field():
		_thief.attack(roster.body_of(guard))
	_thief.direction = Vector2.ZERO
	for pickup: Node in pickups.get_children():
		if pickup.available:
			_walk_to(pickup.global_position)
			return


func take_over() -> void:
	_thief.reads_input = false
	set_physics_process(true)


func _walk_to(point: Vector2) -> void:
	if point != target_position:
		target_position = point
	if not is_navigation_finished():
		_thief.direction = _thief.global_position.direction_to(get_next_path_position())
