extends Node3D
## Plays the README's first squad and prints what comes true. `guard.gd` is the README's script.
## A release build has no `assert`, so the harness reads the lines.

const PRESETS: String = "res://addons/squad_ai/presets/"


func _ready() -> void:
	print("build: ", "release" if OS.has_feature("template_release") else "editor")
	print("presets: ", " ".join(["easy", "normal", "hard"].filter(_file_matches_preset)))
	var rifleman: SquadAIProfile = load(PRESETS + "rifleman.tres")
	if rifleman.to_ron() == SquadAIProfile.preset("normal").to_ron():
		print("the rifleman resource loads")

	var leader: Node3D = $Platoon/Alpha/AlphaLeader
	var start: Vector3 = leader.global_position
	if await _comes_true(func() -> bool: return leader.global_position.distance_to(start) > 3.0):
		print("the platoon patrols")

	var player: SquadAIPlayer3D = $Player
	player.global_position = Vector3(40, 0, -8)
	if await _comes_true(func() -> bool: return player.health.get_fraction() < 1.0):
		print("the guard struck the player")

	player.global_position = Vector3(-30, 0, -12)
	if await _comes_true(func() -> bool: return not player.is_alive()):
		print("the platoon caught the player")
	get_tree().quit()


func _file_matches_preset(preset: String) -> bool:
	var profile: SquadAIProfile = SquadAIProfile.new()
	var is_read: bool = profile.load_ron(PRESETS + preset + ".ron") == OK
	return is_read and profile.to_ron() == SquadAIProfile.preset(preset).to_ron()


func _comes_true(condition: Callable) -> bool:
	for frame: int in 60 * 60:
		if condition.call():
			return true
		# The navigation map syncs on a worker thread, which needs real time.
		OS.delay_msec(1)
		await get_tree().physics_frame
	return false
