extends Sample
## The mission: fetch the key, take the dossier from the office, and get back to the jeep. The
## guards have no script; see the nodes under Garrison.

const KEPT: PackedStringArray = ["seconds", "was_seen", "has_entered"]

@export var spy: Spy
@export var roster: Roster
@export var director: SquadAIDirector
@export var barks: SquadAIBarks
@export var checkpoints: Checkpoints
@export var grounds: Area3D
@export var office_door: SquadAIDoor3D
@export var key: Prize
@export var dossier: Prize
@export var jeep: Prize

var seconds: float = 0.0
var was_seen: bool = false
var has_entered: bool = false


func _ready() -> void:
	spy.died.connect(_end.bind(false, "Caught"))
	key.taken.connect(_on_key_taken)
	dossier.taken.connect(_on_dossier_taken)
	jeep.taken.connect(_on_escaped)
	grounds.body_entered.connect(_on_grounds_entered)
	roster.each_unit(func(guard: Node) -> void: guard.contact_gained.connect(_on_contact_gained))
	hud.show_notice("The gate is watched. Try the side door, up the alley.")


func _physics_process(delta: float) -> void:
	seconds += delta


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventJoypadButton and event.is_action_pressed("restart"):
		restart()


## The prize to go for next.
func get_goal() -> Prize:
	if dossier.is_taken:
		return jeep
	return dossier if key.is_taken else key


func restart() -> void:
	if won:
		checkpoints.clear()
	checkpoints.reload()


func _on_grounds_entered(body: Node3D) -> void:
	if body == spy and not has_entered:
		has_entered = true
		checkpoints.request()
		hud.show_notice("Keep out of the light, or shoot it out.")


func _on_contact_gained(contact: SquadAIContact) -> void:
	was_seen = was_seen or contact.target_body == spy


func _on_key_taken() -> void:
	office_door.key_factions += PackedStringArray([spy.agent.faction])
	hud.show_notice(
		"The office is upstairs: by the stairs, the lift or the garage ladder.", Palette.FRIENDLY
	)
	checkpoints.request()


func _on_dossier_taken() -> void:
	jeep.is_available = true
	hud.show_notice("You have the dossier. It will be missed.", Palette.FRIENDLY)
	checkpoints.request()


func _on_escaped() -> void:
	spy.vanish()
	spy.agent.enabled = false
	_end(true, "Shot your way out" if was_seen else "In and out unseen")


func _end(victory: bool, headline: String) -> void:
	var story: String = Debrief.words_for(director.get_detection_chain(spy), barks)
	var down: int = roster.units.filter(Pickpocket.is_down).size()
	var tally: String = "%d s, %d of %d down." % [seconds, down, roster.units.size()]
	finish(victory, headline, tally if story.is_empty() else "%s\n%s" % [story, tally])
