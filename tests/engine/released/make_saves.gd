extends "maker.gd"
## Writes four levels, a save from the middle of each, and notes of what the game saw then.

var men: Array
var commander: Commander
var intruder: SquadAITarget


func make() -> void:
	for story in ["fight", "search", "promotion", "objective"]:
		var fixture := Fixture.in_this_space(folder, story)
		# Saves hold node paths, so the level goes where a game's main scene does.
		level = new_level(get_tree().root)
		level.director().name = "Director"
		level.director().set_hostile(&"guards", &"traders", false)
		commander = level.headquarters()
		commander.save_id = "headquarters"
		call("build_" + story)
		for node in level.root.find_children("@*", "", true, false):
			node.name = node.get_class()
		write_scene(fixture, level.root)
		await call("play_" + story)
		write(fixture + ".ron", level.director().save_state())
		write_notes(fixture, Fixture.situation(level.root))
		level.root.free()
		await frames(3)


## The bodies are Alpha0, who leads, Alpha1 and so on. Every other man has a `save_id`.
func squad(title: String, at: Vector2, size: int, direction := EAST) -> Array:
	var members := level.squad(at, size, direction, commander)
	for index in size:
		level.body(members[index]).name = title + str(index)
		members[index].name = "Rank"
		if index % 2 == 1:
			members[index].save_id = title.to_lower() + str(index)
	return members


func build_fight() -> void:
	level.low_wall(Rect2(5, -4, 0.6, 3))
	level.low_wall(Rect2(5, 2, 0.6, 3))
	level.field(Vector2(70, 30), [Rect2(-8, -15, 1, 24)])
	men = squad("Alpha", Vector2.ZERO, 4) + squad("Bravo", Vector2(-26, -8), 3, WEST)
	men[0].difficulty = Private.DIFFICULTY_NORMAL
	intruder = level.intruder(Vector2(18, 0))


## Riflemen have lost a man and are shooting, and a squad that attacks by touch is on its way.
func play_fight() -> void:
	await assert_eventually(all_in(men.slice(4), Private.STATE_ENGAGE), 10)
	men[3].report_death()
	await seconds(1.5)
	await assert_eventually(filled(record(men.slice(0, 3), "attack_requested")), 5)
	assert_true(all_in(men.slice(4), Private.STATE_ENGAGE).call())


func build_search() -> void:
	level.field(Vector2(60, 30), [Rect2(10, 4, 4, 1), Rect2(14, -7, 1, 4)])
	men = squad("Alpha", Vector2(-4, 0), 3)
	intruder = level.intruder(Vector2(10, 0))
	intruder.visibility = 0


## The intruder showed himself and vanished.
func play_search() -> void:
	intruder.visibility = 1
	await assert_eventually(all_in(men, Private.STATE_ATTACK), 5)
	intruder.visibility = 0
	level.move(intruder, Vector2(-28, 13))
	await assert_eventually(all_in(men, Private.STATE_SEARCH), 15)
	await assert_throughout(all_in(men, Private.STATE_SEARCH), 3)


func build_promotion() -> void:
	level.field(Vector2(60, 30))
	men = squad("Alpha", Vector2.ZERO, 4)
	men[0].patrol_route = level.route([Vector2(22, 0), Vector2(-22, 0)])
	men[0].patrol_route.name = "Route"
	men[2].succession_priority = 5


## The commander has heard of the leader's death, and has yet to name Alpha2.
func play_promotion() -> void:
	var heard := record(commander, "message_received")
	await seconds(3)
	men[0].report_death()
	var knows := func(): return not of_kind(heard, SquadAIMessage.KIND_LEADER_DEAD).is_empty()
	await assert_eventually(knows, 15)
	await seconds(3)
	assert_eq(men[2].get_rank(), Private.RANK_PRIVATE)


func build_objective() -> void:
	level.field(Vector2(60, 30))
	men = squad("Alpha", Vector2(-6, 0), 4)
	build_keypad(Vector2(10, 5), 20, 2)
	level.body(keypad).name = "Keypad"
	keypad.save_id = "keypad"
	keypad.next_objective = level.marker(Vector2(-15, -8))
	keypad.next_objective.name = "Exit"
	men[0].objective = keypad


## Twelve of the twenty seconds are done, both secondaries are at their posts, and one man queues.
func play_objective() -> void:
	await assert_eventually(func(): return keypad.get_progress() > 0.6, 40)
	assert_false(null in keypad.get_holders())
	assert_eq(keypad.get_queue().size(), 1)
