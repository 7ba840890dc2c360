extends "sample.gd"


func test_each_card_opens_its_sample_and_escape_returns():
	await open("menu")
	for title in ["Outpost", "Arena", "Keypad", "Warehouse", "Embassy"]:
		sample.get_node("%Cards/" + title).grab_focus()
		await press(KEY_ENTER)
		await seconds(1)
		assert_eq(sample.name, title)
		await press(KEY_ESCAPE)
		assert_eq(sample.name, "Menu")


func test_no_sample_has_walkable_ground_on_top_of_its_props():
	for path in ["outpost/outpost", "arena/field", "keypad/keypad"]:
		var vertices = Array(load("res://%s_navmesh.tres" % path).get_vertices())
		assert_gt(vertices.size(), 100, path)
		assert_lt(vertices.map(func(vertex): return vertex.y).max(), 0.8, path)
