# physics: both, 2d
extends SquadAIStory
## Moving a target that nobody perceives changes no decision.
##
## A platoon chases an intruder, loses him and searches. Once he is invisible and silent he
## takes one of two routes, and every signal and every step of the soldiers is compared.

const SEEN_FOR := 150
const FRAMES := 1500
const WALLS := [Rect2(4, 4, 8, 1), Rect2(-6, -12, 1, 9)]


func test_the_route_of_an_unperceived_target_changes_nothing():
	var north := await play(Vector2(18, -16))
	var again := await play(Vector2(18, -16))
	var south := await play(Vector2(-4, 17))

	assert_true("state %d" % Private.STATE_SEARCH in north, "they lost him and searched")
	assert_eq(first_difference(north, again), "", "equal runs agree")
	assert_eq(first_difference(north, south), "", "and so does one with another route")


func play(hideout: Vector2) -> Array:
	level.root.free()
	await frames(5)
	level = new_level(self)
	level.field(Vector2(44, 44), WALLS)
	await frames(10)

	var commander := level.headquarters()
	var men := level.squad(Vector2(-2, 0), 3, EAST, commander)
	men += level.squad(Vector2(-16, -8), 3, WEST, commander)
	var intruder := level.intruder(Vector2(12, 0))
	# Bumping into him would be perceiving him.
	level.body(intruder).collision_layer = 0
	var trace := []
	for unit in [commander] + men:
		# The order in which physics resolves contacts is not ours to promise.
		unit.movement = Private.MOVEMENT_GLIDE
		unit.message_sent.connect(func(message): trace.append("message %d" % message.kind))
		unit.state_changed.connect(
			func(_from, to): trace.append_array(["state %d" % to, unit.explain()])
		)
		unit.move_requested.connect(func(goal): trace.append("goal " + var_to_str(goal)))

	for frame in FRAMES:
		intruder.visibility = float(frame < SEEN_FOR)
		if frame > SEEN_FOR:
			level.move(intruder, level.where(intruder).move_toward(hideout, 0.05))
		await frames(1)
		trace.append(var_to_str(men.map(func(man): return [level.where(man), man.get_awareness()])))
	assert_lt(level.distance(intruder, hideout), 0.1)
	return trace


func first_difference(one: Array, other: Array) -> String:
	for index in mini(one.size(), other.size()):
		if one[index] != other[index]:
			return "entry %d: %s, but then %s" % [index, one[index], other[index]]
	return "" if one.size() == other.size() else "one trace is longer"
