@tool
extends SquadAITest
## Plays the game from the editor, and reads and works the Squad AI tab as a user would.

const SCOUT = "[b]Scout[/b] %s"

var remote = Remote.new()
var tab


class Remote:
	extends EditorDebuggerPlugin

	signal done

	func _has_capture(prefix):
		return prefix == "test"

	func _capture(_message, _data, _session):
		done.emit.call_deferred()
		return true


func tell():
	tab = get_tree().root.find_child("Squad AI", true, false)
	EditorInterface.play_main_scene()
	await remote.done

	await nothing_is_sent_until_the_tab_is_opened()
	await the_command_tree_is_shown()
	await an_alert_is_traced_to_its_witness()
	await the_radio_log_filters()
	await nothing_is_sent_once_watch_is_off()
	await history_is_bounded_in_time()
	await history_is_bounded_in_size()
	await a_new_level_is_followed()
	await history_outlasts_a_run_and_the_next_is_watched_from_its_start()
	EditorInterface.stop_playing_scene()


func nothing_is_sent_until_the_tab_is_opened():
	await ask("run", [5])
	open_tab()
	await ask("run", [1])
	assert_true(part("Watch").button_pressed)
	assert_gt(part("Timeline").min_value, 6.5, "the first seven seconds were never sent")


func the_command_tree_is_shown():
	assert_eq(column("Command", 0), ["HQ", "Able", SCOUT, "Baker", "Baker 2"])
	assert_eq(row("Command", SCOUT).get_parent(), row("Command", "Able"))
	assert_eq(row("Command", "Able").get_parent(), row("Command", "HQ"))
	assert_eq(row("Command", SCOUT).get_text(1), "Patrol")


func an_alert_is_traced_to_its_witness():
	await ask("intrude")
	await click("Command", "Baker 2")
	assert_eq(row("Command", "Baker 2").get_text(1), "Engage")
	assert_has(part("Explanation").text, SCOUT + " saw Intruder")
	assert_eq(column("Beliefs", 0), ["Intruder", SCOUT, "Able", "HQ", "Baker"])
	assert_has(column("Incidents", 1), "Baker")

	await ask("tip_off")
	assert_eq(column("Beliefs", 0).slice(0, 2), ["Intruder, earlier", SCOUT])
	assert_eq(column("Beliefs", 0).slice(-2), ["Intruder", "a camera or a script"])

	var alerted = part("Timeline").value
	await click("Beliefs", SCOUT)
	assert_false(part("Live").button_pressed)
	assert_lt(part("Timeline").value, alerted)
	assert_has(part("Explanation").text, "he sees Intruder")
	assert_eq(row("Command", "Baker 2").get_text(1), "Patrol", "he has yet to hear")

	part("Timeline").value = part("Timeline").min_value
	await settle()
	assert_eq(rows("Beliefs"), [])
	part("Next").pressed.emit()
	await settle()
	assert_ne(row("Command", SCOUT).get_text(1), "Patrol")
	part("Live").button_pressed = true


func the_radio_log_filters():
	part("Radio").show()
	await settle()
	assert_has(column("Log", 3), "Enemy sighted: Intruder")
	assert_has(column("Log", 1), "HQ")
	part("OnlySelected").button_pressed = true
	await settle()
	assert_false("HQ" in column("Log", 1))
	assert_has(column("Log", 1), SCOUT)
	part("Search").text = "no such words"
	part("Search").text_changed.emit("no such words")
	await settle()
	assert_eq(rows("Log"), [])
	part("Unit").show()


func nothing_is_sent_once_watch_is_off():
	var end = part("Timeline").max_value
	part("Watch").button_pressed = false
	await ask("run", [5])
	assert_eq(part("Timeline").max_value, end)
	part("Watch").button_pressed = true


func history_is_bounded_in_time():
	await ask("run", [320])
	assert_gt(part("Timeline").max_value, 320)
	assert_near(span(), 300.0, 1.0)


func history_is_bounded_in_size():
	await ask("bloat")
	for batch in 6:
		await ask("run", [4])
	assert_near(part("Memory").text.to_float(), 63.0, 1.0)
	assert_lt(span(), 24)


func a_new_level_is_followed():
	await ask("change_to_2d")
	await ask("run", [2])
	assert_eq(part("Worlds").item_count, 2)
	assert_has(part("Worlds").text, "(2D)")
	assert_lt(part("Timeline").max_value, 3)


func history_outlasts_a_run_and_the_next_is_watched_from_its_start():
	EditorInterface.stop_playing_scene()
	await settle()
	assert_eq(rows("Command").size(), 5)
	EditorInterface.play_main_scene()
	await remote.done
	open_tab()
	await settle()
	assert_eq(part("Worlds").item_count, 1)
	assert_lt(part("Timeline").min_value, 1)
	assert_gt(part("Timeline").max_value, 1)


func open_tab():
	var control = tab
	while control is Control:
		control.show()
		control = control.get_parent()


func ask(request, arguments = []):
	remote.get_session(0).send_message("test:" + request, arguments)
	await remote.done
	await settle()


## Long enough for the tab to refresh, however slow the editor's frames are.
func settle():
	for frame in 3:
		await get_tree().create_timer(0.05).timeout


func part(title):
	return tab.find_child(title, true, false)


func span():
	return part("Timeline").max_value - part("Timeline").min_value


func rows(table):
	var items = []
	var item = part(table).get_root()
	while item != null and item.get_next_in_tree() != null:
		item = item.get_next_in_tree()
		items.append(item)
	return items


func column(table, index):
	return rows(table).map(func(item): return item.get_text(index))


func row(table, title):
	return rows(table)[column(table, 0).find(title)]


func click(table, title):
	row(table, title).select(0)
	part(table).item_mouse_selected.emit(Vector2.ZERO, MOUSE_BUTTON_LEFT)
	await settle()
