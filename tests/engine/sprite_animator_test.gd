# physics: 2d
extends SquadAIStory

var man: Node
var sprite: AnimatedSprite2D


func drawn(titles: Array) -> void:
	level.field()
	man = level.private(Vector2.ZERO)
	sprite = AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for title in titles:
		sprite.sprite_frames.add_animation(title)
		sprite.sprite_frames.set_animation_loop(title, not title.begins_with("death"))
		for frame in 3:
			sprite.sprite_frames.add_frame(title, PlaceholderTexture2D.new())
	level.body(man).add_child(sprite)
	level.body(man).add_child(SquadAISpriteAnimator.new())


func shows(title: String, is_mirrored := false) -> Callable:
	return func(): return sprite.animation == title and sprite.flip_h == is_mirrored


func test_four_directions_mirror_the_missing_side_and_stay_upright():
	drawn(["idle_down", "idle_up", "idle_right", "walk_down", "walk_up", "walk_right"])
	await assert_eventually(shows("idle_right"), 1)
	for way in [
		[Vector2(0, 8), "down", false],
		[Vector2(-8, 8), "right", true],
		[Vector2(-8, 0), "up", false]
	]:
		man.order_goto(level.point(way[0]))
		await assert_eventually(shows("walk_" + way[1], way[2]), 1.5)
		await assert_eventually(shows("idle_" + way[1], way[2]), 4)
		assert_near(sprite.global_rotation, 0, 0.001)


func test_eight_directions_by_compass_names():
	drawn(["idle", "run_e", "run_se", "run_s", "run_ne", "run_n"])
	man.order_goto(level.point(Vector2(-12, -12)))
	await assert_eventually(shows("run_ne", true), 1.5)
	await assert_throughout(shows("run_ne", true), 2)


func test_a_heading_on_the_edge_of_two_directions_does_not_flicker():
	drawn(["idle_down", "idle_right"])
	man.take_control()
	await frames(3)
	var changes := record(sprite, "animation_changed")
	for frame in 60:
		level.turn(level.body(man), Vector2.from_angle(PI / 4 + 0.05 * (1 - frame % 2 * 2)))
		await frames(1)
	assert_lt(changes.size(), 2)
	level.turn(level.body(man), SOUTH)
	await assert_eventually(shows("idle_down"), 0.2)


func test_a_shot_plays_once_and_a_death_holds_its_last_frame():
	drawn(["idle", "aim", "fire", "death"])
	man.profile = profile({attack_range = 20, attack_interval = 3})
	man.order_hold()
	level.intruder(Vector2(6, 0))
	await assert_eventually(shows("fire"), 5)
	await assert_eventually(shows("aim"), 1)
	man.report_death()
	await seconds(1)
	await assert_throughout(func(): return sprite.animation == "death" and sprite.frame == 2, 2)


func test_frames_with_other_names_get_a_warning():
	expect_warning('finds no animation "idle"')
	drawn(["Stand"])
	await frames(5)
	assert_eq(sprite.animation, &"default")
