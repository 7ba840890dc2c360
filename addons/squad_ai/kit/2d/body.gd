@tool
class_name SquadAIBody2D
extends CharacterBody2D
## A soldier's body, seen from above. It answers the signals of the rank node that drives it:
## attacks, crouches, wears its insignia and falls.

## Its health ran out.
signal died

## The scale that the 2D kit is drawn at, and SquadAIDirector's default.
const PIXELS_PER_METER: float = 32.0
## Metres a second above which a shot counts as fired on the move.
const _MOVING_SPEED: float = 0.5

## Tunic and trousers.
@export var uniform_color: Color = Color("7d8a5c"):
	set(value):
		uniform_color = value
		_paint()
## Helmet and pack.
@export var marking_color: Color = Color("e2a33c"):
	set(value):
		marking_color = value
		_paint()
## How tall it stands. Match its profile's height.
@export_range(0.7, 3.0, 0.01, "suffix:m") var full_height: float = SquadAIAgent.STANDING_HEIGHT
## The rank node or SquadAITarget of this body. Needed only if it is neither a child nor the parent.
@export var agent: Node

## Whether it is lowered to [constant SquadAIAgent.CROUCHING_HEIGHT].
var crouching: bool = false

var _speed: float = 0.0
var _last_position: Vector2
var _is_down: bool = false
var _upright_layer: int = 0

## What is drawn.
@onready var figure: SquadAIFigure2D = $Figure
## Its hit points.
@onready var health: SquadAIHealth = $Health
## What it attacks with.
@onready var weapon: SquadAIWeapon2D = $Weapon


func _ready() -> void:
	_paint()
	if Engine.is_editor_hint():
		set_physics_process(false)
		return
	_last_position = global_position
	if agent == null:
		agent = SquadAIAgent.of(self)
	health.agent = agent
	health.damaged.connect(figure.flinch.unbind(2))
	health.died.connect(_on_died.unbind(1))
	health.revived.connect(_set_down.bind(false))
	weapon.attacked.connect(figure.recoil.unbind(1))
	if agent != null and SquadAIAgent.is_rank(agent):
		agent.attack_requested.connect(_on_attack_requested)
		agent.crouch_changed.connect(func(value: bool) -> void: crouching = value)
		agent.suppress_requested.connect(_on_suppress_requested)
		agent.grenade_requested.connect(_on_grenade_requested)
		agent.reloading_changed.connect(func(value: bool) -> void: figure.reloading = value)
		agent.state_changed.connect(_on_state_changed)
		agent.rank_changed.connect(_wear_insignia)
		figure.show_insignia(agent is SquadLeader, agent is Commander)


func _physics_process(delta: float) -> void:
	# Measured, because only MOVEMENT_SLIDE keeps `velocity` up to date.
	_speed = global_position.distance_to(_last_position) / PIXELS_PER_METER / maxf(delta, 0.0001)
	_last_position = global_position
	if figure.visible:
		figure.animate(_speed, crouching, delta)


## Kit weapons call this on whatever they hit.
func take_damage(amount: float, attacker: Variant = null) -> void:
	health.take_damage(amount, attacker)


## Whether it has any health left.
func is_alive() -> bool:
	return health.is_alive()


## Whether it moves fast enough to spoil its aim.
func is_moving() -> bool:
	return _speed > _MOVING_SPEED


## In metres. It decides what low cover hides.
func get_height() -> float:
	return minf(SquadAIAgent.CROUCHING_HEIGHT, full_height) if crouching else full_height


func _paint() -> void:
	if figure != null:
		figure.paint(uniform_color, marking_color)


func _wear_insignia(rank: int) -> void:
	if rank != Private.RANK_NONE:
		figure.show_insignia(rank == Private.RANK_LEADER, rank == Private.RANK_COMMANDER)


func _on_attack_requested(target: Node) -> void:
	# Two men can be asked to fire at each other in one frame; the first may have hit.
	if not is_alive() or not is_instance_valid(target):
		return
	var by_touch: bool = agent.get_effective_profile().attack_range <= SquadAIAgent.TOUCH_RANGE
	if not by_touch:
		agent.report_shot()
		weapon.aim_error_degrees = agent.get_aim_error()
	if target is not Node2D:
		weapon.attack_in_crowd(target, agent.get_aim_position(), by_touch)
	elif by_touch:
		weapon.strike(target)
	else:
		weapon.shoot(target, is_moving())


func _on_suppress_requested(place: Vector2) -> void:
	if is_alive():
		agent.report_shot()
		figure.recoil()
		weapon.suppress(place)


func _on_grenade_requested(place: Vector2, flight_time: float) -> void:
	if is_alive():
		weapon.throw_grenade(place, flight_time, agent.get_effective_profile().grenade_radius)


## Keeps the body in step with what is done to the AI directly: a load, a knock-out, a revival.
func _on_state_changed(from: int, to: int) -> void:
	figure.surrendering = to == Private.STATE_SURRENDERED
	if to == Private.STATE_DEAD:
		health.set_fraction(0.0)
	elif from == Private.STATE_DEAD and not is_alive():
		health.set_fraction(1.0)
	_set_down(to == Private.STATE_KNOCKED_OUT or not is_alive())


func _on_died() -> void:
	_set_down(true)
	died.emit()


func _set_down(down: bool) -> void:
	if down == _is_down:
		return
	_is_down = down
	set_physics_process(not down)
	if down:
		# A man on the ground stops neither a comrade nor a bullet.
		_upright_layer = collision_layer
		collision_layer = 0
		figure.fall()
	else:
		collision_layer = _upright_layer
		figure.rise()
		_paint()
