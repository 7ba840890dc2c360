extends Sample
## Sends the waves and decides the game. What the raiders do is set up in the inspector: see the
## Raiders and Vault/Objective nodes.

const RAID_PARTY: PackedScene = preload("res://keypad/raid_party.tscn")
const DEFENDER: PackedScene = preload("res://keypad/defender.tscn")
const RESPAWN_SECONDS: float = 8.0
const PARTY_NAMES: PackedStringArray = ["Wolf", "Crow", "Viper", "Jackal", "Shrike", "Adder"]

@export var raiders: Commander
@export var objective: ObjectivesTrigger
@export var roster: Roster
@export var workshop: Workshop
## Each child is a wave, and each of its markers is where one party sets out.
@export var waves: Node3D
@export var defender: SquadAIPlayer3D

## How many waves have set out.
var wave: int = 0

var _parties: int = 0

@onready var _next_wave: Timer = $NextWave
@onready var _defender_start: Transform3D = defender.transform


func _ready() -> void:
	_next_wave.timeout.connect(send_wave)
	roster.unit_died.connect(_on_raider_died.unbind(1))
	objective.completed.connect(_on_door_opened)
	objective.interrupted.connect(_on_interrupted.unbind(1))
	defender.died.connect(_on_defender_died)
	hud.show_notice(
		"Raiders are coming from the west. Hold Q or E to aim a defence, release to build."
	)


func _process(_delta: float) -> void:
	var total: int = waves.get_child_count()
	if _next_wave.is_stopped():
		%Wave.text = "Wave %d of %d: %d left" % [wave, total, roster.in_the_field().size()]
	else:
		%Wave.text = "Wave %d of %d in %d s" % [wave + 1, total, ceili(_next_wave.time_left)]
	%Health.value = defender.health.get_fraction()
	%Energy.value = workshop.energy / Workshop.CAPACITY
	%EnergyName.text = "Energy %d" % workshop.energy
	%Progress.value = objective.get_progress()


func send_wave() -> void:
	_next_wave.stop()
	for beaten: Node in raiders.get_children():
		beaten.queue_free()
	for start: Marker3D in waves.get_child(wave).get_children():
		var party: Node3D = RAID_PARTY.instantiate()
		party.name = PARTY_NAMES[_parties % PARTY_NAMES.size()]
		party.transform = start.global_transform
		for index: int in party.get_child_count():
			SquadAIAgent.of(party.get_child(index)).callsign = "%s %d" % [party.name, index + 1]
		# Under the commander they inherit his faction, profile and objective.
		raiders.add_child(party)
		_parties += 1
	wave += 1


func _on_raider_died() -> void:
	workshop.add_salvage()
	if not roster.in_the_field().is_empty() or not _next_wave.is_stopped():
		return
	if wave == waves.get_child_count():
		finish(true, "The vault held", "You stopped all %d waves." % wave)
	elif outcome.is_empty():
		hud.show_notice("Wave beaten. Build while it is quiet.", Palette.FRIENDLY)
		_next_wave.start()
		if defender.is_alive():
			defender.health.set_fraction(1.0)


func _on_interrupted() -> void:
	if not roster.in_the_field().is_empty():
		hud.show_notice("The operator is down. The next man must start again.", Palette.FRIENDLY)


func _on_door_opened(operator: Node) -> void:
	finish(
		false, "The vault is open", "%s cracked the keypad in wave %d." % [operator.callsign, wave]
	)


func _on_defender_died() -> void:
	hud.show_notice("You are down. Your relief arrives in %d s." % RESPAWN_SECONDS, Palette.DANGER)
	create_tween().tween_callback(_relieve_defender).set_delay(RESPAWN_SECONDS)


func _relieve_defender() -> void:
	if not outcome.is_empty():
		return
	defender = DEFENDER.instantiate()
	defender.transform = _defender_start
	defender.died.connect(_on_defender_died)
	add_child(defender, true)
	$Overlays/Aim.player = defender
	workshop.defender = defender
