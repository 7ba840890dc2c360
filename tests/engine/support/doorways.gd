class_name SquadAIDoorways
extends SquadAIStory
## A story with walls that run from west to east, and ways through them.

const FIELD := Vector2(44, 40)


## A wall right across the field at [param y], with a gap 2 m wide at each x of [param gaps].
func partition(y: float, gaps: Array = []) -> void:
	var from := -FIELD.x / 2
	for to in gaps.map(func(x): return x - 1.0) + [FIELD.x / 2]:
		level.wall(Rect2(from, y - 0.2, to - from, 0.4))
		from = to + 2.0


## A described link through a wall at [param at].
func described_link(at: Vector2, values := {}) -> SquadAILink:
	var link := SquadAILink.new()
	for property in values:
		link.set(property, values[property])
	level.link(at + SOUTH * 1.2, at + NORTH * 1.2).add_child(link)
	return link


## A scene of the kit, put where the next bake will find it.
func kit(scene: String, at: Vector2, direction := level.upright()) -> Node:
	var path := "res://addons/squad_ai/kit/%s/%s.tscn" % ["2d" if is_flat() else "3d", scene]
	return level.add(load(path).instantiate(), at, direction, level.region)


## A way up a ledge that covers the north, or if [param turned] the east, of the field.
func way_up(scene: String, height: float, turned := false) -> Node:
	level.ground(Rect2(-FIELD / 2, FIELD))
	level.block(Rect2(3, -20, 19, 40) if turned else Rect2(-22, -20, 44, 17), 0, height)
	var gap := 1.2 if scene == "lift" else 0.0
	var way = kit(scene, (EAST if turned else NORTH) * (3 - gap), EAST if turned else NORTH)
	way.height = height
	bake_scene()
	return way


## Bakes from the colliders under the region, as the editor's button does.
func bake_scene() -> void:
	if not is_flat():
		level.bake()
		return
	for child in level.root.get_children():
		if child is StaticBody2D:
			child.reparent(level.region)
	var polygon := NavigationPolygon.new()
	polygon.add_outline(SquadAITestLevel.corners(Rect2(-FIELD / 2, FIELD)).map(level.point))
	level.region.navigation_polygon = polygon
	level.region.bake_navigation_polygon(false)


## Something solid that the navigation mesh does not show.
func shutter(at: Vector2, size := Vector2(2, 0.2)) -> Node:
	var solid = level.make("StaticBody")
	solid.add_child(level.box_shape(size))
	return level.add(solid, at, level.upright())
