extends "recipe.gd"


class Mortal:
	extends Node
	var health := 100.0


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func test_a_district_streams_in_under_the_commander_and_out_without_alarm():
	level.field(Vector2(80, 80))
	var district := Node3D.new()
	var body := level.character()
	body.position = level.point(Vector2(30, 30))
	body.add_child(SquadLeader.new(), true)
	body.get_child(-1).profile = SquadAIProfile.preset("hard")
	district.add_child(body, true)
	var streamer: Node3D = recipe("streaming").new()
	streamer.district_path = scratch_path("tscn")
	assert_eq(ResourceSaver.save(pack(district), streamer.district_path), OK)
	streamer.commander = level.headquarters()
	level.root.add_child(streamer)
	var reserve := level.squad(Vector2(-30, -30), 2, WEST, streamer.commander)

	await streamer.stream_in()
	await assert_eventually(func(): return streamer.commander.get_subordinates().size() == 2, 1)
	await seconds(12)
	streamer.stream_out()
	await assert_throughout(all_in(reserve, Private.STATE_PATROL), 30)
	assert_eq(streamer.commander.get_subordinates(), [reserve[0]])
	DirAccess.remove_absolute(streamer.district_path)


func test_a_quick_load_brings_back_the_fight_and_the_health():
	level.field()
	var man := level.private(Vector2.ZERO)
	level.intruder(Vector2(15, 0))
	var mortal := Mortal.new()
	mortal.add_to_group("mortals")
	add_child(mortal)
	var saver: Node = recipe("saves").new()
	saver.director = level.director()
	saver.path = scratch_path("save")
	add_child(saver)
	assert_ne(saver.quick_load(), OK, "there is no save yet")

	assert_eq(saver.quick_save(), OK)
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 3)
	mortal.health = 60.0
	var saved_at := level.where(man)
	assert_eq(saver.quick_save(), OK, "over the first")
	await seconds(2)
	mortal.health = 0.0
	man.report_death()
	await seconds(1)

	assert_eq(saver.quick_load(), OK)
	assert_eq([man.get_state(), mortal.health], [Private.STATE_ATTACK, 60.0])
	assert_lt(level.distance(man, saved_at), 0.1)
	DirAccess.remove_absolute(saver.path)


func test_a_good_mod_file_is_used_and_a_broken_one_leaves_the_preset():
	expect_error("line 2: there is no field `sight_rnage`")
	level.field()
	var men := level.squad(Vector2.ZERO, 2)
	var armoury: Node = recipe("mod-files").new()
	add_child(armoury)
	var path := scratch_path("ron")
	var normal := SquadAIProfile.preset("normal").sight_range
	for case in [["(sight_range: 7)", 7.0], ["(\nsight_rnage: 7)", normal]]:
		write(path, case[0])
		assert_eq(armoury.equip(men[0], path), case[1] != normal)
		await seconds(0.5)
		assert_eq(men[1].get_effective_profile().sight_range, case[1])
	DirAccess.remove_absolute(path)
	assert_false(armoury.equip(men[0], path))
