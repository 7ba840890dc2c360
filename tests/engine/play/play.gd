extends SquadAIStory
## Stories with a player who moves as a game's does, and collides with what he walks into.

const GRAVITY := 20.0
const MOVEMENTS := [Private.MOVEMENT_SLIDE, Private.MOVEMENT_GLIDE, Private.MOVEMENT_EXTERNAL]

var _external := []
## Until this frame a new body's collider may still be at the origin, where it would shove a man.
var _settled_at := 0


func _physics_process(_delta):
	if Engine.get_physics_frames() < _settled_at:
		return
	for man in _external:
		var look := level.plan(man.get_look_direction())
		if look:
			level.turn(level.body(man), look)
		step(man, level.plan(man.get_desired_velocity()))


## Throws the level away, for the next of a series.
func start_over() -> void:
	_external.clear()
	level.root.free()
	level = new_level(self)


## With MOVEMENT_EXTERNAL, the story moves him as a game would.
func set_movement(men: Array, movement: int) -> void:
	for man in men:
		man.movement = movement
	if movement == Private.MOVEMENT_EXTERNAL:
		_external += men
		_settled_at = Engine.get_physics_frames() + 2


## Moves a character for one frame. In 3D he falls, and leaves the floor at [param jump] m/s.
func step(node: Node, velocity: Vector2, jump := 0.0) -> void:
	var body := level.body(node)
	if is_flat():
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.velocity = level.point(velocity)
	else:
		var rise: float = jump if body.is_on_floor() else body.velocity.y - GRAVITY / 60
		body.velocity = level.point(velocity) + Vector3.UP * rise
	body.move_and_slide()


## A condition that takes him a step along [param stops], and holds once he has passed them all.
func walking(player: Node, stops: Array, speed: float) -> Callable:
	var left := stops.duplicate()
	return func():
		if left and level.distance(player, left[0]) < (0.6 if left.size() > 1 else 0.15):
			left.pop_front()
		step(player, level.where(player).direction_to(left[0]) * speed if left else Vector2.ZERO)
		return left.is_empty()


## Puts a body in 3D at a height.
func lift(node: Node, height: float) -> Node:
	level.body(node).position.y = height
	return node


func riflemen(values := {}) -> SquadAIProfile:
	return profile(values, SquadAIProfile.preset("normal"))


func seeded(number: int) -> RandomNumberGenerator:
	var random := RandomNumberGenerator.new()
	random.seed = hash(number)
	level.director().random_seed = number
	return random


## The seeds of a property test, which SQUAD_AI_SEED and SQUAD_AI_SOAK change.
func seeds(count: int) -> Array:
	var only := OS.get_environment("SQUAD_AI_SEED")
	return [only.to_int()] if only else range(count * soak())
