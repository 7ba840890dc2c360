# physics: both, 2d
extends "released.gd"
## Saves that a release wrote load whole, and play goes on. make_saves.gd tells each story.

const SaveText := preload("save_text.gd")

var scene: Node


## Loads each release's save of a story, with and without its working sections, into a new level
## before its first frame and into one that has been running. [param goes_on] then plays it.
func load_each(story: String, goes_on: Callable) -> void:
	for folder in Fixture.folders():
		var fixture := Fixture.in_this_space(folder, story)
		var whole := FileAccess.get_file_as_string(fixture + ".ron")
		var bare := SaveText.without_working_sections(whole)
		assert_true("working: " in whole and " working: " not in bare)
		for save in [whole, bare]:
			for delay in [0, 2]:
				print("%s, %s, after %d s" % [fixture, "whole" if save == whole else "bare", delay])
				scene = load(fixture + ".tscn").instantiate()
				get_tree().root.add_child(scene)
				await seconds(delay)
				assert_loads(save, bare)
				assert_as_noted(Fixture.situation(scene), fixture)
				await goes_on.call()
				scene.free()
				await frames(3)


## Saving again must give back every value outside the working sections.
func assert_loads(save: String, lasting_part: String) -> void:
	var director: SquadAIDirector = scene.get_node("Director")
	assert_eq(director.load_state(save), OK)
	var report := director.get_load_report()
	assert_eq([Array(report.missing), Array(report.added), report.error], [[], [], ""])
	var stored := SaveText.values(lasting_part)
	var kept := SaveText.values(director.save_state())
	assert_gt(stored.size(), 500)
	stored.erase("squad_ai_save")
	for path in stored:
		if "/body/" in path and stored[path].is_valid_float():
			# A pose comes back through the engine's transform, which rounds it.
			assert_near(float(kept.get(path, NAN)), float(stored[path]), 1e-5, path)
		else:
			assert_eq(kept.get(path), stored[path], path)


func men(squad: String, numbers: Array) -> Array:
	return numbers.map(func(number): return scene.get_node("%s%d/Rank" % [squad, number]))


## In metres, seen from above.
func place(node: Node) -> Vector2:
	var at: Variant = (node if "global_position" in node else node.get_parent()).global_position
	return at / 32.0 if at is Vector2 else Vector2(at.x, at.z)


func all_within(units: Array, at: Vector2, reach: float) -> Callable:
	return func(): return units.all(func(unit): return place(unit).distance_to(at) <= reach)


func test_the_fight_goes_on():
	await load_each("fight", the_fight_goes_on)


func the_fight_goes_on():
	var intruder := scene.get_node("Intruder")
	var helpers := men("Bravo", [0, 1, 2])
	var shots := men("Alpha", [0, 1, 2]).map(func(man): return record(man, "attack_requested"))
	var blows := record(helpers, "attack_requested")
	var all_fired := func(): return shots.all(func(targets): return intruder in targets)
	await assert_eventually(all_fired, 20, "every rifleman fires")
	await assert_eventually(all_within(helpers, place(intruder), 8), 30, "the helpers arrive")
	await assert_eventually(func(): return intruder in blows, 10, "and strike")
	assert_eq(men("Alpha", [3])[0].get_state(), Private.STATE_DEAD)


func test_the_search_ends():
	await load_each("search", the_search_ends)


func the_search_ends():
	var squad := men("Alpha", [0, 1, 2])
	await assert_throughout(any_in(squad, Private.STATE_SEARCH), 3, "it goes on")
	await assert_eventually(all_in(squad, Private.STATE_PATROL), 130, "it ends, with its hunt")
	await assert_eventually(all_within(squad, Vector2(-4, 0), 5), 40, "they are back at their post")


func test_the_heir_is_promoted():
	await load_each("promotion", the_heir_is_promoted)


func the_heir_is_promoted():
	var survivors := men("Alpha", [2, 1, 3])
	var heir: Node = survivors[0]
	var leads := func(): return survivors.all(func(man): return man.get_squad_leader() == heir)
	await assert_eventually(leads, 5, "half of the six seconds had passed")
	assert_eq(heir.get_rank(), Private.RANK_LEADER)
	assert_eq(men("Alpha", [0])[0].get_state(), Private.STATE_DEAD)
	await assert_eventually(all_within(survivors, Vector2(-22, 0), 6), 120, "the patrol goes on")


func test_the_objective_is_completed():
	await load_each("objective", the_objective_is_completed)


func the_objective_is_completed():
	var keypad: ObjectivesTrigger = scene.get_node("Keypad/ObjectivesTrigger")
	var holders := keypad.get_holders()
	var done := keypad.get_progress()
	var finishers := record(keypad, "completed")
	var goes_on := func(): return keypad.get_holders() == holders and keypad.get_progress() >= done
	await assert_throughout(goes_on, 7, "eight of the twenty seconds were left")
	await assert_eventually(keypad.is_completed, 3)
	var squad := men("Alpha", [0, 1, 2, 3])
	await assert_eventually(all_within(squad, place(scene.get_node("Exit")), 6), 30, "they leave")
	assert_eq(finishers, [squad[0]])
