extends Node3D
## Plays the intruder in a demo. He walks from one child marker to the next, and shoots at a guard
## who comes too close. A marker's metadata gives his `gait` on the way to it, a `wait` in
## seconds there, a point to `throw` a stone at, and how `clear` of guards the next marker must be
## before he goes on, in metres.

const ARRIVAL: float = 0.3
const TOO_CLOSE: float = 4.5
const TIME_LIMIT: float = 180.0

@export var sample: Sample
@export var intruder: Intruder
@export var roster: Roster

var _next: int = 0
var _wait: float = 0.0
var _clearance: float = 0.0
var _seconds: float = 0.0


func _ready() -> void:
	set_physics_process(false)
	if Sample.is_demo():
		take_over()


func _physics_process(delta: float) -> void:
	_seconds += delta
	if _seconds > TIME_LIMIT:
		sample.finish(false, "Out of time", "The intruder never got back to the jeep.")
	for guard: Node3D in _guards_near(intruder, TOO_CLOSE):
		intruder.attack(guard)
	_wait -= delta
	intruder.direction = Vector3.ZERO
	if _wait > 0.0 or _next == get_child_count():
		return
	var marker: Marker3D = get_child(_next)
	if _clearance == 0.0 or _guards_near(marker, _clearance).is_empty():
		_clearance = 0.0
		_walk_to(marker)


func take_over() -> void:
	intruder.reads_input = false
	set_physics_process(true)


func _walk_to(marker: Marker3D) -> void:
	var offset: Vector3 = (marker.global_position - intruder.global_position).slide(Vector3.UP)
	intruder.gait = SquadAIPlayer3D.Gait[marker.get_meta("gait", "walk").to_upper()]
	intruder.direction = offset.normalized()
	if offset.length() > ARRIVAL:
		return
	_next += 1
	_wait = marker.get_meta("wait", 0.0)
	_clearance = marker.get_meta("clear", 0.0)
	if marker.has_meta("throw"):
		intruder.throw_stone(marker.get_meta("throw"))


func _guards_near(place: Node3D, radius: float) -> Array[Node3D]:
	var near: Array[Node3D] = []
	for guard: Node in roster.in_the_field():
		var body: Node3D = roster.body_of(guard)
		if body.global_position.distance_to(place.global_position) < radius:
			near.append(body)
	return near
