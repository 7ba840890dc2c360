extends SquadAITest
## The scene that a new user runs first.

var example: Node
var player: Node


func before_each():
	example = load("res://addons/squad_ai/example/example.tscn").instantiate()
	add_child(example)
	player = example.get_node("Player")
	player.reads_input = false


func explanation() -> String:
	return example.get_node("Screen/Text/Explanation").text


func test_a_player_who_reads_the_keys_first_is_left_alone():
	await seconds(1)
	await assert_throughout(func(): return explanation().count("because nothing else") == 2, 60)
	assert_has(explanation(), "patrol")
	assert_eq(player.health.get_fraction(), 1.0)


func test_one_who_steps_out_brings_both_squads():
	player.direction = Vector3.LEFT
	await seconds(2.8)
	player.direction = Vector3.FORWARD
	await seconds(2.5)
	player.direction = Vector3.ZERO
	await assert_eventually(func(): return explanation().count(" Player") == 2, 20)
	var subtitles := example.get_node("Barks/Screen/Subtitles")
	await assert_eventually(func(): return subtitles.get_child_count() > 0, 5)
	await assert_eventually(func(): return not player.is_alive(), 30)
