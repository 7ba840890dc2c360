# timeout: 1800
extends SquadAIStory
## Nothing piles up, over many levels or a long one.

const RELOADS := 50
const MINUTES := 6
## Room for the allocator to settle.
const MOST_GROWTH_KIB := 512.0

var deaths := 0


## Two sides of two squads each, within sight of each other.
func muster() -> Array:
	level.field(Vector2(44, 30), [Rect2(-1, -8, 1, 5), Rect2(0, 4, 1, 5)])
	var men := []
	for side in [-1, 1]:
		var commander := level.headquarters()
		commander.faction = str(side)
		commander.difficulty = Private.DIFFICULTY_NORMAL
		commander.order_attack(level.point(Vector2.ZERO))
		for flank in [-5, 5]:
			men += level.squad(Vector2(side * 9, flank), 3, WEST * side, commander)
	return men


func objects() -> Array:
	var monitors := [Performance.OBJECT_COUNT, Performance.OBJECT_ORPHAN_NODE_COUNT]
	return monitors.map(Performance.get_monitor)


## Godot's own figure leaves out what Rust allocates, so ask the system where it can be asked.
func memory_kib() -> float:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status != null and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("RssAnon:"):
			return line.to_int()
	return OS.get_static_memory_usage() / 1024.0


# physics: jolt, 2d
func test_fifty_reloads_in_mid_fight_leave_the_object_count_flat():
	var counts := []
	for reload in RELOADS:
		var attacks := record(muster(), "attack_requested")
		await assert_eventually(filled(attacks), 10)
		if reload % 2 == 0:
			level.root.free()
		else:
			level.root.queue_free()
		await frames(3)
		counts.append(objects())
		level = new_level(self)
	assert_eq(counts.count(counts[0]), RELOADS, str(counts))


func test_a_long_war_with_reinforcements_leaves_memory_flat():
	for man in muster():
		man.attack_requested.connect(on_attack)
	Engine.time_scale = 4.0
	# The fallen are remembered for two minutes, so it takes longer than that to level off.
	await seconds(240)
	var before := [memory_kib(), objects()[0], deaths]
	await seconds(60 * MINUTES * soak())
	var after := [memory_kib(), objects()[0], deaths]
	print("KiB, objects and deaths: %s, then %s" % [before, after])
	assert_lt(after[0] - before[0], MOST_GROWTH_KIB)
	assert_near(after[1], before[1], 30)
	assert_gt(after[2] - before[2], 3 * MINUTES * soak(), "the war went on")


## The fifth hit kills a private. His corpse is freed, and a recruit takes his place.
func on_attack(target: Node) -> void:
	var victim := target.get_child(-1)
	target.set_meta("hits", target.get_meta("hits", 0) + 1)
	if victim is SquadLeader or target.get_meta("hits") != 5:
		victim.report_hit(null)
		return
	deaths += 1
	victim.report_death()
	get_tree().create_timer(5.0).timeout.connect(target.queue_free)
	var side: int = victim.get_effective_faction().to_int()
	var recruit := level.private(Vector2(18 * side, deaths % 9), WEST * side, victim.superior)
	recruit.attack_requested.connect(on_attack)
