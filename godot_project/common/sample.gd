class_name Sample
extends Node
## What the samples have in common: R restarts, Esc leaves, and with `-- --demo` a script plays,
## the outcome is printed and the game quits.

const MENU: String = "res://menu/menu.tscn"

@export var hud: SampleHud

## Empty until the game is decided.
var outcome: String = ""
var won: bool = false


static func is_demo() -> bool:
	return OS.get_cmdline_user_args().has("--demo")


## Whether to redraw in this frame. With no display a few frames are enough to show up errors.
static func should_redraw() -> bool:
	return DisplayServer.get_name() != "headless" or Engine.get_process_frames() % 60 == 0


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed("restart"):
		restart()
	elif event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file(MENU)


func restart() -> void:
	get_tree().reload_current_scene()


## Ends the game. Only the first call counts.
func finish(victory: bool, headline: String, detail: String) -> void:
	if not outcome.is_empty():
		return
	won = victory
	outcome = "%s. %s" % [headline, detail]
	hud.show_banner(headline, detail, Palette.FRIENDLY if victory else Palette.DANGER)
	if is_demo():
		# The radio has the last word first.
		await get_tree().create_timer(2.0).timeout
		print("Outcome: ", outcome)
		get_tree().quit()
