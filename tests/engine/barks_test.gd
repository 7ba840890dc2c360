# physics: jolt, 2d
extends SquadAIStory

const KIT := "res://addons/squad_ai/kit/barks/"

var barks: SquadAIBarks
var said: Array
var ended: Array


func talk(lines: Array) -> void:
	barks = SquadAIBarks.new()
	barks.bark_set = SquadAIBarkSet.new()
	barks.bark_set.lines = lines
	level.root.add_child(barks)
	said = record(barks, "bark_started")
	ended = record(barks, "bark_ended")


func _english() -> Array:
	return load(KIT + "english.tres").lines


func line(cue: StringName, text: String, values := {}) -> SquadAIBarkLine:
	var made := SquadAIBarkLine.new()
	made.cue = cue
	made.text = text
	for property in values:
		made.set(property, values[property])
	return made


func place(area: Rect2, words: String) -> SquadAIPlace:
	var named := SquadAIPlace.new()
	named.place_name = words
	level.zone(area).add_child(named)
	return named


func texts() -> Array:
	return said.map(func(bark): return bark.text)


func cues() -> Array:
	return said.map(func(bark): return bark.cue)


func test_half_a_minute_of_sightings_is_a_handful_of_lines_one_at_a_time():
	level.field()
	var men := level.squad(Vector2.ZERO, 4, EAST, level.headquarters())
	var messages := record(men, "message_sent")
	level.intruder(Vector2(10, 0))
	talk(_english())
	var is_speaking := []
	barks.bark_started.connect(
		func(bark):
			if bark.speaker in men:
				assert_eq(is_speaking, [], "when '%s' began" % bark.text)
				is_speaking.append(bark.speaker)
	)
	barks.bark_ended.connect(func(speaker, _was_cut): is_speaking.erase(speaker))
	await seconds(30)
	assert_gt(of_kind(messages, SquadAIMessage.KIND_ENEMY_SIGHTED).size(), 60)
	assert_has(cues(), &"contact")
	assert_lt(said.size(), 12, str(texts()))


func test_the_english_set_has_a_line_with_no_place_for_every_cue():
	for cue in SquadAIBarkSet.get_built_in_cues():
		var fits := func(it):
			return it.cue == cue and it.voice_group == &"" and "{place}" not in it.text
		assert_true(_english().any(fits), cue)


func test_an_urgent_line_cuts_in_a_lesser_one_waits_and_a_stale_one_is_dropped():
	level.field()
	var men := level.squad(Vector2.ZERO, 3)
	talk(
		[
			line(&"tale", "long ".repeat(30)),
			line(&"aside", "psst"),
			line(&"yell", "Hey!", {priority = 90})
		]
	)
	await frames(2)
	barks.say(men[0], &"tale")
	barks.say(men[1], &"aside")
	await seconds(4)
	barks.say(men[2], &"yell")
	await seconds(0.2)
	assert_eq([cues(), ended], [[&"tale", &"yell"], [[men[0], true]]])
	barks.say(men[1], &"aside")
	await seconds(0.2)
	assert_eq(said.size(), 2)
	await seconds(2)
	assert_eq(cues(), [&"tale", &"yell", &"aside"])


func test_two_squads_side_by_side_do_not_speak_in_chorus():
	level.field()
	var men := [0, 3, 6].map(func(x): return level.private(Vector2(x, 0)))
	talk([line(&"hail", "Hi"), line(&"hail", "Hello")])
	await frames(2)
	for man in men:
		barks.say(man, &"hail")
	await seconds(3)
	assert_eq(said.size(), 2)
	assert_ne(said[0].text, said[1].text)


func test_a_cooldown_holds_a_squad_and_not_another():
	level.field()
	var men := level.squad(Vector2.ZERO, 2)
	var stranger: Node = level.squad(Vector2(0, 15), 2)[0]
	talk([line(&"hail", "Hi", {cooldown = 5})])
	await frames(2)
	for speaker in [men[0], men[1], stranger, null, men[1]]:
		if speaker != null:
			barks.say(speaker, &"hail")
		await seconds(1.8)
	assert_eq(said.map(func(bark): return bark.speaker), [men[0], stranger, men[1]])


func test_where_is_he_gets_no_idea_from_a_man_who_lost_him_too():
	level.field()
	var men := level.squad(Vector2.ZERO, 3)
	men[0].order_hold()
	var intruder := level.intruder(Vector2(10, 0))
	talk(
		[
			line(&"where_is_he", "Where?"),
			line(&"no_idea", "No idea."),
			line(&"he_is_there", "There!")
		]
	)
	await seconds(4)
	intruder.visibility = 0
	level.move(intruder, Vector2(-19, 19))
	await assert_eventually(filled(said, 2), 10)
	assert_eq(texts(), ["Where?", "No idea."])
	assert_eq(said[1].listener, said[0].speaker)
	assert_ne(said[1].speaker, said[0].speaker)


func test_where_is_he_is_answered_with_the_place_by_a_man_who_sees_him():
	level.field()
	var men := level.squad(Vector2.ZERO, 2)
	men[0].order_hold()
	var intruder := level.intruder(Vector2(10, 0))
	place(Rect2(-20, -20, 40, 40), "the field")
	place(Rect2(8, -2, 4, 4), "the well")
	talk(
		[
			line(&"where_is_he", "Where?"),
			line(&"no_idea", "No idea."),
			line(&"he_is_there", "{place}!")
		]
	)
	await seconds(4)
	men[1].set_visibility_of(level.body(intruder), 0.0)
	await assert_eventually(filled(said, 2), 10)
	assert_eq(texts(), ["Where?", "The well!"])
	assert_eq(said[1].speaker, men[0])
	assert_eq(barks.get_place_name(level.point(Vector2(-5, 5))), "the field")
	assert_eq(barks.get_place_name(level.point(Vector2(-50, 5))), "")


func test_he_names_the_place_that_he_was_told_and_not_the_true_one():
	level.field(Vector2(90, 40))
	var leader: Node = level.squad(Vector2.ZERO, 2)[0]
	var intruder := level.intruder(Vector2(-40, 0))
	place(Rect2(-45, -5, 10, 10), "the truth")
	place(Rect2(25, -5, 10, 10), "the rumour")
	talk([line(&"follow_me", "To {place}")])
	await frames(5)
	level.director().report_sighting(level.body(intruder), level.point(Vector2(30, 0)), leader)
	await assert_eventually(filled(said), 5)
	assert_eq(texts(), ["To the rumour"])


func test_lines_and_places_are_translated_and_names_stay_text():
	var french := Translation.new()
	french.locale = "fr"
	french.add_message("{speaker} at {place}", "À {place} : {speaker}")
	french.add_message("the gate", "la porte")
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	level.field()
	var man := level.private(Vector2.ZERO)
	man.callsign = "[b]{place} 100%s"
	place(Rect2(-2, -2, 4, 4), "the gate")
	talk([line(&"here", "{speaker} at {place}")])
	await frames(2)
	barks.say(level.body(man), &"here")
	await assert_eventually(filled(said), 1)
	assert_eq(texts(), ["À la porte : [b]{place} 100%s"])
	TranslationServer.remove_translation(french)


func test_a_dog_has_only_his_own_lines():
	level.field()
	level.kit("dog", Vector2.ZERO)
	level.kit("player", Vector2(8, 0))
	talk(_english())
	await seconds(5)
	assert_has(texts(), "(barks)")
	assert_eq(said.filter(func(bark): return bark.sound == null), [])


func test_a_death_a_load_or_a_free_ends_a_line_and_an_edit_takes_hold():
	level.field(Vector2(60, 20))
	var men := [-25, 0, 25].map(func(x): return level.private(Vector2(x, 0)))
	var tale := line(&"tale", "long ".repeat(30))
	talk([tale])
	await frames(2)
	tale.text = "edited ".repeat(30)
	for man in men:
		barks.say(man, &"tale")
	await frames(3)
	assert_eq(texts(), [tale.text, tale.text, tale.text])
	men[0].report_death()
	await frames(3)
	level.body(men[1]).free()
	await frames(3)
	level.director().load_state(level.director().save_state())
	await frames(3)
	assert_eq(ended, [[men[0], true], [null, true], [men[2], true]])


func test_the_kit_plays_and_shows_only_what_is_within_earshot():
	level.field(Vector2(120, 40))
	var near := level.private(Vector2.ZERO)
	var far := level.private(Vector2(55, 0))
	near.callsign = "[i]Al"
	barks = load(KIT + "barks.tscn").instantiate()
	barks.get_node("Voices").listener = level.marker(Vector2(3, 0))
	level.root.add_child(barks)
	await frames(2)
	barks.say(near, &"locked")
	barks.say(far, &"locked")
	await frames(3)
	var subtitles := barks.get_node("Screen/Subtitles")
	var mouths := func(man):
		return (
			level
			. body(man)
			. find_children("*", "AudioStreamPlayer" + ("2D" if is_flat() else "3D"), false, false)
			. size()
		)
	assert_eq([subtitles.get_child_count(), mouths.call(near), mouths.call(far)], [1, 1, 0])
	assert_true(subtitles.get_child(0).text.begins_with("[i]Al: "))
	await seconds(5)
	assert_eq([subtitles.get_child_count(), mouths.call(near)], [0, 0])


func test_a_player_with_a_radio_hears_the_roll_call_from_anywhere():
	level.field()
	level.squad(Vector2.ZERO, 2, EAST, level.headquarters())
	barks = load(KIT + "barks.tscn").instantiate()
	var voices := barks.get_node("Voices")
	voices.listener = level.marker(Vector2(500, 0))
	voices.hears_radio = true
	level.root.add_child(barks)
	said = record(voices, "heard")
	await assert_eventually(filled(said), 30)
	assert_eq([said[0].cue, said[0].is_radio], [&"roll_call", true])
	assert_eq(voices.get_child(0, true).bus, SquadAISound.RADIO_BUS)
	assert_eq(
		AudioServer.get_bus_effect_count(AudioServer.get_bus_index(SquadAISound.RADIO_BUS)), 2
	)


func test_saying_a_cue_that_has_no_line_warns():
	expect_warning('no line has the cue "hial"')
	level.field()
	var man := level.private(Vector2.ZERO)
	talk([line(&"hail", "Hi")])
	await frames(2)
	barks.say(man, &"hial")
	barks.say(man, &"hail")
	await seconds(1)
	assert_eq(cues(), [&"hail"])


func test_mistakes_are_named_with_their_fix():
	expect_warning('Did you mean "lost_him"?')
	expect_warning("whose {plcae} is no blank")
	expect_warning("has a line with no cue")
	expect_warning("Set `place_name`")
	expect_warning("Set `bark_set`")
	expect_warning("whose `speaker` is not a rank")
	level.field()
	level.private(Vector2.ZERO)
	place(Rect2(0, 0, 4, 4), "")
	talk([line(&"Lost Him", "a"), line(&"contact", "At {plcae}"), line(&"", "c"), null])
	await frames(2)
	assert_eq(SquadAIChecks.get_warnings(barks).size(), 3)
	barks.bark_set = null
	barks.say(level.root, &"contact")
	await frames(2)
