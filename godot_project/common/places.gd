class_name Places
extends RefCounted
## Lets the shared scripts serve 2D and 3D: a place is a Vector3 in metres, and a 2D level lies
## flat on the ground.


static func of(node: Node) -> Vector3:
	return from_point(node.global_position)


## [param point] is a Vector2 in pixels, or a Vector3.
static func from_point(point: Variant) -> Vector3:
	if point is Vector2:
		return Vector3(point.x, 0.0, point.y) / SquadAIBody2D.PIXELS_PER_METER
	return point
