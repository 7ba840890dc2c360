# physics: jolt, 2d
extends SquadAIRaid
## Each configuration warning appears, and clears once it is put right. No frame passes, so no
## simulation sees the mistakes.


func assert_warns(node: Node, text: String) -> void:
	var warnings := SquadAIChecks.get_warnings(node)
	if assert_eq(warnings.size(), 1, str(warnings)):
		assert_has(warnings[0], text)


func assert_clear(node: Node) -> void:
	assert_eq(SquadAIChecks.get_warnings(node), PackedStringArray())


func test_a_rank_is_warned_of_his_body_superior_route_objective_and_profile():
	level.wall(Rect2(9, 9, 1, 1))
	level.field()
	var leader := SquadLeader.new()
	level.root.add_child(leader)
	assert_warns(leader, "This node has no body")
	var body := level.add(level.character(), Vector2.ZERO, EAST, leader)
	assert_clear(leader)

	leader.superior = level.enlist(SquadLeader.new(), Vector2(3, 0), EAST, leader)
	assert_warns(leader, "his own superior")
	leader.superior = level.marker(Vector2.ZERO)
	assert_warns(leader, "not an officer")
	leader.superior = null
	leader.patrol_route = level.route([])
	assert_warns(leader, "has no waypoints")
	level.add(level.make("Marker"), Vector2.ONE, EAST, leader.patrol_route)
	assert_clear(leader)

	leader.objective = self
	assert_warns(leader, "cannot be an objective")
	leader.objective = null
	leader.profile = profile({"hearing": -1.0})
	assert_warns(leader, "`hearing` is -1")
	leader.profile.hearing = 1
	assert_clear(leader)

	leader.reparent(level.marker(Vector2(5, 5)))
	assert_warns(leader, "is moved or turned")
	leader.reparent(level.region)
	assert_warns(leader, '"%s" is under a navigation region' % body.name)
	leader.reparent(level.root)
	assert_clear(leader)
	level.root.free()


func test_a_level_is_warned_of_its_navigation_and_sight_mask():
	var men := level.squad(Vector2.ZERO, 2)
	level.root.remove_child(level.region)
	assert_clear(men[0])
	var wall := level.add(level.make("StaticBody"), Vector2(5, 0))
	assert_warns(men[0], "no navigation mesh")
	assert_clear(men[1])
	level.root.add_child(level.region)
	assert_warns(men[0], "has no baked navigation mesh")
	level.patch(Rect2(-5, -5, 10, 10))
	assert_clear(men[0])

	wall.collision_layer = 4
	assert_warns(men[0], "nothing blocks sight")
	assert_warns(level.director(), "nothing blocks sight")
	level.director().sight_mask = 4
	assert_clear(level.director())
	assert_clear(men[0])
	var second := SquadAIDirector.new()
	level.root.add_child(second)
	assert_warns(second, "second director")
	level.root.free()


# physics: jolt
func test_a_level_is_warned_of_a_wall_with_no_collider():
	level.field()
	var guard := level.private(Vector2.ZERO)
	var wall := CSGBox3D.new()
	wall.name = "Wall"
	wall.add_child(CSGBox3D.new())
	level.region.add_child(wall)
	assert_warns(guard, '"Wall" has no collider')
	wall.use_collision = true
	assert_clear(guard)
	level.root.free()


func test_a_trigger_and_a_marker_are_warned_of_what_they_lack():
	keypad = ObjectivesTrigger.new()
	level.root.add_child(keypad)
	assert_warns(keypad, "has no area")
	keypad.add_child(level.make("Area"))
	assert_warns(keypad, "encloses nothing")
	keypad.get_child(0).add_child(level.round_shape(0.9))
	var post := level.marker(Vector2.ONE)
	keypad.primary = role([step(SquadAIStep.KIND_GO_TO, 0, post)])
	assert_clear(keypad)
	post.name = "Renamed"
	assert_warns(keypad, "leads to no Node")
	keypad.primary.steps[0].anchor = keypad.get_path_to(post)
	assert_clear(keypad)

	for marker in [SquadAITarget.new(), SquadAIJammer.new(), SquadAICover.new()]:
		keypad.add_child(marker)
		assert_warns(marker, "has no body")
		marker.body = post
		assert_clear(marker)

	var link := SquadAILink.new()
	keypad.add_child(link)
	assert_warns(link, "describes no link")
	link.reparent(level.link(Vector2.ZERO, Vector2.ONE))
	assert_clear(link)
	level.root.free()
