# timeout: 3000
extends "../samples/sample.gd"
## A scripted spy roams the Embassy, is seen, shoots back now and then, and cannot die. It lasts
## 6 game minutes, times SQUAD_AI_SOAK.

const HAUNTS = [
	Vector3(-30, 0, 10),
	Vector3(-10, 0, -8),
	Vector3(9, 0, 4.5),
	Vector3(-8, 0, 4.5),
	Vector3(22, 0, 0),
	Vector3(0, 0, 16),
	Vector3(0, 0, -14),
	Vector3(11, 0, -5.5),
	Vector3(-18, 3.6, -2),
	Vector3(-8, 3.6, -9),
	Vector3(9, 3.6, -10.5),
	Vector3(10, 3.6, 1),
	Vector3(0, 3.6, 3),
	Vector3(5, 7.2, -8),
]
## A man is stuck who has had somewhere to go for this long, and is still within a metre.
const PATIENCE = 30.0


func test_nobody_is_stuck_or_leaves_the_level():
	await open("embassy")
	var random = RandomNumberGenerator.new()
	random.seed = int(OS.get_environment("SQUAD_AI_SEED"))
	var spy = sample.spy
	var pilot = sample.get_node("ScriptedSpy")
	var men = sample.roster.units
	spy.health.max_health = 1e9
	sample.key.use(spy)
	pilot.take_over()
	# Nobody is watching, and posing is most of the cost.
	for node in sample.find_children("Animat*", "", true, false):
		node.process_mode = Node.PROCESS_MODE_DISABLED
	var anchors = {}
	var arrivals = 0
	var rest_until = 0
	var set_off_at = 0
	pilot.detour = HAUNTS[0]
	for second in 360 * maxi(int(OS.get_environment("SQUAD_AI_SOAK")), 1):
		await seconds(1)
		pilot.shoots = second % 120 > 100
		# For a while he is not to be seen, so that they hunt and calm down.
		spy.agent.enabled = second % 360 < 220
		if spy.position.distance_to(pilot.detour) < 1.5 and rest_until < set_off_at + 1:
			arrivals += 1
			rest_until = second + random.randi_range(1, 12)
		if second > set_off_at + 90:
			print("The spy is held up at %s, bound for %s." % [spy.position, pilot.detour])
		if second == rest_until or second > set_off_at + 90:
			pilot.detour = HAUNTS[random.randi() % HAUNTS.size()]
			set_off_at = second
		for man in men:
			var body = man.get_driven_body()
			if man.get_state() == Private.STATE_DEAD and second % 120 == 60:
				man.revive()
			assert_gt(body.global_position.y, -0.5, man.callsign)
			var goal = man.get_destination()
			var is_there = goal == null or goal.distance_to(body.global_position) < 2.5
			if (
				is_there
				or not anchors.has(man)
				or anchors[man][0].distance_to(body.global_position) > 1
			):
				anchors[man] = [body.global_position, second]
			elif second - anchors[man][1] == PATIENCE:
				fail(
					(
						"at %d s, at %s for %s: %s"
						% [second, body.global_position, goal, man.explain()]
					)
				)
	print("The spy reached %d places, and %d men took part." % [arrivals, men.size()])
	assert_gt(arrivals, 5)
	assert_true(sample.was_seen)
