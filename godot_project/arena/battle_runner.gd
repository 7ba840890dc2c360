extends Node3D
## Fights seeded battles with nothing drawn, and prints a line of JSON for each. Run it with
## `--headless --fixed-fps 60`, and give the options after `--`.

const BATTLE: PackedScene = preload("res://arena/battle.tscn")
const FIGHTING: Array[int] = [Private.STATE_ATTACK, Private.STATE_ENGAGE, Private.STATE_SEARCH]
## Hiding is sampled once in this many physics frames.
const SAMPLE_FRAMES: int = 6

## Turn off to call [method fight] from a script.
var reads_command_line: bool = true

var _battle: Battle
## By the living size of a man's squad: his seconds hiding, and his seconds in the fight.
var _squad_seconds: Dictionary[int, Array] = {}
var _frames: int = 0


func _ready() -> void:
	if not reads_command_line:
		return
	var options := BattleOptions.new()
	var problem: String = options.parse(OS.get_cmdline_user_args())
	if not problem.is_empty():
		printerr(problem)
		get_tree().quit(2)
		return
	for random_seed: int in range(options.first_seed, options.first_seed + options.seeds):
		print("BATTLE ", JSON.stringify(await fight(options, random_seed), "", false))
	get_tree().quit()


func _physics_process(delta: float) -> void:
	_frames += 1
	if _battle == null or _frames % SAMPLE_FRAMES != 0:
		return
	for squad: Array in _battle.red.squads + _battle.blue.squads:
		var living: Array = squad.filter(Roster.is_alive)
		for man: Node in living:
			var hiding: bool = man.is_crouching()
			if hiding or man.get_state() in FIGHTING:
				var tally: Array = _squad_seconds.get_or_add(living.size(), [0.0, 0.0])
				tally[0] += delta * SAMPLE_FRAMES if hiding else 0.0
				tally[1] += delta * SAMPLE_FRAMES


func fight(options: BattleOptions, random_seed: int) -> Dictionary:
	# Lets the navigation map take in the field, and the last battle leave it.
	for frame: int in 5:
		await get_tree().physics_frame
	_frames = 0
	_squad_seconds = {}
	_battle = BATTLE.instantiate()
	_battle.random_seed = random_seed
	_battle.red_size = options.size
	_battle.blue_size = options.size
	_battle.red_profile = options.red
	_battle.blue_profile = options.blue
	add_child(_battle)
	for body: SquadAIBody3D in _battle.red.bodies + _battle.blue.bodies:
		body.figure.hide()
		body.weapon.tracer = null
	for army: Army in [_battle.red, _battle.blue]:
		army.shot_fired.connect(_inflict_losses.bind(options), CONNECT_ONE_SHOT | CONNECT_DEFERRED)
	var result: Dictionary = _summarise(await _battle.ended)
	_battle.queue_free()
	_battle = null
	return result


## Killing the dead does nothing, so it is safe that each side's first shot calls this.
func _inflict_losses(options: BattleOptions) -> void:
	if _battle != null:
		_kill(_battle.red, options.red_loses)
		_kill(_battle.blue, options.blue_loses)


func _kill(army: Army, whom: String) -> void:
	if whom.is_empty():
		return
	for squad: Array in army.squads:
		squad[0 if whom == "leaders" else -1].get_driven_body().take_damage(INF)


func _summarise(winner: Side) -> Dictionary:
	var squad_seconds: Dictionary[String, Array] = {}
	_squad_seconds.sort()
	for size: int in _squad_seconds:
		var tally: Array = _squad_seconds[size]
		squad_seconds[str(size)] = [snappedf(tally[0], 0.1), snappedf(tally[1], 0.1)]
	return {
		"seed": _battle.random_seed,
		"winner": "none" if winner == null else winner.faction,
		"seconds": snappedf(_battle.seconds, 0.1),
		"red_left": _battle.red.count_living(),
		"blue_left": _battle.blue.count_living(),
		"squad_seconds": squad_seconds,
	}
