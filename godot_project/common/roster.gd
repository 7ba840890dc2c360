class_name Roster
extends Node
## Every rank node under [member forces], also those that are added later.

signal unit_joined(unit: Node)
signal unit_died(unit: Node)
signal message_sent(message: SquadAIMessage)

@export var forces: Node

var units: Array[Node] = []

var _living: Dictionary[Node, Node] = {}


static func is_alive(unit: Node) -> bool:
	return unit.get_state() != Private.STATE_DEAD


static func color_of(unit: Node) -> Color:
	var body: Node = unit.get_driven_body()
	return Palette.PAPER if body == null else body.marking_color


func _ready() -> void:
	_enlist(forces)
	for node: Node in forces.find_children("*", "", true, false):
		_enlist(node)
	get_tree().node_added.connect(_on_node_added)


## Calls [param callback] with every unit, present and to come.
func each_unit(callback: Callable) -> void:
	for unit: Node in units:
		callback.call(unit)
	unit_joined.connect(callback)


## The living units that have a body.
func in_the_field() -> Array[Node]:
	return _living.keys()


## The body of a unit who is in the field.
func body_of(unit: Node) -> Node:
	return _living[unit]


func _on_node_added(node: Node) -> void:
	if forces.is_ancestor_of(node):
		_enlist(node)


func _enlist(node: Node) -> void:
	if not SquadAIAgent.is_rank(node):
		return
	units.append(node)
	if node.get_driven_body() != null:
		_living[node] = node.get_driven_body()
	node.message_sent.connect(message_sent.emit)
	node.state_changed.connect(_on_state_changed.bind(node))
	node.tree_exiting.connect(_discharge.bind(node))
	unit_joined.emit(node)


func _discharge(unit: Node) -> void:
	units.erase(unit)
	_living.erase(unit)


func _on_state_changed(_from: int, to: int, unit: Node) -> void:
	if to == Private.STATE_DEAD:
		_living.erase(unit)
		unit_died.emit(unit)
