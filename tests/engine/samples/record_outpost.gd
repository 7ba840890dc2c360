extends "sample.gd"
## Records the Outpost demo, for the harness to replay. It prints each change of state.


func record():
	var outpost = load("res://outpost/outpost.tscn").instantiate()
	outpost.get_node("Director").record_path = OS.get_environment("SQUAD_AI_RECORDING")
	get_tree().root.add_child(outpost)
	get_tree().current_scene = outpost
	for type in ["Commander", "SquadLeader", "Private"]:
		for unit in outpost.find_children("*", type, true, false):
			unit.state_changed.connect(func(_from, to): print("@state %d %s" % [to, unit.callsign]))
	await frames(2)
	outpost.get_node("ScriptedIntruder").take_over()
	await assert_eventually(is_over, 170)
