class_name SquadAIAgent
extends RefCounted
## Finds the node that speaks for a body: its Commander, SquadLeader, Private or SquadAITarget.


## Looks among the body's children, then at its parent. Returns null if neither has one.
static func of(body: Node) -> Node:
	for child: Node in body.get_children():
		if is_rank(child) or child.is_class("SquadAITarget"):
			return child
	var parent: Node = body.get_parent()
	return parent if parent != null and is_rank(parent) else null


static func is_rank(node: Node) -> bool:
	return node.is_class("Private") or node.is_class("SquadLeader") or node.is_class("Commander")
