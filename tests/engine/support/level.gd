# gdlint: disable=max-public-methods
@abstract class_name SquadAITestLevel
extends RefCounted
## Builds a level from one description, in 2D or 3D. Stories give positions as a Vector2 in
## metres, seen from above. Every collision layer is left at its default.

const EAST := Vector2.RIGHT
const WEST := Vector2.LEFT
const NORTH := Vector2.UP
const SOUTH := Vector2.DOWN
const BODY_RADIUS := 0.3

## A Node2D or Node3D.
var root: Node
var region: Node
var _director: SquadAIDirector

## A position in the engine's terms.
@abstract func point(at: Vector2) -> Variant

## The inverse of [method point].
@abstract func plan(position: Variant) -> Vector2

@abstract func facing(node: Node) -> Vector2

@abstract func turn(node: Node, direction: Vector2) -> void

## The direction in which an unturned node faces.
@abstract func upright() -> Vector2

@abstract func ground(area: Rect2) -> void

## Something solid that the navigation mesh goes round, once it is baked.
@abstract func wall(area: Rect2) -> Node

@abstract func low_wall(area: Rect2) -> Node

## A wall that is only a surface, as imported level geometry is.
@abstract func hollow_wall(area: Rect2) -> Node

## Makes the navigation mesh. It reaches the map within a few frames.
@abstract func bake() -> void

@abstract func link(from: Vector2, to: Vector2) -> Node

## A rectangle of navigation mesh in a region of its own.
@abstract func patch(area: Rect2, layers: int = 1) -> Node

## A node of the class that is called [param kind] with 2D or 3D after it.
@abstract func make(kind: String) -> Variant

@abstract func round_shape(radius: float) -> Node

@abstract func box_shape(size: Vector2) -> Node


## Open, baked ground about the origin, with any [param walls] on it.
func field(size: Vector2 = Vector2(40, 40), walls: Array = []) -> void:
	ground(Rect2(-size / 2, size))
	for area in walls:
		wall(area)
	bake()


func director() -> SquadAIDirector:
	if _director == null:
		_director = SquadAIDirector.new()
		root.add_child(_director)
	return _director


func add(node: Node, at: Vector2, direction := EAST, parent: Node = root) -> Node:
	parent.add_child(node, true)
	node.global_position = point(at)
	turn(node, direction)
	return node


func marker(at: Vector2, direction := EAST) -> Node:
	return add(make("Marker"), at, direction)


func route(stops: Array) -> Node:
	var holder = make("Node")
	root.add_child(holder, true)
	for stop in stops:
		add(make("Marker"), stop, EAST, holder)
	return holder


## A man-sized character body that is not yet in the tree.
func character() -> Node:
	var holder = make("CharacterBody")
	holder.add_child(round_shape(BODY_RADIUS))
	return holder


## Puts [param rank] inside a new character, and gives it back.
func enlist(rank: Node, at: Vector2, direction := EAST, superior: Node = null) -> Node:
	var holder = character()
	holder.name = rank.get_class()
	rank.superior = superior
	holder.add_child(rank, true)
	add(holder, at, direction)
	return rank


func private(at: Vector2, direction := EAST, superior: Node = null) -> Private:
	return enlist(Private.new(), at, direction, superior)


## A commander with no body.
func headquarters() -> Commander:
	var commander := Commander.new()
	root.add_child(commander, true)
	return commander


## A leader at [param at], and then his privates, who stand behind him in pairs.
func squad(at: Vector2, size: int, direction := EAST, superior: Node = null) -> Array:
	var men: Array = [enlist(SquadLeader.new(), at, direction, superior)]
	for index in range(1, size):
		var back := -direction * 1.3 * ceilf(index / 2.0)
		var aside := direction.orthogonal() * (0.8 if index % 2 == 0 else -0.8)
		men.append(private(at + back + aside, direction, men[0]))
	return men


## A target inside a new character.
func intruder(at: Vector2, direction := WEST) -> SquadAITarget:
	var holder = character()
	holder.name = "Intruder"
	var target := SquadAITarget.new()
	holder.add_child(target, true)
	add(holder, at, direction)
	return target


## A solid target that the navigation mesh knows nothing of.
func emplacement(kind: int, at: Vector2, size: Vector2, direction := WEST) -> SquadAITarget:
	var holder = make("StaticBody")
	var shape := box_shape(size)
	holder.add_child(shape)
	var target := SquadAITarget.new()
	target.kind = kind
	holder.add_child(target, true)
	add(holder, at, direction)
	turn(shape, upright())
	return target


func trigger(at: Vector2, size := Vector2(10, 10)) -> ObjectivesTrigger:
	var objective := ObjectivesTrigger.new()
	zone(Rect2(at - size / 2, size)).add_child(objective, true)
	return objective


## An Area2D or Area3D.
func zone(area: Rect2) -> Node:
	var holder = make("Area")
	holder.add_child(box_shape(area.size))
	return add(holder, area.get_center(), upright())


## A scene of the kit, in this level's dimension.
func kit(scene: String, at: Vector2, direction := EAST) -> Node:
	var folder := "2d" if root is Node2D else "3d"
	var path := "res://addons/squad_ai/kit/%s/%s.tscn" % [folder, scene]
	return add(load(path).instantiate(), at, direction)


## The level's units in a metre.
func metre() -> float:
	return point(EAST).length()


## The body of a rank or a target, or else the node itself.
func body(node: Node) -> Node:
	if node.has_method("get_driven_body"):
		return node.get_driven_body()
	return node if "global_position" in node else node.get_parent()


func where(node: Node) -> Vector2:
	return plan(body(node).global_position)


func move(node: Node, to: Vector2) -> void:
	body(node).global_position = point(to)


func distance(node: Node, other: Variant) -> float:
	return where(node).distance_to(other if other is Vector2 else where(other))


## Clockwise, seen from above.
static func corners(area: Rect2) -> Array:
	var far := area.end
	return [area.position, Vector2(far.x, area.position.y), far, Vector2(area.position.x, far.y)]
