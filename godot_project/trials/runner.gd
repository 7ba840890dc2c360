class_name TrialRunner
extends Node3D
## Runs scripted players against a profile, and prints a line of JSON for each run. After `--`, give
## the profile's RON file, the first seed, the number of seeds and the names of the trials.

const CAMPER: GDScript = preload("camper.gd")
const SNIPER: GDScript = preload("sniper.gd")
## Each trial's script, and the arguments that it is made with.
const TRIALS: Dictionary[String, Array] = {
	"camper-door": [CAMPER, "door"],
	"camper-dead-end": [CAMPER, "dead end"],
	"camper-bend": [CAMPER, "bend"],
	"camper-stair": [CAMPER, "stair"],
	"camper-bridge": [CAMPER, "bridge"],
	"sniper": [SNIPER, false],
	"sniper-roof": [SNIPER, true],
	"rusher": [preload("rusher.gd")],
	"kiter": [preload("kiter.gd")],
	"hider": [preload("hider.gd")],
	"stander": [preload("stander.gd")],
}

## Turn off to call [method run] from a script.
var reads_command_line: bool = true
## The run in progress.
var trial: Trial


func _ready() -> void:
	if not reads_command_line:
		return
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var profile := SquadAIProfile.new()
	var titles: Array = Array(arguments.slice(3))
	if titles.is_empty() or not TRIALS.has_all(titles) or profile.load_ron(arguments[0]) != OK:
		printerr("Run this with `cargo run -- trial`. The trials are %s." % [TRIALS.keys()])
		get_tree().quit(2)
		return
	var first: int = arguments[1].to_int()
	for title: String in titles:
		for result: Dictionary in await run(
			title, profile, range(first, first + arguments[2].to_int())
		):
			print("TRIAL ", JSON.stringify(result))
	get_tree().quit()


func run(title: String, profile: SquadAIProfile, seeds: Array) -> Array[Dictionary]:
	var make: Callable = TRIALS[title][0].new.bindv(TRIALS[title].slice(1))
	var ground := TrialGround.new()
	add_child(ground)
	var results: Array[Dictionary] = []
	for random_seed: int in seeds:
		trial = make.call()
		trial.name = "Trial"
		if results.is_empty():
			trial.lay_out(ground)
			await ground.finish()
		add_child(trial)
		results.append((await trial.run(profile, random_seed)).merged({"trial": title}))
		await _clear(trial)
	await _clear(ground)
	return results


## The simulation ends a few frames after its last node.
func _clear(node: Node) -> void:
	node.queue_free()
	for frame: int in 5:
		await get_tree().physics_frame
