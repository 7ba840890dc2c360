# physics: jolt, 2d
extends SquadAIRaid
## Saving and loading through a director.

var commander: Commander
var men: Array
var intruder: SquadAITarget


func before_each():
	super()
	build()


## Every run gives its nodes the same paths.
func build():
	level.field(Vector2(60, 30), [Rect2(-8, -15, 1, 24)])
	level.director()
	commander = level.headquarters()
	men = level.squad(Vector2.ZERO, 3, EAST, commander)
	men += level.squad(Vector2(-22, -8), 3, WEST, commander)
	intruder = level.intruder(Vector2(16, 0))


func rebuild():
	level.root.free()
	level = new_level(self)
	build()


func snapshot() -> Array:
	var of_man := func(man):
		var witnesses: Array = man.get_contacts().map(func(it): return men.find(it.witness))
		return [man.get_state(), man.get_rank(), witnesses, level.where(man).snappedf(0.01)]
	return men.map(of_man)


func fight_for_a_while() -> String:
	await assert_eventually(all_in(men.slice(3), Private.STATE_ENGAGE), 8)
	spirit_away([men[2]])
	return level.director().save_state()


func test_a_fight_goes_on_in_a_new_level_loaded_before_its_first_frame():
	var save := await fight_for_a_while()
	var saved := snapshot()
	rebuild()
	var deaths := record(men[2], "state_changed")
	assert_eq(level.director().load_state(save), OK)
	assert_eq(snapshot(), saved)
	assert_eq(
		level.director().get_load_report(),
		{"missing": PackedStringArray(), "added": PackedStringArray(), "error": ""}
	)
	await assert_eventually(all_near(men.slice(3), intruder, 8), 20, "the helpers still come")
	assert_eq(deaths, [[Private.STATE_PATROL, Private.STATE_DEAD]])


func test_a_fight_saved_by_another_process_goes_on():
	var file := FileAccess.create_temp(FileAccess.WRITE, "squad_ai", "ron")
	OS.set_environment("SQUAD_AI_TEST_SAVE", file.get_path())
	var arguments := ["--headless", "--fixed-fps", "60", "--path"]
	arguments += [ProjectSettings.globalize_path("res://"), "-s", "res://tests/harness/runner.gd"]
	arguments += ["--", get_script().resource_path, "save_for_another_process"]
	assert_eq(OS.execute(OS.get_executable_path(), arguments, []), 0)

	assert_eq(level.director().load_state(FileAccess.get_file_as_string(file.get_path())), OK)
	assert_true(all_in(men.slice(3), Private.STATE_ENGAGE).call())
	assert_eq(men[2].get_state(), Private.STATE_DEAD)
	await assert_eventually(all_near(men.slice(3), intruder, 8), 20)


func save_for_another_process():
	var save := await fight_for_a_while()
	FileAccess.open(OS.get_environment("SQUAD_AI_TEST_SAVE"), FileAccess.WRITE).store_string(save)


func test_loading_in_a_handler_turns_back_the_clock_and_raises_the_dead():
	intruder.visibility = 0
	await seconds(1)
	var save := level.director().save_state()
	var saved := snapshot()
	intruder.visibility = 1
	await assert_eventually(all_in(men.slice(3), Private.STATE_ENGAGE), 8)
	var restored := []
	var load_now := func(_from, _to):
		assert_eq(level.director().load_state(save), OK)
		restored.append(snapshot())
	men[1].state_changed.connect(load_now, CONNECT_ONE_SHOT)
	var states := record(men[1], "state_changed")
	men[1].report_death()
	intruder.report_death()
	await frames(4)

	assert_eq(restored, [saved])
	assert_eq(states.back(), [Private.STATE_DEAD, Private.STATE_PATROL])
	intruder.height = 1.7
	await assert_eventually(all_in([men[1]], Private.STATE_ATTACK), 4, "both are alive again")


func test_a_pause_menu_can_save_and_load():
	process_mode = PROCESS_MODE_ALWAYS
	level.root.process_mode = PROCESS_MODE_PAUSABLE
	await assert_eventually(all_in(men.slice(3), Private.STATE_ENGAGE), 8)
	var running := level.director().save_state()
	get_tree().paused = true
	await frames(10)
	assert_true(level.director().save_state() == running, "pausing changes nothing")
	assert_eq(level.director().load_state(running), OK)
	get_tree().paused = false
	await assert_eventually(all_near(men.slice(3), intruder, 8), 20)


func test_slots_and_progress_are_restored():
	var save := ""
	var progress := 0.0
	for run in 2:
		rebuild()
		intruder.enabled = false
		build_keypad(Vector2(10, 5), 10, 1)
		keypad.save_id = "keypad"
		level.body(keypad).name = "Run%d" % run
		men[0].objective = keypad
		if run == 0:
			await assert_eventually(func(): return keypad.get_progress() > 0.5, 20)
			save = level.director().save_state()
			progress = keypad.get_progress()
	assert_eq(level.director().load_state(save), OK)
	assert_eq(keypad.get_progress(), progress)
	assert_false(null in keypad.get_holders())
	await assert_eventually(keypad.is_completed, 6)


func test_men_added_or_removed_since_are_reported():
	men[4].save_id = "gone"
	var save := await fight_for_a_while()
	level.body(men[4]).free()
	level.private(Vector2(0, 9)).save_id = "new"
	assert_eq(level.director().load_state(save), OK)
	var report := level.director().get_load_report()
	assert_eq([Array(report.missing), Array(report.added)], [["gone"], ["new"]])
	await assert_eventually(all_near([men[3], men[5]], intruder, 8), 20)


func test_a_bad_save_or_a_shared_id_is_refused_and_changes_nothing():
	expect_error("cannot load the save: line", 3)
	expect_error('both saved as "twin"', 2)
	var save := await fight_for_a_while()
	await seconds(1)
	var before := level.director().save_state()
	for text in ["", save.left(save.length() / 2), "(version: 999)"]:
		assert_eq(level.director().load_state(text), ERR_PARSE_ERROR)
		assert_has(level.director().get_load_report().error, "line")
	assert_true(level.director().save_state() == before)

	men[0].save_id = "twin"
	men[1].save_id = "twin"
	assert_eq(level.director().save_state(), "")
	assert_eq(level.director().load_state(save), ERR_ALREADY_EXISTS)


func test_a_man_whose_body_is_gone_is_not_raised_as_a_ghost():
	intruder.visibility = 0
	men[1].body = level.body(men[1])
	men[1].reparent(level.root)
	men[1].save_id = "ghost"
	await seconds(1)
	var save := level.director().save_state()
	men[1].report_death()
	await frames(2)
	men[1].body.free()
	await seconds(2)
	assert_eq(level.director().load_state(save), OK)
	await seconds(1)
	assert_false(men[1] in men[0].get_subordinates())
	assert_has(men[1].explain(), "no body")
