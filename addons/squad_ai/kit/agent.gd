class_name SquadAIAgent
extends RefCounted
## Finds the node that speaks for a body: its Commander, SquadLeader, Private or SquadAITarget.

## A standing man's height, in metres.
const STANDING_HEIGHT: float = 1.8
## A crouching man's height, in metres.
const CROUCHING_HEIGHT: float = 0.99
## A profile whose attack range is no longer than this attacks by touch.
const TOUCH_RANGE: float = 3.0


## Looks among the body's children, then at its parent. Returns null if neither has one.
static func of(body: Node) -> Node:
	for child: Node in body.get_children():
		if is_rank(child) or child.is_class("SquadAITarget"):
			return child
	var parent: Node = body.get_parent()
	return parent if parent != null and is_rank(parent) else null


## Whether [param node] is a Commander, a SquadLeader or a Private.
static func is_rank(node: Node) -> bool:
	return node.is_class("Private") or node.is_class("SquadLeader") or node.is_class("Commander")


## How tall [param body] is now, in metres.
static func height_of(body: Node) -> float:
	if body.has_method("get_height"):
		return body.get_height()
	var agent: Node = of(body)
	if agent is SquadAITarget:
		return agent.height
	return CROUCHING_HEIGHT if agent != null and agent.is_crouching() else STANDING_HEIGHT


## How high on [param body] to aim a shot, in metres. It is any part, unless a height is set.
static func aim_height_of(body: Node, random: RandomNumberGenerator) -> float:
	var agent: Node = of(body)
	var height: float = height_of(body)
	var share: float = random.randf_range(0.15, 0.95)
	if agent == null or agent.target_aim_height <= 0.0:
		return height * share
	return minf(agent.target_aim_height, height * 0.95)


## Whether [param collider] is [param body] or lies under it.
static func is_part_of(collider: Object, body: Node) -> bool:
	return collider is Node and (collider == body or body.is_ancestor_of(collider))
