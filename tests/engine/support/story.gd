class_name SquadAIStory
extends SquadAITest
## A test that builds a level, runs it and asserts. With `2d` in its `# physics:` comment it also
## runs in 2D, unchanged.

const EAST := SquadAITestLevel.EAST
const WEST := SquadAITestLevel.WEST
const NORTH := SquadAITestLevel.NORTH
const SOUTH := SquadAITestLevel.SOUTH

var level: SquadAITestLevel


func before_each() -> void:
	level = new_level(self)


func is_flat() -> bool:
	return OS.has_feature("2d")


func new_level(parent: Node) -> SquadAITestLevel:
	if is_flat():
		return SquadAITestLevel2D.new(parent)
	return SquadAITestLevel3D.new(parent)


## A list that grows with each emission of a signal by any of [param sources]: the argument if
## there is one, or else all of them as an array.
func record(sources: Variant, signal_name: StringName) -> Array:
	var heard := []
	for source in sources if sources is Array else [sources]:
		source.connect(
			signal_name,
			func(...arguments): heard.append(arguments[0] if arguments.size() == 1 else arguments)
		)
	return heard


func of_kind(messages: Array, kind: int) -> Array:
	return messages.filter(func(message): return message.kind == kind)


## A profile with the given values, and defaults for the rest.
func profile(values: Dictionary, base := SquadAIProfile.new()) -> SquadAIProfile:
	for property in values:
		assert_true(property in base, property)
		base.set(property, values[property])
	return base


## The conditions below are for [method until] and the assertions that wait.
func all_in(units: Array, state: int) -> Callable:
	return func(): return units.all(func(unit): return unit.get_state() == state)


func any_in(units: Array, state: int) -> Callable:
	return func(): return units.any(func(unit): return unit.get_state() == state)


func all_near(units: Array, place: Variant, reach: float) -> Callable:
	return func(): return units.all(func(unit): return level.distance(unit, place) <= reach)


func filled(list: Array, size: int = 1) -> Callable:
	return func(): return list.size() >= size


## Lets real time pass until he has a path, for a map that syncs on a worker thread.
func wait_for_a_path(man: Node) -> void:
	while man.get_path_ahead().is_empty():
		OS.delay_msec(10)
		await frames(1)


## Waits until he is at the goal, and says whether he was well inside the area on the way.
func treads_on(area: Rect2, man: Node, goal: Vector2) -> bool:
	var steps := []
	var arrived := func():
		steps.append(level.where(man))
		return level.distance(man, goal) < 0.7
	await assert_eventually(arrived, 30, "he reaches %s" % goal)
	return steps.any(area.grow(-0.2).has_point)


## The least distance between any two of them.
func tightest_gap(units: Array) -> float:
	var least := INF
	for index in units.size():
		for other in units.slice(index + 1):
			least = minf(least, level.distance(units[index], other))
	return least


## Kills them where nobody will see it or find them.
func spirit_away(units: Array) -> void:
	for unit in units:
		unit.corpse_hidden = true
		unit.report_death()
		level.body(unit).collision_layer = 0
