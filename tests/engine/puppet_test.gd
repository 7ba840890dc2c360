# physics: jolt, 2d
extends SquadAIStory
## A soldier whose authority is another peer only shows his `net_state`. Here it is copied by hand.


## A peer that is connected to nobody, and opens no socket.
class Client:
	extends MultiplayerPeerExtension

	func _get_unique_id() -> int:
		return 2

	func _get_connection_status() -> ConnectionStatus:
		return CONNECTION_CONNECTED

	func _get_available_packet_count() -> int:
		return 0

	func _poll() -> void:
		pass

	func _close() -> void:
		pass


func shown(man: Node) -> Array:
	return [
		man.get_state(),
		man.get_rank(),
		man.get_suspicion(),
		man.get_metastate(),
		man.get_squad_goal(),
		man.is_panicked(),
		man.is_crouching(),
		man.is_weapon_reloading(),
	]


func test_a_puppet_mirrors_his_authority_and_obeys_nobody():
	expect_warning("another peer is his multiplayer authority")
	multiplayer.multiplayer_peer = Client.new()
	level.field()
	var real := level.private(Vector2.ZERO)
	real.set_multiplayer_authority(2)
	var puppet := level.private(Vector2(0, 3))
	var states := [record(real, "state_changed"), record(puppet, "state_changed")]
	level.intruder(Vector2(10, 0))
	puppet.order_goto(level.point(Vector2(-9, 0)))
	puppet.order_hold()
	real.report_weapon_ready(false)
	puppet.report_death()
	await frames(3)
	assert_eq(puppet.get_state(), Private.STATE_PATROL)

	var replicate := func(): puppet.net_state = real.net_state
	get_tree().physics_frame.connect(replicate)
	await seconds(0.5)
	assert_near(puppet.get_detection(), real.get_detection(), 0.15)
	await seconds(4)
	assert_eq(real.get_state(), Private.STATE_ATTACK)
	assert_eq(shown(puppet), shown(real))
	real.report_death()
	await frames(4)
	get_tree().physics_frame.disconnect(replicate)
	assert_eq(shown(puppet), shown(real))
	assert_eq(states[1], states[0])
	assert_lt(level.distance(puppet, Vector2(0, 3)), 0.001)


func test_he_stops_and_starts_thinking_as_authority_moves():
	level.field()
	var man := level.private(Vector2.ZERO)
	man.patrol_route = level.route([Vector2(15, 0), Vector2(-15, 0)])
	await seconds(1)
	multiplayer.multiplayer_peer = Client.new()
	await seconds(0.5)
	await assert_throughout(all_near([man], level.where(man), 0.001), 1)
	man.set_multiplayer_authority(2)
	await assert_eventually(all_near([man], Vector2(15, 0), 1), 10)
