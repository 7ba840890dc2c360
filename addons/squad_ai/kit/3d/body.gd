@tool
class_name SquadAIBody3D
extends CharacterBody3D
## A soldier's body. It answers the signals of the rank node that drives it: attacks, crouches,
## wears its insignia and falls.

## Its health ran out.
signal died

## Metres a second above which a shot counts as fired on the move.
const _MOVING_SPEED: float = 0.5

## Tunic and trousers.
@export var uniform_color: Color = Color("7d8a5c"):
	set(value):
		uniform_color = value
		_paint()
## Helmet and pack: the parts that show from above.
@export var marking_color: Color = Color("e2a33c"):
	set(value):
		marking_color = value
		_paint()
## How tall it stands. Match its profile's height and its collision shape.
@export_range(0.7, 3.0, 0.01, "suffix:m") var full_height: float = SquadAIAgent.STANDING_HEIGHT
## The rank node or SquadAITarget of this body. Needed only if it is neither a child nor the parent.
@export var agent: Node

## Whether it is lowered to [constant SquadAIAgent.CROUCHING_HEIGHT].
var crouching: bool = false:
	set = _set_crouching

var _speed: float = 0.0
var _last_position: Vector3
var _is_down: bool = false
var _upright_layer: int = 0

## What is drawn. A rigged body has none, and a SquadAIAnimator poses its model instead.
@onready var figure: SquadAIFigure3D = $Figure if has_node("Figure") else null
## Its hit points.
@onready var health: SquadAIHealth = $Health
## What it attacks with.
@onready var weapon: SquadAIWeapon3D = $Weapon
@onready var _collision: CollisionShape3D = $Collision
## A figure or a SquadAIOutfit3D, if it has either.
@onready var _dress: Node = figure if figure != null else get_node_or_null("Outfit")


func _ready() -> void:
	_paint()
	if Engine.is_editor_hint():
		set_physics_process(false)
		return
	_last_position = global_position
	# Crouching resizes the capsule, so each body needs its own.
	_collision.shape = _collision.shape.duplicate()
	if agent == null:
		agent = SquadAIAgent.of(self)
	health.agent = agent
	health.died.connect(_on_died.unbind(1))
	health.revived.connect(_set_down.bind(false))
	if figure != null:
		health.damaged.connect(figure.flinch.unbind(2))
		weapon.attacked.connect(figure.recoil.unbind(1))
	elif _dress != null:
		weapon.fired.connect(_dress.flash)
	if agent != null and SquadAIAgent.is_rank(agent):
		agent.attack_requested.connect(_on_attack_requested)
		agent.crouch_changed.connect(_set_crouching)
		agent.suppress_requested.connect(_on_suppress_requested)
		agent.grenade_requested.connect(_on_grenade_requested)
		agent.reloading_changed.connect(_on_reloading_changed)
		agent.state_changed.connect(_on_state_changed)
		agent.rank_changed.connect(_wear_insignia)
		_wear_insignia(agent.get_rank())


func _physics_process(delta: float) -> void:
	# Measured, because only MOVEMENT_SLIDE keeps `velocity` up to date.
	_speed = global_position.distance_to(_last_position) / maxf(delta, 0.0001)
	_last_position = global_position
	if figure != null and figure.visible:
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


## How tall it is now, in metres.
func get_height() -> float:
	return minf(SquadAIAgent.CROUCHING_HEIGHT, full_height) if crouching else full_height


func _set_crouching(value: bool) -> void:
	if crouching == value:
		return
	crouching = value
	if not is_node_ready():
		await ready
	(_collision.shape as CapsuleShape3D).height = get_height()
	_collision.position.y = get_height() / 2.0
	weapon.position.y = get_height() * 0.85


func _paint() -> void:
	if _dress != null:
		_dress.paint(uniform_color, marking_color)


func _wear_insignia(rank: int) -> void:
	if _dress != null and rank != Private.RANK_NONE:
		_dress.show_insignia(rank == Private.RANK_LEADER, rank == Private.RANK_COMMANDER)


func _on_reloading_changed(reloading: bool) -> void:
	if figure != null:
		figure.reloading = reloading


func _on_attack_requested(target: Node) -> void:
	# Two men can be asked to fire at each other in one frame; the first may have hit.
	if not is_alive() or not is_instance_valid(target):
		return
	var by_touch: bool = agent.get_effective_profile().attack_range <= SquadAIAgent.TOUCH_RANGE
	if not by_touch:
		agent.report_shot()
		weapon.aim_error_degrees = agent.get_aim_error()
	if target is not Node3D:
		weapon.attack_in_crowd(target, agent.get_aim_position(), by_touch)
	elif by_touch:
		weapon.strike(target)
	else:
		weapon.shoot(target, is_moving())


func _on_suppress_requested(place: Vector3) -> void:
	if is_alive():
		agent.report_shot()
		if figure != null:
			figure.recoil()
		weapon.suppress(place)


func _on_grenade_requested(place: Vector3, flight_time: float) -> void:
	if is_alive():
		weapon.throw_grenade(place, flight_time, agent.get_effective_profile().grenade_radius)


## Keeps the body in step with what is done to the AI directly: a load, a knock-out, a revival.
func _on_state_changed(from: int, to: int) -> void:
	if figure != null:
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
	else:
		collision_layer = _upright_layer
	if figure != null and down:
		figure.fall()
	elif figure != null:
		figure.rise()
		_paint()
