class_name SquadAIFollower
extends Node
## Orders the soldier of the parent body to follow someone, from when he enters the level.

## Whom to follow. If unset, the first SquadAITarget of his own faction, such as the kit's player.
@export var followed: Node


func _ready() -> void:
	# Deferred, so that a player who comes later in the scene is there too.
	_follow.call_deferred()


func _follow() -> void:
	if not is_inside_tree():
		return
	var rank: Node = SquadAIAgent.of(get_parent())
	if followed == null and rank != null:
		followed = _first_target_of(rank.get_effective_faction())
	if followed == null or rank == null:
		var advice: String = "Put it in a soldier's body, and set `followed`."
		push_warning("%s has nobody to follow. %s" % [get_path(), advice])
	else:
		rank.order_follow(followed)


func _first_target_of(faction: StringName) -> Node:
	for target: SquadAITarget in get_viewport().find_children("*", "SquadAITarget", true, false):
		if target.faction == faction and target.kind == SquadAITarget.KIND_MOBILE:
			return target
	return null
