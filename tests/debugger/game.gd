extends Node
## A small level that stands still, except while it does what the editor's test asks.

## So that it cannot outlive an editor that was killed.
const LONGEST_LIFE_MSEC = 300_000

var level
var able
var baker
var intruder


## A level that is slow to load reads the editor's first messages before the main loop starts.
func _init():
	for line in 5000:
		OS.delay_usec(200)


func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	EngineDebugger.register_message_capture("test", _obey)
	build(SquadAITestLevel3D)
	await run(2)
	EngineDebugger.send_message("test:done", [])


func _exit_tree():
	EngineDebugger.unregister_message_capture("test")


func _process(_delta):
	OS.delay_msec(20 if get_tree().paused else 1)
	if Time.get_ticks_msec() > LONGEST_LIFE_MSEC:
		get_tree().quit(1)


func build(kind):
	var holder = Node.new()
	holder.process_mode = PROCESS_MODE_PAUSABLE
	add_child(holder)
	level = kind.new(holder)
	level.field(Vector2(40, 100), [Rect2(-15, 0, 30, 1)])
	var headquarters = level.headquarters()
	headquarters.callsign = "HQ"
	able = level.squad(Vector2(0, -30), 1, Vector2.LEFT, headquarters)
	able.append(level.private(Vector2(3, -30), Vector2.RIGHT, able[0]))
	baker = level.squad(Vector2(0, 40), 2, Vector2.RIGHT, headquarters)
	able[0].callsign = "Able"
	able[1].callsign = "[b]Scout[/b] %s"
	baker[0].callsign = "Baker"
	baker[1].callsign = "Baker 2"


func run(duration):
	get_tree().paused = false
	await get_tree().create_timer(duration, true, true).timeout
	get_tree().paused = true


func intrude():
	intruder = level.intruder(Vector2(12, -30))
	await until_baker_comes()


## Newer word by another way, which is too weak to change what he is doing.
func tip_off():
	baker[1].profile = SquadAIProfile.new()
	baker[1].profile.lost_grace = 60
	await run(0.05)
	level.director().report_sighting(intruder, level.point(Vector2(12, -30)), baker[1], false)
	await run(0.3)
	intruder.get_parent().free()


func until_baker_comes():
	for attempt in 60:
		if baker[1].get_state() != Private.STATE_ENGAGE:
			await run(0.5)


## Makes each frame over a megabyte, by way of one man's explanation.
func bloat():
	baker[1].objective = level.marker(Vector2(0, 45))
	baker[1].objective.name = "x".repeat(1_000_000)


func change_to_2d():
	get_child(0).free()
	build(SquadAITestLevel2D)


func _obey(request, arguments):
	_carry_out.call_deferred(request, arguments)
	return true


func _carry_out(request, arguments):
	await callv(request, arguments)
	EngineDebugger.send_message("test:done", [])
