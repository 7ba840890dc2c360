# physics: jolt, 2d
extends "play.gd"
## Riflemen against a player who moves, hides and shoots back.

## In radians: well beyond the square corner of a wall.
const TURNING_BACK := 2.0
const WINDOW_FRAMES := 300
## Out of cover and back, twice.
const MOST_REVERSALS := 4
## This near a squadmate, turning back is right of way and not a change of mind.
const JOSTLING := 1.2


## Crates and screens, which leave lanes clear at x = 4 + 8n and z = 4 + 8n.
func yard(random: RandomNumberGenerator):
	var density := random.randf_range(0.3, 0.9)
	for x in range(-3, 4):
		for z in range(-2, 3):
			var area := Rect2(8 * x + random.randf_range(-2, 1), 8 * z - 1.2, 1, 2.4)
			var roll := random.randf() / density
			if roll < 0.2:
				level.wall(area)
			elif roll < 1:
				level.low_wall(area)
	level.field(Vector2(72, 52))


## A condition that walks the lanes, ducks now and then, and wounds whoever is nearest.
func skirmishing(player: SquadAITarget, men: Array, random: RandomNumberGenerator) -> Callable:
	var stops := [level.where(player)]
	for leg in 12:
		var turn: Vector2 = [EAST, WEST, NORTH, SOUTH][random.randi() % 4] * 8
		stops.append((stops.back() + turn).clamp(Vector2(-4, -12), Vector2(20, 12)))
	var walk := walking(player, stops, random.randf_range(0.3, 3.4))
	var frame := [0]
	return func():
		walk.call()
		frame[0] += 1
		player.height = 1.0 if frame[0] % 420 > 300 else 1.8
		if frame[0] % 140 == 0:
			player.report_shot()
			men[random.randi() % men.size()].report_hit(level.body(player))


func test_nobody_turns_back_more_than_four_times_in_five_seconds():
	var flanked := 0
	for number in seeds(3):
		start_over()
		var random := seeded(number)
		yard(random)
		var men := level.squad(Vector2(-20, 4), random.randi_range(4, 6))
		men[0].profile = riflemen({"aggression": random.randf_range(0.3, 0.5)})
		set_movement(men, MOVEMENTS[number % 3])
		var play := skirmishing(level.intruder(Vector2(4, 4)), men, random)
		var plans := record(men[0], "plan_changed")
		var tracks := men.map(func(man): return {"at": level.where(man), "turns": []})
		var dithers := func():
			play.call()
			return range(men.size()).any(func(it): return shuttles(men[it], men, tracks[it]))
		assert_false(await until(dithers, 20), "seed %d" % number)
		flanked += int(Private.PLAN_FLANK in plans)
	assert_gt(flanked, seeds(3).size() / 3.0, "fights with a flank in them")


## Adds this frame's step to his [param track], and says whether he has turned back too often.
func shuttles(man: Node, men: Array, track: Dictionary) -> bool:
	var stride: Vector2 = level.where(man) - track.at
	track.at += stride
	if stride.length() < 0.5 * get_physics_process_delta_time():
		return false
	var turns_back := absf(stride.angle_to(track.get("stride", stride))) > TURNING_BACK
	track.stride = stride
	var is_near := func(other): return other != man and level.distance(man, other) < JOSTLING
	if turns_back and not men.any(is_near):
		var now := Engine.get_physics_frames()
		track.turns = track.turns.filter(func(frame): return now - frame < WINDOW_FRAMES) + [now]
	return track.turns.size() > MOST_REVERSALS


func test_riflemen_who_hold_stay_near_their_places_whatever_the_player_does():
	for number in seeds(3):
		start_over()
		var random := seeded(number)
		yard(random)
		var men := level.squad(Vector2(-12, 4), 1 + number % 3)
		var radius := random.randf_range(4, 10)
		men[0].profile = riflemen({"cover_search_radius": radius, "aggression": random.randf()})
		set_movement(men, MOVEMENTS[number % 3])
		men[0].order_hold()
		var player := level.intruder(Vector2(4, 4))
		var play := skirmishing(player, men, random)
		var shots := record(men, "attack_requested")
		var posts := men.map(level.where)
		var within := func(reach):
			return range(men.size()).all(
				func(it): return level.distance(men[it], posts[it]) < reach
			)
		var holds := func():
			play.call()
			return within.call(radius + 1.5)
		var story := "seed %d" % number
		await assert_throughout(holds, 20, story)
		assert_gt(shots.size(), 3, story)
		player.visibility = 0
		await assert_throughout(within.bind(radius + 1.5), 8, story + ", once he has vanished")
		await assert_eventually(within.bind(1.5), 27, story + ", back at their places")


func test_a_rifleman_who_holds_is_not_lured_away_but_searches_once_released():
	for lure in ["noise", "hit", "sighting"]:
		start_over()
		level.field(Vector2(50, 30), [Rect2(12, -5, 1, 10)])
		var man := level.private(Vector2(-4, 0))
		man.profile = riflemen({"cover_search_radius": 4})
		man.order_hold()
		var player := level.intruder(Vector2(16, 0))
		var body := level.body(player)
		var tempt: Callable = {
			"noise": player.make_noise.bind(60),
			"hit": man.report_hit.bind(body),
			"sighting": level.director().report_sighting.bind(body, body.position, man),
		}[lure]
		await seconds(0.3)
		tempt.call()
		await assert_throughout(all_near([man], Vector2(-4, 0), 4.5), 8, lure)
		man.clear_orders()
		tempt.call()
		await assert_eventually(func(): return level.where(man).x > 1, 8, lure)
