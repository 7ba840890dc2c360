extends Sample
## The mission: take the codebook and get back to the jeep. The guards need no script at all;
## see the nodes under Garrison.

@export var intruder: Intruder
@export var commander: Commander
@export var roster: Roster
@export var codebook: Pickup
@export var jammer: Pickup
@export var jeep: Pickup
@export var vehicle: Node3D
@export var goal_label: Label
@export var missing_codebook: SquadAIEvidence

var seconds: float = 0.0
var was_seen: bool = false

var _kills: int = 0
var _hints_given: Array[String] = []


func _ready() -> void:
	intruder.died.connect(_on_intruder_died)
	codebook.taken.connect(_on_codebook_taken)
	jammer.taken.connect(_on_jammer_taken)
	jeep.taken.connect(_on_escaped)
	roster.unit_died.connect(_on_guard_died)
	roster.each_unit(_listen_to)
	hud.show_notice("Keep out of the lamplight, and sneak behind low cover.")


func _physics_process(delta: float) -> void:
	seconds += delta


func _listen_to(guard: Node) -> void:
	guard.contact_gained.connect(_on_spotted.unbind(1))
	var found: String = "They have found a body. They will be wary for minutes."
	guard.body_found.connect(_hint.bind(found, Palette.CAUTION).unbind(1))
	var heard: String = "He heard that, and he is coming to look."
	guard.noise_heard.connect(_hint.bind(heard, Palette.CAUTION).unbind(1))
	guard.called_out.connect(_on_called_out.unbind(1))


func _hint(words: String, color: Color) -> void:
	if not _hints_given.has(words):
		_hints_given.append(words)
		hud.show_notice(words, color)


func _on_called_out(callout: int) -> void:
	if callout == Private.CALLOUT_HUNT:
		_hint("They are hunting you, and will sweep every corner. Keep moving.", Palette.DANGER)
	elif callout == Private.CALLOUT_TRICK:
		_hint("One stone too many. They are looking for who threw it.", Palette.CAUTION)


func _on_spotted() -> void:
	was_seen = true
	_hint("Spotted! Break his line of sight, and get well away.", Palette.DANGER)


func _on_guard_died(guard: Node) -> void:
	_kills += 1
	if guard != commander:
		_hint("He will be missed at the next roll call, unless you take his radio.", Palette.PAPER)
		return
	get_tree().call_group("command_post", "shut_down")
	get_tree().call_group("lamps", "fade_to", Color("ff5a48"))
	_hint("The commander is dead. Each squad is on its own now.", Palette.FRIENDLY)


func _on_jammer_taken() -> void:
	intruder.has_jammer = true
	_hint("Q switches the jammer. Guards in its ring cannot call for help.", Palette.JAMMED)


func _on_codebook_taken() -> void:
	jeep.available = true
	missing_codebook.enabled = true
	goal_label.text = "Get back to the jeep"
	_hint("You have the codebook. Get back to the jeep.", Palette.FRIENDLY)


func _on_escaped() -> void:
	intruder.drive_off()
	var getaway: Tween = create_tween().set_ease(Tween.EASE_IN).set_trans(Tween.TRANS_QUAD)
	getaway.tween_property(vehicle, "position", -vehicle.basis.z * 60.0, 4.0).as_relative()
	var manner: String = "The guards saw you" if was_seen else "No guard saw you"
	finish(true, "Got away with the codebook", "%s. %s" % [manner, _tally()])


func _on_intruder_died() -> void:
	var how: String = Debrief.words_for(intruder.director.get_detection_chain(intruder))
	finish(false, "Caught", "%s\n%s" % [how, _tally()])


func _tally() -> String:
	return "%d s, %d of %d guards down." % [seconds, _kills, roster.units.size()]
