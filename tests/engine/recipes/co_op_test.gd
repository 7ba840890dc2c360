extends "recipe.gd"
## A server and two clients, talking ENet over loopback. They share a process, and each has its own
## world and its own multiplayer API.


class Peer:
	var level: SquadAITestLevel
	var api := SceneMultiplayer.new()
	var guards := []


var port := 0


## Starts a server if there is none yet, and else a client. All load the same level.
func join(title: String) -> Peer:
	var window := SubViewport.new()
	window.name = title
	window.own_world_3d = true
	add_child(window)
	var enet := ENetMultiplayerPeer.new()
	enet.set_bind_ip("127.0.0.1")
	if port == 0:
		assert_eq(enet.create_server(0), OK)
		port = enet.host.get_local_port()
	else:
		assert_eq(enet.create_client("127.0.0.1", port), OK)
	var peer := Peer.new()
	get_tree().set_multiplayer(peer.api, window.get_path())
	peer.api.multiplayer_peer = enet

	level = new_level(window)
	peer.level = level
	level.field(Vector2(60, 60))
	for place in [Vector2.ZERO, Vector2(-25, 25)]:
		peer.guards.append(level.add(soldier(recipe("co-op")), place).get_node("Private"))
	return peer


## Packets take real time, and game time here runs far ahead of it.
func once_delivered(condition: Callable) -> Callable:
	return func():
		OS.delay_msec(1)
		return condition.call()


func agree(server: Peer, client: Peer) -> Callable:
	var matches := func(index: int):
		var real: Node = server.guards[index]
		var shown: Node = client.guards[index]
		var gap := server.level.where(real).distance_to(client.level.where(shown))
		return gap < 0.3 and shown.get_state() == real.get_state()
	return once_delivered(func(): return [0, 1].all(matches))


func test_the_server_thinks_and_both_clients_show_it_though_one_joins_late():
	var server := join("Server")
	var early := join("Early")
	var states := record(early.guards[0], "state_changed")
	var client_attacks := record(early.guards, "attack_requested")
	var server_attacks := record(server.guards, "attack_requested")
	await assert_eventually(once_delivered(func(): return server.api.get_peers().size() == 1), 30)

	for peer in [server, early]:
		peer.level.intruder(Vector2(15, 0))
	server.guards[1].report_death()
	await assert_eventually(once_delivered(filled(server_attacks)), 10)
	await assert_eventually(agree(server, early), 10)
	assert_eq(states.back()[1], Private.STATE_ATTACK)
	assert_gt(early.level.where(early.guards[0]).x, 12)

	var late := join("Late")
	var late_states := record(late.guards, "state_changed")
	await assert_eventually(agree(server, late), 30)
	await frames(3)
	assert_has(late_states, [Private.STATE_PATROL, Private.STATE_ATTACK])
	assert_has(late_states, [Private.STATE_PATROL, Private.STATE_DEAD])
	assert_eq(late_states.size(), 2)
	assert_eq(client_attacks, [], "only the server thinks")


func test_a_client_cannot_command_or_kill_a_soldier():
	expect_warning("another peer is his multiplayer authority")
	var server := join("Server")
	var client := join("Client")
	await assert_eventually(once_delivered(func(): return server.api.get_peers().size() == 1), 30)
	client.guards[0].order_goto(level.point(Vector2(20, 0)))
	client.guards[1].report_death()
	var undisturbed := func():
		var at_post := server.level.distance(server.guards[0], Vector2.ZERO) < 0.1
		return at_post and all_in(server.guards + client.guards, Private.STATE_PATROL).call()
	await assert_throughout(once_delivered(undisturbed), 3)
	assert_true(agree(server, client).call())


## Gives the peer's barks, which have one long line and one urgent one.
func talk(peer: Peer, enemy_name: String) -> SquadAIBarks:
	var barks := SquadAIBarks.new()
	barks.set_script(recipe("co-op", 1))
	barks.name = "Barks"
	barks.enemy_name = enemy_name
	barks.bark_set = SquadAIBarkSet.new()
	var rows := [["musing", "{speaker} saw a {enemy} at {place}.", 10], ["oath", "No!", 90]]
	barks.bark_set.lines = rows.map(
		func(row):
			var line := SquadAIBarkLine.new()
			line.cue = row[0]
			line.text = row[1]
			line.priority = row[2]
			line.cooldown = 0
			return line
	)
	peer.level.root.add_child(barks)
	var place := SquadAIPlace.new()
	place.place_name = "the gate"
	peer.level.zone(Rect2(-3, -3, 6, 6)).add_child(place)
	peer.guards[0].callsign = "Ash"
	return barks


func test_a_client_hears_each_line_once_in_its_own_words_and_knows_when_one_is_cut_off():
	var server := join("Server")
	var spoken := talk(server, "spy")
	var client := join("Client")
	var heard := talk(client, "Spion")
	var said := record(heard, "bark_started")
	var ended := record(heard, "bark_ended")
	await assert_eventually(once_delivered(func(): return server.api.get_peers().size() == 1), 30)
	await until(once_delivered(func(): return false), 1)
	spoken.say(server.guards[0], &"musing")
	await assert_eventually(once_delivered(filled(said)), 2)
	spoken.say(server.guards[0], &"oath")
	await assert_eventually(once_delivered(filled(ended, 2)), 5)
	assert_eq(said.map(func(bark): return bark.text), ["Ash saw a Spion at the gate.", "No!"])
	assert_eq(said[0].speaker, client.guards[0])
	assert_eq(ended, [[client.guards[0], true], [client.guards[0], false]])


func test_barks_ignore_a_net_state_that_is_damaged_or_set_on_the_server():
	var barks := [talk(join("Server"), "spy"), talk(join("Client"), "spy")]
	var said := record(barks, "bark_started")
	await frames(3)
	var path: NodePath = barks[1].get_path_to(level.root.find_child("Private", true, false))
	var whole := [1, 1, path, NodePath(), PackedStringArray(), null, false]
	barks[0].net_state = [whole]
	barks[1].net_state = [
		7, [], [2, 99] + whole.slice(2), [3, -1] + whole.slice(2), [4, 1, ^".."] + whole.slice(3)
	]
	await frames(3)
	assert_eq(said, [])
	barks[1].net_state = [whole]
	await assert_eventually(filled(said), 0.2)
