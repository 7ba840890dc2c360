# timeout: 300
extends "sample.gd"


func click(unit, button):
	var chest = unit.get_driven_body().global_position + Vector3.UP
	var event = InputEventMouseButton.new()
	event.position = get_viewport().get_camera_3d().unproject_position(chest)
	event.button_index = button
	event.pressed = true
	get_viewport().push_input(event, true)
	await frames(3)


func small_battle(arguments = []):
	var options = BattleOptions.new()
	assert_eq(options.parse(["--size", "5"] + arguments), "")
	return options


## A runner that waits to be asked, instead of fighting what the command line says.
func idle_runner():
	var runner = load("res://arena/battle_runner.tscn").instantiate()
	runner.reads_command_line = false
	add_child(runner)
	return runner


func test_a_battle_is_fought_out_and_scored_and_the_next_begins():
	await open("arena")
	var first = sample.battle.random_seed
	await assert_eventually(func(): return sample.wins.red + sample.wins.blue == 1, 300)
	await assert_eventually(func(): return sample.battle.random_seed != first, 7)
	assert_eq(sample.roster.in_the_field().size(), 26)


func test_a_click_inspects_and_a_right_click_kills():
	await open("arena")
	var unit = sample.battle.red.squads[1][0]
	await click(unit, MOUSE_BUTTON_LEFT)
	assert_has(sample.get_node("%Explanation").text, "Bravo 1")
	await click(unit, MOUSE_BUTTON_RIGHT)
	assert_eq(unit.get_state(), Private.STATE_DEAD)
	assert_eq(sample.get_node("%RedCount").text, "12")


func test_the_menus_set_each_armys_size_and_difficulty():
	await open("arena")
	sample.get_node("%BlueSize").select(0)
	sample.get_node("%BlueDifficulty").select(2)
	sample.get_node("%BlueDifficulty").item_selected.emit(2)
	await frames(2)
	assert_eq(sample.battle.red.count_living(), 13)
	assert_eq(sample.battle.blue.count_living(), 5)
	var profile = sample.battle.blue.squads[0][1].get_effective_profile()
	assert_eq(profile.to_ron(), SquadAIProfile.preset("hard").to_ron())


func test_space_pauses_and_leaving_restores_the_clock():
	await open("arena")
	await press(KEY_SPACE)
	var stopped_at = sample.battle.seconds
	await frames(30)
	assert_eq(sample.battle.seconds, stopped_at)
	await press(KEY_ESCAPE)
	assert_false(get_tree().paused)


func test_every_size_gives_that_many_men_in_squads_of_two_to_four():
	add_child(load("res://arena/field.tscn").instantiate())
	for size in [3, 6, 13, 16, Army.MAX_SIZE]:
		var battle = load("res://arena/battle.tscn").instantiate()
		battle.red_size = size
		battle.blue_size = size
		add_child(battle)
		for army in [battle.red, battle.blue]:
			assert_eq(army.count_living(), size)
			assert_true(army.squads.all(func(squad): return squad.size() in [2, 3, 4]), str(size))
		battle.free()


func test_the_runner_repeats_a_seed_whatever_came_before():
	var runner = idle_runner()
	var first = await runner.fight(small_battle(), 3)
	assert_ne(await runner.fight(small_battle(), 4), first)
	assert_eq(await runner.fight(small_battle(), 3), first)
	assert_eq(min(first.red_left, first.blue_left), 0)
	assert_gt(first.squad_seconds["4"][1], 0)


func test_the_runner_kills_leaders_at_the_first_shot():
	var runner = idle_runner()
	runner.fight(small_battle(["--red-loses", "leaders"]), 1)
	await frames(10)
	var battle = runner.get_node("Battle")
	await assert_eventually(func(): return battle.red.count_living() < 5, 60)
	assert_false(Roster.is_alive(battle.red.squads[0][0]))
	assert_eq([battle.red.count_living(), battle.blue.count_living()], [4, 5])
	await battle.ended


func test_bad_options_are_named():
	for arguments in [["--size", "1"], ["--seeds"], ["--red-loses", "all"], ["--sise", "4"]]:
		assert_has(BattleOptions.new().parse(arguments), arguments[0])
