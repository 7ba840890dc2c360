extends "sample.gd"


func test_every_sample_shows_its_keys():
	for title in ["outpost", "arena", "keypad", "warehouse"]:
		await open(title)
		var labels = sample.hud.get_node("%Keys").get_children()
		assert_has(labels.map(func(label): return label.text), "WASD", title)
