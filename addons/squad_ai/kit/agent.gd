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


## Tells the soldiers among [param overlaps], the result of a shape query, that a shot by
## [param attacker] only just missed them.
static func report_near_misses(overlaps: Array[Dictionary], attacker: Node) -> void:
	var told: Array[Node] = []
	for overlap: Dictionary in overlaps:
		var body := overlap["collider"] as Node
		var agent: Node = null if body == null or body == attacker else of(body)
		if agent != null and is_rank(agent) and agent not in told:
			told.append(agent)
			agent.report_near_miss(attacker)


## How far to one side a shot goes, in radians: [param spread] by chance, and [param error] more.
static func stray(spread: float, error: float, random: RandomNumberGenerator) -> float:
	var chance: float = random.randfn(0.0, deg_to_rad(spread))
	return chance + deg_to_rad(error) * signf(chance)


## Tells soldiers of a danger at [param source], through the rank of [param thrower] if it has
## one, or else through the level's SquadAIDirector.
static func report_danger(source: Node, thrower: Variant, radius: float, duration: float) -> void:
	var reporter: Node = of(thrower) if is_instance_valid(thrower) else null
	if reporter == null or not is_rank(reporter):
		reporter = _director_of(source)
	if reporter != null:
		reporter.report_danger(source.global_position, radius, duration)


## The scale of the 2D level that [param node] is in. It searches the level, so keep the answer.
static func pixels_per_meter(node: Node) -> float:
	var director: SquadAIDirector = _director_of(node)
	return director.pixels_per_meter if director != null else SquadAIBody2D.PIXELS_PER_METER


static func _director_of(node: Node) -> SquadAIDirector:
	return node.get_viewport().find_children("*", "SquadAIDirector", true, false).pop_back()
