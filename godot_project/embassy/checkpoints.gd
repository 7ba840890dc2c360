class_name Checkpoints
extends Node
## Keeps the game at quiet moments, and starts again from the last of them. The director saves
## the soldiers. Each node in the group "checkpointed" lists its own properties in `KEPT`.

## Carries a checkpoint across the reload of the scene.
static var _pending: Dictionary = {}

@export var sample: Sample
@export var director: SquadAIDirector
@export var spy: Spy

var _latest: Dictionary = {}
var _is_due: bool = false


func _ready() -> void:
	_latest = _pending
	_pending = {}
	if not _latest.is_empty():
		_apply.call_deferred()


func _physics_process(_delta: float) -> void:
	if _is_due and spy.is_free() and spy.is_on_floor() and spy.agent.get_detection() == 0.0:
		_is_due = false
		_latest = {"soldiers": director.save_state()}
		for node: Node in get_tree().get_nodes_in_group("checkpointed"):
			for property: String in node.KEPT:
				_latest[[sample.get_path_to(node), property]] = node.get(property)


## Asks for a checkpoint as soon as nobody is looking at him.
func request() -> void:
	_is_due = true


func clear() -> void:
	_latest = {}


func reload() -> void:
	_pending = _latest
	get_tree().reload_current_scene()


func _apply() -> void:
	for node: Node in get_tree().get_nodes_in_group("checkpointed"):
		for property: String in node.KEPT:
			node.set(property, _latest[[sample.get_path_to(node), property]])
	director.load_state(_latest["soldiers"])
	_is_due = false
	sample.hud.show_notice("Back at the checkpoint.")
