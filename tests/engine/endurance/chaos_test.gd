# physics: jolt, 2d
# timeout: 1800
extends SquadAIStory
## Does everything that a game can do to the nodes, at random, and much of it from inside their
## signals. Members are found by reflection, so a new one is covered as soon as it exists.

const ACTS := 10_000
const ACTS_PER_FRAME := 3
const MOST_FROM_HANDLERS := 12
const CROWD := 36
const RANKS := ["Commander", "SquadLeader", "Private", "Private", "Private"]
const OTHERS := [
	"SquadAITarget",
	"ObjectivesTrigger",
	"SquadAIJammer",
	"SquadAICover",
	"SquadAIForbiddenArea",
	"SquadAIHidingPlace",
	"SquadAIEvidence",
	"SquadAIAlarm",
	"SquadAIPastime",
	"SquadAIConcealment",
	"SquadAIStolenRadio"
]
## Too much of these would leave nobody on his feet to fight.
const RARE := ["report_death", "knock_out", "take_control", "enabled", "body", "pixels_per_meter"]


## Does something at random from inside each of its virtuals.
class Meddler:
	extends SquadAIBehavior
	var wanted := 0
	var on_call: Callable

	func _get_control_level():
		return wanted

	func _start():
		on_call.call(self, "_start")

	func _tick(_delta):
		on_call.call(self, "_tick")

	func _stop():
		on_call.call(self, "_stop")


var random := RandomNumberGenerator.new()
var nodes := []
var out_of_tree := []
var emitting := []
var saves := []
var handler_budget := 0
var tally := {}


func test_random_calls_spawns_frees_reparents_pauses_saves_and_loads_break_nothing():
	tolerate("WARNING: Squad AI")
	tolerate("ERROR: Squad AI: cannot save")
	tolerate("ERROR: Squad AI: cannot load the save")
	var chosen := OS.get_environment("SQUAD_AI_SEED")
	random.seed = chosen.to_int() if chosen else 1
	level.field(Vector2(36, 36), [Rect2(-6, -5, 1, 10), Rect2(3, 4, 9, 1)])
	while tally.get("acts", 0) < ACTS * soak():
		handler_budget = MOST_FROM_HANDLERS
		for index in ACTS_PER_FRAME:
			act()
		await frames(1)
	handler_budget = 0
	print(tally)
	assert_gt(tally.get("from handlers", 0), tally.acts / 5.0)
	for kind in ["call", "edit", "spawn", "free", "reparent", "pause", "save", "load"]:
		assert_gt(tally.get(kind, 0), 10, kind)
	for heard in [
		"attack_requested", "message_received", "slot_assigned", "rank_changed", "_tick", "_stop"
	]:
		assert_gt(tally.get(heard, 0), 0, heard)
	for node in out_of_tree.filter(is_instance_valid):
		node.free()
	await assert_newcomers_still_work()


func assert_newcomers_still_work() -> void:
	get_tree().paused = false
	Engine.time_scale = 1.0
	level.root.free()
	level = new_level(self)
	level.field()
	var man := level.private(Vector2.ZERO)
	level.intruder(Vector2(8, 0))
	await assert_eventually(all_in([man], Private.STATE_ATTACK), 4)


func act() -> void:
	count("acts")
	nodes = nodes.filter(is_instance_valid)
	var roll := random.randf()
	if nodes.size() < CROWD / 2.0 or (roll < 0.04 and nodes.size() < CROWD):
		spawn()
	elif roll < 0.065:
		destroy(with_or_without_body(pick(nodes)))
	elif roll < 0.09:
		reparent_something()
	elif roll < 0.12:
		meddle_with_time()
	elif roll < 0.128:
		save_or_load()
	elif roll < 0.13:
		level.bake()
	elif roll < 0.3:
		edit(pick(nodes))
	else:
		call_something(pick(nodes))


func spawn() -> void:
	count("spawn")
	var kind: String = pick(RANKS if random.randf() < 0.75 else OTHERS + ["SquadAIDirector"])
	var node: Node
	if kind == "ObjectivesTrigger":
		node = level.trigger(somewhere())
	elif kind in ["SquadAIForbiddenArea", "SquadAIConcealment"]:
		node = ClassDB.instantiate(kind)
		level.zone(Rect2(somewhere(), Vector2(4, 4))).add_child(node, true)
	else:
		node = ClassDB.instantiate(kind)
		var holder := level.character()
		holder.add_child(node, true)
		level.add(holder, somewhere(), Vector2.from_angle(random.randf() * TAU))
	if kind in RANKS:
		node.faction = pick(["guards", "raiders"])
		node.difficulty = random.randi_range(0, 3)
		node.profile = SquadAIProfile.preset("trooper") if random.randf() < 0.3 else null
		node.superior = pick([null] + nodes.filter(func(other): return other is SquadLeader))
	if kind in RANKS and random.randf() < 0.3:
		var meddler := Meddler.new()
		meddler.wanted = random.randi_range(0, 4)
		meddler.on_call = on_signal
		node.add_child(meddler, true)
		nodes.append(meddler)
	for info in ClassDB.class_get_signal_list(kind, true):
		node.connect(info.name, func(..._arguments): on_signal(node, info.name))
	nodes.append(node)


func on_signal(source: Node, signal_name: String) -> void:
	count(signal_name)
	if handler_budget > 0:
		handler_budget -= 1
		count("from handlers")
		emitting.append(source)
		act()
		emitting.pop_back()


func destroy(node: Node) -> void:
	count("free")
	# Godot itself forbids freeing an object at once while it emits.
	var is_busy := emitting.any(func(source): return node == source or node.is_ancestor_of(source))
	if is_busy or random.randf() < 0.5:
		node.queue_free()
	else:
		node.free()


func reparent_something() -> void:
	count("reparent")
	out_of_tree = out_of_tree.filter(is_instance_valid)
	var node := with_or_without_body(pick(nodes))
	var parent: Node = level.root if random.randf() < 0.7 else with_or_without_body(pick(nodes))
	if out_of_tree and random.randf() < 0.5:
		level.root.add_child(out_of_tree.pop_front(), true)
	elif node.is_inside_tree() and random.randf() < 0.3:
		node.get_parent().remove_child(node)
		out_of_tree.append(node)
	elif node.is_inside_tree() and parent.is_inside_tree():
		if node != parent and not node.is_ancestor_of(parent):
			node.reparent(parent)


func meddle_with_time() -> void:
	count("pause")
	get_tree().paused = random.randf() < 0.1
	Engine.time_scale = pick([0.5, 1.0, 2.0, 4.0])
	pick(nodes).process_mode = pick([0, 0, 0, PROCESS_MODE_ALWAYS, PROCESS_MODE_DISABLED])


func save_or_load() -> void:
	if saves and random.randf() < 0.5:
		var text: String = pick(saves)
		var is_whole := random.randf() < 0.8
		if level.director().load_state(text if is_whole else text.left(text.length() / 2)) == OK:
			count("load")
	else:
		var text := level.director().save_state()
		if text:
			count("save")
			saves = saves.slice(-3) + [text]


func edit(node: Node) -> void:
	var info: Dictionary = pick(ClassDB.class_get_property_list(node.get_class(), true))
	if info.type != TYPE_NIL and is_allowed(info.name):
		count("edit")
		# A name used twice stops every save until one of the two is freed, so that is kept rare.
		node.set(info.name, str(random.randi() % 60) if info.name == "save_id" else value_for(info))


func call_something(node: Node) -> void:
	var methods := ClassDB.class_get_method_list(node.get_class(), true)
	var info: Dictionary = pick(methods.filter(func(method): return not is_accessor(node, method)))
	if info and is_allowed(info.name):
		count("call")
		node.callv(info.name, info.args.map(value_for))


func is_accessor(node: Node, method: Dictionary) -> bool:
	var is_virtual: bool = method.flags & METHOD_FLAG_VIRTUAL
	return is_virtual or method.name.begins_with("set_") and method.name.trim_prefix("set_") in node


func is_allowed(member: String) -> bool:
	return member not in RARE or random.randf() < 0.15


## Anything that Godot's own type checks let through, sensible or not.
func value_for(info: Dictionary) -> Variant:
	var choices := [type_convert(null, info.type)]
	match info.type:
		TYPE_BOOL:
			choices = [true, true, false]
		TYPE_INT:
			choices = [0, 1, 1, 2, 3, 64, 1 << 30, -1]
		TYPE_FLOAT:
			choices = [0.1, 0.5, 1.0, 1.0, 8.0, 32.0, 0.0, -1.0, 1e30, NAN, INF]
		TYPE_STRING, TYPE_STRING_NAME:
			choices = ["", "", "guards", "raiders", "intruders", "[b]%s\n"]
		TYPE_OBJECT:
			choices = [null, object_of(info.class_name), object_of(info.class_name)]
		TYPE_PACKED_VECTOR2_ARRAY:
			choices.append(PackedVector2Array([somewhere(), Vector2.INF]))
		TYPE_NIL:
			var place: Variant = level.point(somewhere())
			choices = [
				place, place, place, place * NAN, Vector2.ONE, "here", object_of("Node"), null
			]
	return pick(choices)


func object_of(kind: String) -> Object:
	if kind == "SquadAIProfile":
		return SquadAIProfile.preset(
			pick(["easy", "normal", "hard", "civilian", "marksman", "dog"])
		)
	if kind == "SquadAIPositionQuery":
		var query := SquadAIPositionQuery.new()
		var info: Dictionary = pick(ClassDB.class_get_property_list(kind, true))
		if info.type != TYPE_NIL:
			query.set(info.name, value_for(info))
		return query
	if kind == "SquadAIRole":
		return SquadAIRole.new()
	var node := with_or_without_body(pick(nodes))
	return node if node.is_class(kind) else null


func with_or_without_body(node: Node) -> Node:
	var parent := node.get_parent()
	return node if parent == null or parent == level.root or random.randf() < 0.3 else parent


func somewhere() -> Vector2:
	return Vector2(random.randf_range(-15, 15), random.randf_range(-15, 15))


func pick(choices: Array) -> Variant:
	return choices[random.randi() % choices.size()] if choices else {}


func count(what: String) -> void:
	tally[what] = tally.get(what, 0) + 1
