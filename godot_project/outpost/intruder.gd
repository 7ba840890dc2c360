@tool
class_name Intruder
extends SquadAIPlayer3D
## The kit's player, plus what a stealth game adds: shadows, stones, a jammer and a stolen radio.

## A stone came down, and was heard within [param radius] metres.
signal stone_landed(point: Vector3, radius: float)

const SHADOW_VISIBILITY: float = 0.55
const SNEAK_VISIBILITY: float = 0.7
const THROW_RANGE: float = 14.0
const THROW_SECONDS: float = 0.7
const THROW_COOLDOWN: float = 4.0
const STONE_NOISE: float = 9.0
const BATTERY_SECONDS: float = 40.0

@export var director: SquadAIDirector

var has_jammer: bool = false
## The jammer's charge, 0 to 1.
var battery: float = 1.0
## How much lamplight falls on him, 0 to 1.
var light: float = 0.0
## From 0 just after a throw to 1 with a stone in hand.
var stone_readiness: float = 1.0

@onready var target: SquadAITarget = $Target
@onready var jammer: SquadAIJammer = $Jammer
@onready var radio: SquadAIStolenRadio = $Radio
@onready var _stone: Node3D = $Stone


func _ready() -> void:
	super()
	died.connect(func() -> void: jammer.enabled = false)


func _physics_process(delta: float) -> void:
	super(delta)
	light = 0.0
	for lamp: Node in get_tree().get_nodes_in_group("lights"):
		light = maxf(light, lamp.brightness_at(global_position))
	var stance: float = SNEAK_VISIBILITY if crouching else 1.0
	target.visibility = lerpf(SHADOW_VISIBILITY, 1.0, light) * stance
	stone_readiness = minf(stone_readiness + delta / THROW_COOLDOWN, 1.0)
	if jammer.enabled:
		battery = maxf(battery - delta / BATTERY_SECONDS, 0.0)
		jammer.enabled = battery > 0.0


func _unhandled_input(event: InputEvent) -> void:
	super(event)
	if not reads_input or not is_alive():
		return
	if event.is_action_pressed("throw_stone"):
		throw_stone(get_cursor_point())
	elif event.is_action_pressed("switch_jammer"):
		switch_jammer()
	elif event.is_action_pressed("false_report") and radio.taken_from != null:
		radio.send_false_sighting(get_cursor_point())


func throw_stone(toward: Vector3) -> void:
	if stone_readiness < 1.0:
		return
	stone_readiness = 0.0
	var landing: Vector3 = global_position + (toward - global_position).limit_length(THROW_RANGE)
	_stone.show()
	var flight: Tween = create_tween()
	flight.tween_method(_fly.bind(weapon.global_position, landing), 0.0, 1.0, THROW_SECONDS)
	flight.tween_callback(director.report_thrown_noise.bind(landing, STONE_NOISE, global_position))
	flight.tween_callback(stone_landed.emit.bind(landing, STONE_NOISE))
	flight.tween_callback(_stone.hide).set_delay(1.5)


func switch_jammer() -> void:
	jammer.enabled = has_jammer and battery > 0.0 and not jammer.enabled


## Takes him out of the level, alive.
func drive_off() -> void:
	set_physics_process(false)
	reads_input = false
	target.enabled = false
	jammer.enabled = false
	collision_layer = 0
	figure.hide()


func _fly(progress: float, from: Vector3, to: Vector3) -> void:
	_stone.global_position = from.lerp(to, progress) + Vector3.UP * sin(progress * PI) * 3.5
