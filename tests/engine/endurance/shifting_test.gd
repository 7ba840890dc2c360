# physics: jolt, 2d
# timeout: 300
extends SquadAIDecks
## A level of six districts sails, jumps and streams at random, with bridges and links between
## them that open and close, while squads patrol and chase.

const SIDE := 12.0
const GAP := 4.0
## A man may be this far off open ground, as when he is jostled.
const LEEWAY := 0.6
## Frames that a man has to get off a way that has closed under him.
const GRACE := 300

## Each has a node, the area that it makes walkable, and the frame at which it was closed.
var districts := []
var ways := []
var pillars: Array[Rect2] = []
var men := []
var faults := []
var random := RandomNumberGenerator.new()


func part(node: Node, area: Rect2) -> Dictionary:
	node.reparent(level.region)
	return {node = node, area = area, closed_at = -1}


func centre(index: int) -> Vector2:
	return Vector2(index % 3 - 1, floorf(index / 3.0) - 0.5) * (SIDE + GAP)


## Eight squares round a pillar, in one region.
func district(at: Vector2) -> Dictionary:
	var area := Rect2(at - Vector2.ONE * SIDE / 2, Vector2.ONE * SIDE)
	var node := level.patch(area)
	var mesh = NavigationPolygon.new() if is_flat() else NavigationMesh.new()
	var vertices := []
	for index in 16:
		vertices.append(level.point(area.position + Vector2(index % 4, index >> 2) * SIDE / 3))
	mesh.vertices = vertices
	for first in [0, 1, 2, 4, 6, 8, 9, 10]:
		mesh.add_polygon([first, first + 1, first + 5, first + 4])
	node.set("navigation_polygon" if is_flat() else "navigation_mesh", mesh)
	pillars.append(Rect2(at - Vector2.ONE * 1.4, Vector2.ONE * 2.8))
	level.wall(pillars[-1])
	return part(node, area)


func build():
	level.ground(Rect2(-30, -20, 60, 40))
	for index in 6:
		districts.append(district(centre(index)))
	for pair in [[0, 1], [1, 2], [3, 4], [4, 5], [0, 3], [1, 4], [2, 5]]:
		var middle := (centre(pair[0]) + centre(pair[1])) / 2
		var along := (centre(pair[1]) - middle).normalized() * (GAP / 2 + 0.5)
		var area := Rect2(middle - Vector2.ONE * GAP / 2, Vector2.ONE * GAP)
		var is_link := random.randf() < 0.4
		var node := level.link(middle - along, middle + along) if is_link else level.patch(area)
		ways.append(part(node, area))
	launch()
	for index in [0, 5]:
		var squad := level.squad(centre(index) + Vector2(2, 4), 3)
		squad[0].patrol_route = level.route(
			[index, 2, 3].map(func(i): return centre(i) + SOUTH * 4)
		)
		for man in squad:
			man.movement = Private.MOVEMENT_GLIDE if index == 0 else Private.MOVEMENT_SLIDE
		men += squad


func is_usable(piece: Dictionary) -> bool:
	return piece.closed_at < 0 or Engine.get_physics_frames() - piece.closed_at < GRACE


func has_fault() -> bool:
	for man in men:
		var at := aboard(man)
		var holds := func(piece): return is_usable(piece) and piece.area.grow(LEEWAY).has_point(at)
		if pillars.any(func(pillar): return pillar.has_point(at)):
			faults.append("in a pillar at %s: %s" % [at, man.explain()])
		elif not (districts + ways).any(holds) or absf(height(man)) > 0.3:
			faults.append("off open ground at %s: %s" % [at, man.explain()])
	return not faults.is_empty()


func switch(piece: Dictionary, is_on: bool):
	if is_on != (piece.closed_at < 0):
		piece.closed_at = -1 if is_on else Engine.get_physics_frames()
		piece.node.enabled = is_on


## As a game would, it unloads no district that has anyone in it or on his way into it.
func stream(piece: Dictionary):
	if not piece.node.is_inside_tree():
		level.region.add_child(piece.node)
		piece.closed_at = -1
	elif not men.any(func(man): return piece.area.grow(GAP + 1).has_point(aboard(man))):
		level.region.remove_child(piece.node)
		piece.closed_at = Engine.get_physics_frames() - GRACE


func meddle(intruder):
	match random.randi() % 7:
		0, 1:
			switch(ways[random.randi() % ways.size()], random.randf() < 0.6)
		2, 3:
			stream(districts[random.randi() % districts.size()])
		4:
			velocity = Vector2.from_angle(random.randf() * TAU) * random.randi_range(0, 2) * 4
			spin = random.randi_range(-1, 1) * 0.04
		5:
			shift_origin(Vector2(random.randi_range(-1, 1) * 500, 9) - level.where(deck))
		6:
			var place = spot(centre(random.randi() % 6) + NORTH * 4)
			level.body(intruder).global_position = place
			level.director().report_sighting(null, place)


func run(seed_value: int):
	random.seed = seed_value
	build()
	var intruder := level.intruder(centre(2) + NORTH * 4)
	level.body(intruder).reparent(deck)
	var sightings := record(men, "contact_gained")
	await seconds(0.5)
	for turn in 80 * soak():
		meddle(intruder)
		intruder.enabled = turn % 10 < 4
		if await until(has_fault, 2):
			break
	assert_gt(sightings.size(), 0)

	level.body(intruder).free()
	for piece in districts.filter(func(piece): return not piece.node.is_inside_tree()):
		stream(piece)
	for piece in ways:
		switch(piece, piece != ways[seed_value % ways.size()])
	velocity = Vector2(5, 0)
	await seconds(1)
	for goal in [centre(2), centre(3)]:
		men[0].order_goto(spot(goal + NORTH * 4))
		men[3].order_goto(spot(goal + SOUTH * 4))
		var is_over := func():
			return has_fault() or men.all(func(man): return aboard(man).distance_to(goal) < 9)
		if not await assert_eventually(is_over, 180):
			fail("\n".join(men.map(func(man): return "%s %s" % [aboard(man), man.explain()])))
	assert_eq(faults, [])


func test_seed_1():
	await run(1)


func test_seed_2():
	await run(2)
