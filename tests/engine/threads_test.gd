# physics: jolt, 2d
extends SquadAIStory
## Other threads: a use of a node either works, or is refused whole with one error.

const REFUSED := "which was used from another thread"


class Controller:
	extends Node
	var rank: Private
	var answers := []

	func _physics_process(_delta: float) -> void:
		answers.append(rank.get_desired_velocity())
		rank.knock_out()
		rank.visibility = 0.25


func on_a_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func test_a_refused_death_leaves_him_whole_and_can_be_reported_again():
	expect_error(REFUSED, 4)
	level.field()
	var man := level.private(Vector2.ZERO)
	var player := level.intruder(Vector2(-10, 0))
	await frames(5)
	for method in [man.report_death, man.knock_out, man.reset, player.report_death]:
		on_a_thread(method)
	await frames(5)
	assert_eq(man.get_state(), Private.STATE_PATROL)
	level.move(player, Vector2(5, 0))
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 3)
	var attacks := record(man, "attack_requested")
	on_a_thread(func(): man.report_death.call_deferred())
	await assert_throughout(attacks.is_empty, 5)
	assert_eq(man.get_state(), Private.STATE_DEAD)


func test_every_method_of_a_node_in_the_tree_is_refused_once():
	level.field()
	var nodes := [level.director(), level.intruder(Vector2(-10, 0)), level.trigger(Vector2(9, 9))]
	nodes.append_array([level.headquarters()] + level.squad(Vector2.ZERO, 2))
	await frames(5)
	var before := level.director().save_state()
	var refusals := 0
	for node in nodes:
		var allowed := ["take_control", "release_control"]
		for property in ClassDB.class_get_property_list(node.get_class(), true):
			allowed.append_array(["get_" + property.name, "set_" + property.name])
		for method in ClassDB.class_get_method_list(node.get_class(), true):
			if method.name not in allowed:
				var arguments: Array = method.args.map(func(a): return type_convert(null, a.type))
				for repeat in 3:
					on_a_thread(func(): return node.callv(method.name, arguments))
				refusals += 1
	assert_gt(refusals, 150)
	expect_error(REFUSED, refusals + 1)
	on_a_thread(func(): nodes[-1].net_state = nodes[-1].net_state)
	assert_eq(on_a_thread(nodes[0].load_state.bind(before)), ERR_UNAVAILABLE)
	assert_eq(level.director().save_state(), before)


func test_a_thread_that_polls_never_disturbs_the_main_one():
	expect_error(REFUSED, 2)
	level.field()
	var man := level.private(Vector2.ZERO)
	var tuning := SquadAIProfile.new()
	man.profile = tuning
	man.order_goto(level.point(Vector2(6, 0)))
	var stop := Semaphore.new()
	var poll := func():
		var wrong := 0
		while not stop.try_wait():
			man.get_state()
			man.get_contacts()
			man.callsign = "Polled"
			tuning.hearing = 1.0
			wrong += int(man.visibility < 0.5 or man.superior != null)
		return wrong
	var threads := [Thread.new(), Thread.new()]
	for thread in threads:
		thread.start(poll)
	for frame in 300:
		for edit in 40:
			man.visibility = 1.5 - man.visibility
			man.get_state()
			man.radio_enabled = true
		await frames(1)
	stop.post(threads.size())
	for thread in threads:
		assert_eq(thread.wait_to_finish(), 0)
	assert_lt(level.distance(man, Vector2(6, 0)), 1.0)
	assert_has(man.explain(), "Polled")


func test_a_script_in_a_sub_thread_group_sets_properties_and_is_refused_calls():
	expect_error(REFUSED, 2)
	level.field()
	var man := level.private(Vector2.ZERO)
	var controller := Controller.new()
	controller.rank = man
	level.body(man).process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	level.body(man).add_child(controller)
	man.order_goto(level.point(Vector2(6, 0)))
	await assert_eventually(all_near([man], Vector2(6, 0), 1), 8)
	assert_eq(man.visibility, 0.25)
	assert_true(controller.answers.all(func(answer): return answer == null))


func test_a_soldier_who_is_built_and_ordered_on_a_thread_obeys():
	level.field()
	var build := func():
		var body := level.character()
		var rank := Private.new()
		body.add_child(rank)
		rank.faction = &"reds"
		rank.order_goto(level.point(Vector2(6, 0)))
		return [rank, rank.get_driven_body(), rank.get_effective_faction()]
	var built: Array = on_a_thread(build)
	assert_eq(built[2], &"reds")
	level.add(built[1], Vector2.ZERO)
	await assert_eventually(all_near([built[0]], Vector2(6, 0), 1), 8)


func test_a_monitor_is_refused():
	expect_error("was read from another thread", 1)
	for repeat in 2:
		assert_eq(on_a_thread(Performance.get_custom_monitor.bind("Squad AI/Units")), 0.0)
