# physics: jolt, 2d
# timeout: 300
extends SquadAIDoorways
## Doors are locked, opened and switched at random while squads patrol and chase.

const WALLS := [-7.0, 7.0]
const GAPS := [-14.0, 0.0, 14.0]

var doors := []
var men := []
var faults := []
var random := RandomNumberGenerator.new()


func build():
	level.ground(Rect2(-FIELD / 2, FIELD))
	for y in WALLS:
		partition(y, GAPS)
		for x in GAPS:
			var door := kit("door", Vector2(x, y))
			door.link.crossing_started.connect(check_start.bind(door))
			door.locked = random.randf() < 0.6
			doors.append(door)
	bake_scene()
	for x in [-10, 10]:
		var squad := level.squad(Vector2(x, 13 * signf(x)), 4)
		squad[0].patrol_route = level.route([Vector2(-x, 14), Vector2(x, 0), Vector2(x, -14)])
		men += squad


func check_start(unit, _from, _to, door):
	if door.locked and "guards" not in door.key_factions:
		faults.append("%s went through a locked door" % unit.explain())


## Notes anyone who is inside a wall, or inside a door that is not open.
func has_fault() -> bool:
	for man in men:
		var at := level.where(man)
		if WALLS.any(func(y): return absf(at.y - y) < 0.2):
			if not doors.any(func(door): return level.distance(door, at) < 1 and door.is_open()):
				faults.append("at %s: %s" % [at, man.explain()])
	return not faults.is_empty()


func meddle(intruder):
	var door = doors[random.randi() % doors.size()]
	match random.randi() % 6:
		0, 1:
			door.locked = not door.locked
		2:
			door.key_factions = [[], ["staff"], ["guards"]][random.randi() % 3]
		3:
			door.open()
		4:
			door.link.get_parent().enabled = not door.link.get_parent().enabled
		5:
			var place := Vector2(random.randf_range(-18, 18), random.randi_range(-1, 1) * 14)
			level.move(intruder, place)
			level.director().report_sighting(null, level.point(place))


func run(seed_value: int):
	random.seed = seed_value
	build()
	var crossings := record(doors.map(func(door): return door.link), "crossing_started")
	var refusals := record(doors.map(func(door): return door.link), "crossing_refused")
	var intruder := level.intruder(Vector2(18, 0))
	for turn in 100 * soak():
		meddle(intruder)
		# He cannot die, and would keep them in one place if he never slipped away.
		intruder.enabled = turn % 10 < 3
		if await until(has_fault, 2):
			break
	assert_gt(crossings.size(), 8)
	assert_gt(refusals.size(), 0)

	# One way through each wall is left, and they are told nothing.
	level.body(intruder).free()
	for index in doors.size():
		doors[index].key_factions = []
		doors[index].locked = index not in [seed_value % 3, 3 + (seed_value + 1) % 3]
		doors[index].link.get_parent().enabled = true
	for goal in [Vector2(0, -15), Vector2(0, 15)]:
		men[0].order_goto(level.point(goal + WEST * 3))
		men[4].order_goto(level.point(goal + EAST * 3))
		var have_arrived := all_near(men, goal, 7)
		if not await assert_eventually(func(): return has_fault() or have_arrived.call(), 240):
			fail("\n".join(men.map(func(man): return "%s %s" % [level.where(man), man.explain()])))
	assert_eq(faults, [])


func test_seed_1():
	await run(1)


func test_seed_2():
	await run(2)
