# timeout: 300
extends SquadAITest


func run(title: String, preset: String, seeds: Array) -> Array:
	var runner: TrialRunner = load("res://trials/runner.tscn").instantiate()
	runner.reads_command_line = false
	add_child(runner)
	return await runner.run(title, SquadAIProfile.preset(preset), seeds)


func test_troopers_get_a_camper_out_of_a_room_and_off_a_stair():
	for title in ["camper-door", "camper-stair"]:
		for result in await run(title, "trooper", [1]):
			assert_true(result.flushed or result.ending == "killed", str(result))
			assert_lt(result.losses_at_one_spot, 5, title)


func test_troopers_answer_every_other_player():
	for title in ["sniper", "rusher", "kiter", "hider"]:
		for result in await run(title, "trooper", [1]):
			assert_gt(result.under_fire, 0.0, str(result))
			assert_ne(result.ending, "unfinished", title)


func test_a_player_who_steps_out_lives_longer_before_troopers_than_before_riflemen():
	for result in await run("stander", "trooper", [1, 2, 3]):
		assert_eq(result.ending, "killed")
		assert_near(result.under_fire, 5.0, 3.5)
	var lives = (await run("stander", "normal", [1, 2, 3])).map(func(it): return it.under_fire)
	assert_lt(lives.min(), 1.5)
