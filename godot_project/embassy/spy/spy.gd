@tool
class_name Spy
extends SquadAIPlayer3D
## The kit's player in the third person. He aims where the camera looks, climbs, hides and uses
## things. SpyControls steers him.

const KEPT: PackedStringArray = ["position", "rotation", "look"]
const SNEAK_VISIBILITY: float = 0.7
const AIM_TURN_RATE: float = 16.0
## He keeps his weapon up for this long after a shot.
const AIM_LINGER: float = 1.0
## Health comes back, at a share a second, once he has been left alone for a while.
const HEALING_DELAY: float = 5.0
const HEALING_RATE: float = 0.15
## Within this height of the floor he steps off a ladder.
const RUNG: float = 0.3

## The camera's yaw and pitch.
var look: Vector2 = Vector2.ZERO
var is_aiming: bool = false
var is_hidden: bool = false

var _since_shot: float = INF
var _since_hurt: float = 0.0
var _ladder: SquadAILadder3D
var _climb: PackedVector3Array = []

@onready var radio: SquadAIStolenRadio = $Radio
@onready var light_meter: SquadAILightMeter3D = $LightMeter
@onready var _animator: SquadAIAnimator = $Animator


func _ready() -> void:
	super()
	look.x = rotation.y
	if not Engine.is_editor_hint():
		health.damaged.connect(_on_damaged.unbind(2))


func _physics_process(delta: float) -> void:
	_since_shot += delta
	_since_hurt += delta
	if _since_hurt > HEALING_DELAY:
		health.set_fraction(health.get_fraction() + HEALING_RATE * delta)
	light_meter.visibility_factor = SNEAK_VISIBILITY if crouching else 1.0
	var raises_weapon: bool = is_free() and (is_aiming or _since_shot < AIM_LINGER)
	_animator.override_input("aim", float(raises_weapon))
	_animator.override_input("aim_pitch", look.y / (PI / 2.0) * float(raises_weapon))
	var is_on_rungs: bool = not _climb.is_empty() and absf(_climb[0].y - global_position.y) > RUNG
	_animator.override_input("climb", float(is_on_rungs))
	if not _climb.is_empty():
		_go_on_climbing(delta)
	elif not is_hidden:
		var yaw: float = rotation.y
		super(delta)
		if raises_weapon:
			rotation.y = rotate_toward(yaw, look.x, AIM_TURN_RATE * delta)


## Whether he is on his feet, with his hands free.
func is_free() -> bool:
	return is_alive() and not is_hidden and _climb.is_empty()


func fire_at(place: Vector3) -> void:
	if is_free() and _since_shot >= attack_interval:
		_since_shot = 0.0
		weapon.shoot_at(place)
		agent.reported_shot_radius = shot_noise_radius
		agent.report_shot()
		_animator.play_one_shot("Fire")


func strike() -> void:
	_animator.play_one_shot("Strike")


func climb(ladder: SquadAILadder3D) -> void:
	_ladder = ladder
	_climb = ladder.get_route(global_position)
	crouching = false
	agent.height = get_height()
	velocity = Vector3.ZERO


## Takes him out of sight and out of everyone's way.
func vanish() -> void:
	is_hidden = true
	$Model.hide()
	$Collision.disabled = true


func reappear() -> void:
	is_hidden = false
	$Model.show()
	$Collision.disabled = false


## The nearest thing that he could use now, or null.
func get_usable() -> Usable:
	var nearest: Usable = null
	var least: float = INF
	for usable: Usable in get_tree().get_nodes_in_group(Usable.GROUP):
		var distance: float = usable.global_position.distance_to(global_position)
		if distance < minf(least, usable.reach) and usable.is_offered_to(self):
			nearest = usable
			least = distance
	return nearest


func _go_on_climbing(delta: float) -> void:
	rotation.y = rotate_toward(rotation.y, _ladder.global_rotation.y, AIM_TURN_RATE / 2.0 * delta)
	global_position = global_position.move_toward(_climb[0], _ladder.climb_speed * delta)
	if global_position.is_equal_approx(_climb[0]):
		_climb.remove_at(0)


func _on_damaged() -> void:
	_since_hurt = 0.0
	_animator.play_one_shot("Hit")
