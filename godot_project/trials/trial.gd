@abstract class_name Trial
extends Node3D
## One run of a scripted player against soldiers. A subclass lays out the ground and plays him.

const BODY: PackedScene = preload("res://addons/squad_ai/kit/3d/body.tscn")
const PLAYER: PackedScene = preload("res://addons/squad_ai/kit/3d/player.tscn")
const TIME_LIMIT: float = 120.0
## Seconds between his decisions.
const TICK: float = 0.1
## How long he takes to aim at a man who comes into view.
const REACTION_TIME: float = 0.3
## Deaths within this of one point are at one spot.
const SPOT_RADIUS: float = 1.5
const SQUAD: Array[Vector3] = [
	Vector3.ZERO, Vector3(-1.4, 0.0, 1.4), Vector3(1.4, 0.0, 1.4), Vector3(0.0, 0.0, 2.8)
]

var player: SquadAIPlayer3D
var soldiers: Array[SquadAIBody3D] = []
var seconds: float = 0.0
var random := RandomNumberGenerator.new()
## Whether a grenade has driven him from where he meant to stay.
var is_flushed: bool = false

var _commander := Commander.new()
var _deaths: Array[Vector3] = []
var _first_shot: float = -1.0
var _aiming_for: float = 0.0
var _was_alarm: bool = false

@abstract func lay_out(ground: TrialGround) -> void

## Places [member player] and the soldiers.
@abstract func deploy() -> void

## Called once in every [constant TICK].
@abstract func play() -> void


## Await it, once it is in the tree, for the figures of the run.
func run(profile: SquadAIProfile, random_seed: int) -> Dictionary:
	random.seed = random_seed
	var director := SquadAIDirector.new()
	director.random_seed = random_seed
	_commander.profile = profile
	player = PLAYER.instantiate()
	player.reads_input = false
	player.position = Vector3(0.0, 0.0, -60.0)
	for node: Node in [director, _commander, player]:
		add_child(node, true)
	player.weapon.random_seed = random_seed
	arm(100.0, 0.5, 7.0)
	deploy()
	while _ending().is_empty():
		for frame: int in roundi(TICK * Engine.physics_ticks_per_second):
			await get_tree().physics_frame
		seconds += TICK
		play()
	return {
		"seed": random_seed,
		"ending": _ending(),
		"seconds": seconds,
		"flushed": is_flushed,
		"soldiers": soldiers.size(),
		"losses": _deaths.size(),
		"losses_at_one_spot": _most_at_one_spot(),
		"under_fire": seconds - _first_shot if _first_shot >= 0.0 else 0.0,
	}


func arm(damage: float, interval: float, attack_range: float) -> void:
	player.weapon.shot_damage = damage
	player.attack_interval = interval
	player.attack_range = attack_range


## A leader and three men who face north, in a diamond or at [param places].
func add_squad(at: Vector3, places: Array[Vector3] = SQUAD) -> void:
	var leader: Node = null
	for place: Vector3 in places:
		var rank: Node = SquadLeader.new() if leader == null else Private.new()
		rank.superior = _commander if leader == null else leader
		leader = rank if leader == null else leader
		var body: SquadAIBody3D = BODY.instantiate()
		body.name = "Soldier%d" % soldiers.size()
		body.position = at + place + Vector3(random.randf(), 0.0, random.randf()) * 0.4
		body.add_child(rank, true)
		add_child(body)
		body.figure.visible = DisplayServer.get_name() != "headless"
		body.weapon.random_seed = random.randi()
		body.weapon.attacked.connect(_on_attacked.unbind(1))
		body.died.connect(func() -> void: _deaths.append(body.position))
		soldiers.append(body)


## Those who are still in the fight, the nearest first.
func enemies() -> Array[SquadAIBody3D]:
	var fighting: Array[SquadAIBody3D] = soldiers.filter(_is_fighting)
	fighting.sort_custom(func(a: Node3D, b: Node3D) -> bool: return range_to(a) < range_to(b))
	return fighting


func range_to(node: Node3D) -> float:
	return node.global_position.distance_to(player.position)


func has_been_seen() -> bool:
	return soldiers.any(_is_attacking)


## Shoots at the nearest man in view, as soon as a person could.
func shoot() -> void:
	var marks: Array[SquadAIBody3D] = enemies().filter(player.can_attack)
	_aiming_for = _aiming_for + TICK if marks else 0.0
	if _aiming_for > REACTION_TIME:
		player.attack(marks[0])


## Steers along the mesh, and says whether he is there.
func go_to(goal: Vector3) -> bool:
	player.direction = Vector3.ZERO
	var map: RID = get_world_3d().navigation_map
	for corner: Vector3 in NavigationServer3D.map_get_path(map, player.position, goal, true):
		var step: Vector3 = (corner - player.position).slide(Vector3.UP)
		if step.length() > 0.4:
			player.direction = step.normalized()
			return false
	return true


## Runs to [param refuge] from a grenade that would hurt him, and says whether he has had to.
func dodge_grenades(refuge: Vector3) -> bool:
	for child: Node in get_children():
		if child is SquadAIGrenade3D and range_to(child) < child.radius:
			is_flushed = true
	if is_flushed:
		player.gait = SquadAIPlayer3D.Gait.RUN
		go_to(refuge)
	return is_flushed


func _ending() -> String:
	var fighting: Array[SquadAIBody3D] = soldiers.filter(_is_fighting)
	var is_alarm: bool = fighting.any(_is_roused)
	_was_alarm = _was_alarm or is_alarm
	if not player.is_alive():
		return "killed"
	if fighting.is_empty():
		return "won"
	if _was_alarm and not is_alarm:
		return "left"
	return "unfinished" if seconds >= TIME_LIMIT else ""


func _most_at_one_spot() -> int:
	var most: int = 0
	for a: Vector3 in _deaths:
		for b: Vector3 in _deaths:
			var is_there: Callable = func(death: Vector3) -> bool:
				return death.distance_to(a.lerp(b, 0.5)) <= SPOT_RADIUS
			most = maxi(most, _deaths.filter(is_there).size())
	return most


func _on_attacked() -> void:
	if _first_shot < 0.0:
		_first_shot = seconds


static func _is_fighting(body: SquadAIBody3D) -> bool:
	return body.is_alive() and body.agent.get_state() != Private.STATE_SURRENDERED


static func _is_roused(body: SquadAIBody3D) -> bool:
	return body.agent.get_state() != Private.STATE_PATROL


static func _is_attacking(body: SquadAIBody3D) -> bool:
	return body.agent.get_state() == Private.STATE_ATTACK
