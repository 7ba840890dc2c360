# physics: jolt
# timeout: 240
extends SquadAIDoorways
## A game that knows only the constants of 0.1.0 is handed no others.

const SETTING := "squad_ai/compatibility/extended_constants"

var men: Array
var player: SquadAITarget
var kinds := {}
var plans := {}
var sources := {}


func note_message(message: SquadAIMessage) -> void:
	kinds[message.kind] = true
	if message.contact != null:
		sources[message.contact.source] = true


func watch(duration: float, each_frame := func(): pass) -> void:
	for frame in duration * 60:
		each_frame.call()
		for man in men:
			plans[man.get_plan()] = true
			for contact in man.get_contacts():
				sources[contact.source] = true
		await frames()


## Two squads south of a doorway, and the player out of sight behind it. Null is the default.
func muster(setting: Variant) -> void:
	var restore := ProjectSettings.set_setting.bind(SETTING, ProjectSettings.get_setting(SETTING))
	level.root.tree_exiting.connect(restore)
	ProjectSettings.set_setting(SETTING, setting)
	level.ground(Rect2(-FIELD / 2, FIELD))
	partition(0, [0])
	level.bake()
	var commander := level.headquarters()
	commander.profile = SquadAIProfile.preset("normal")
	men = level.squad(Vector2(0, 12), 6, NORTH, commander)
	men += level.squad(Vector2(17, 16), 4, EAST, commander)
	for man in men + [commander]:
		man.message_sent.connect(note_message)
		man.message_received.connect(note_message)
		man.plan_changed.connect(func(plan): plans[plan] = true)
	player = level.intruder(Vector2(5, -2))
	await frames(5)


func trick_them_and_be_hunted() -> void:
	for stone in 3:
		level.director().report_noise(level.point(Vector2(-8, 12)), 12.0)
		await watch(12)
	men[1].report_near_miss(level.body(player))
	await watch(10)
	level.move(player, Vector2(0, 6))
	await watch(3)
	level.move(player, Vector2(0, -200))
	await watch(30)
	assert_true(men.any(func(man): return man.is_on_hunt()))


func hold_the_doorway() -> void:
	var shoot := func():
		for man in men:
			if level.distance(man, Vector2(0, -1)) < 1.5 and man.get_state() != Private.STATE_DEAD:
				man.report_hit(level.body(player))
				man.report_death()
	for sighting in 10:
		level.director().report_sighting(level.body(player), level.body(player).global_position)
		await watch(4, shoot)


func assert_all_were_released() -> void:
	assert_true(kinds.keys().max() <= SquadAIMessage.KIND_PROMOTION, str(kinds))
	assert_true(plans.keys().max() <= Private.PLAN_SWEEP, str(plans))
	assert_true(sources.keys().max() <= SquadAIContact.SOURCE_INJECTED, str(sources))


func test_a_hunt_shows_only_released_ones_by_default():
	await muster(null)
	await trick_them_and_be_hunted()
	assert_all_were_released()


func test_a_siege_shows_only_released_ones_by_default():
	await muster(null)
	await hold_the_doorway()
	assert_all_were_released()
	assert_has(plans, Private.PLAN_HOLD)


func test_the_setting_lets_a_hunt_show():
	await muster(true)
	await trick_them_and_be_hunted()
	assert_has(kinds, SquadAIMessage.KIND_HUNT)
	assert_has(kinds, SquadAIMessage.KIND_SEARCHED)
	assert_has(sources, SquadAIContact.SOURCE_FIRE)
	assert_has(sources, SquadAIContact.SOURCE_TRICK)


func test_the_setting_lets_a_siege_show():
	await muster(true)
	await hold_the_doorway()
	assert_has(plans, Private.PLAN_SIEGE)
