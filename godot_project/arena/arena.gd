extends Sample
## Stages one battle after another, and lets the watcher inspect or kill any soldier.

const DIFFICULTIES: PackedStringArray = ["easy", "normal", "hard", "trooper"]
const SPEEDS: Array[float] = [0.0, 0.25, 1.0, 2.0, 4.0]
const TICKS_PER_SECOND: int = 60
## Seconds between the end of a battle and the next.
const INTERMISSION: float = 6.0
## How far from a soldier a click may land, in pixels.
const PICK_RADIUS: float = 28.0

@export var battle_scene: PackedScene
## Where the panel's last button leads.
@export_file("*.tscn") var other_arena: String
@export var forces: Node3D
@export var roster: Roster
## Optional.
@export var radio_log: RadioLog
@export var overlay: BattleOverlay

var battle: Battle
var wins: Dictionary[String, int] = {"red": 0, "blue": 0}

var _battles_fought: int = 0

@onready var _intermission: Timer = $Intermission


func _ready() -> void:
	_intermission.timeout.connect(restart)
	%NewBattle.pressed.connect(restart)
	%OtherArena.pressed.connect(get_tree().change_scene_to_file.bind(other_arena))
	%Speed.item_selected.connect(func(index: int) -> void: set_speed(SPEEDS[index]))
	for menu: OptionButton in [%RedDifficulty, %BlueDifficulty, %RedSize, %BlueSize]:
		menu.item_selected.connect(_on_armies_changed.unbind(1))
	restart()


func _exit_tree() -> void:
	set_speed(1.0)


func _process(_delta: float) -> void:
	%RedLeft.value = float(battle.red.count_living()) / battle.red_size
	%BlueLeft.value = float(battle.blue.count_living()) / battle.blue_size
	%RedCount.text = str(battle.red.count_living())
	%BlueCount.text = str(battle.blue.count_living())
	%Score.text = "Battles won: red %d, blue %d" % [wins["red"], wins["blue"]]


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause"):
		%Speed.select(SPEEDS.find(1.0 if get_tree().paused else 0.0))
		set_speed(SPEEDS[%Speed.selected])
	var click := event as InputEventMouseButton
	if click == null or not click.pressed:
		return
	var unit: Node = unit_at(click.position)
	if click.button_index == MOUSE_BUTTON_LEFT:
		overlay.inspected = unit
	elif click.button_index == MOUSE_BUTTON_RIGHT and unit != null:
		unit.get_driven_body().take_damage(INF)


## Starts the next battle, and keeps the score.
func restart() -> void:
	_intermission.stop()
	if radio_log != null:
		radio_log.clear()
	overlay.inspected = null
	if battle != null:
		battle.free()
	battle = battle_scene.instantiate()
	# Odd seeds keep red on the left, under its half of the score.
	battle.random_seed = _battles_fought * 2 + 1
	_battles_fought += 1
	battle.red_size = %RedSize.get_selected_id()
	battle.blue_size = %BlueSize.get_selected_id()
	battle.red_profile = SquadAIProfile.preset(DIFFICULTIES[%RedDifficulty.selected])
	battle.blue_profile = SquadAIProfile.preset(DIFFICULTIES[%BlueDifficulty.selected])
	battle.ended.connect(_on_battle_ended)
	forces.add_child(battle)


func set_speed(speed: float) -> void:
	get_tree().paused = speed == 0.0
	Engine.time_scale = speed if speed > 0.0 else 1.0
	# More ticks, not longer ones, so that speed does not change how the battle goes.
	Engine.physics_ticks_per_second = roundi(TICKS_PER_SECOND * maxf(speed, 1.0))


## The living soldier nearest a point of the screen, or null.
func unit_at(point: Vector2) -> Node:
	var camera: Camera3D = get_viewport().get_camera_3d()
	var nearest: Node = null
	var least: float = PICK_RADIUS
	for unit: Node in roster.in_the_field():
		var chest: Vector3 = unit.get_driven_body().global_position + Vector3.UP
		var distance: float = camera.unproject_position(chest).distance_to(point)
		if distance < least and not camera.is_position_behind(chest):
			least = distance
			nearest = unit
	return nearest


func _on_armies_changed() -> void:
	wins = {"red": 0, "blue": 0}
	restart()


func _on_battle_ended(winner: Side) -> void:
	var headline: String = "A draw"
	var detail: String = "%d s." % battle.seconds
	if winner != null:
		wins[winner.faction] += 1
		headline = "%s wins" % winner.faction.capitalize()
		detail = "%d left standing after %s" % [winner.count_living(), detail]
	if is_demo():
		finish(winner != null, headline, detail)
	else:
		hud.show_notice(
			"%s. %s" % [headline, detail], winner.marking_color if winner else Palette.PAPER
		)
		_intermission.start(INTERMISSION)
