class_name SquadAIDecks
extends SquadAIDoorways
## A story whose whole level is a deck. Places are given, and read back, in the deck's own frame.

## Metres and radians a second.
var velocity := Vector2.ZERO
var climb := 0.0
var spin := 0.0
## What moves. It holds the navigation region and the colliders.
var deck: Node


## Gathers the level onto a deck, which then moves in each frame before the soldiers think.
## With [param is_animatable] its colliders carry characters, as a game's platform would.
func launch(is_animatable := false) -> void:
	deck = level.region
	for child in level.root.get_children():
		if child is StaticBody2D or child is NavigationLink2D or child is NavigationLink3D:
			child.reparent(deck)
	if is_animatable:
		deck = level.make("AnimatableBody")
		level.root.add_child(deck)
		for solid in level.region.get_children():
			if solid is PhysicsBody2D or solid is PhysicsBody3D:
				solid.get_child(0).reparent(deck)
				solid.free()
		level.region.reparent(deck)
	get_tree().physics_frame.connect(_sail)


## Where a node is on the deck.
func aboard(node: Node) -> Vector2:
	return level.plan(deck.to_local(level.body(node).global_position))


## How far a node is above the deck.
func height(node: Node) -> float:
	return 0.0 if is_flat() else deck.to_local(level.body(node).global_position).y


## A place on the deck, as it is now, in the engine's terms.
func spot(at: Vector2) -> Variant:
	return deck.to_global(level.point(at))


func is_at(node: Node, at: Vector2, reach: float) -> Callable:
	return func(): return aboard(node).distance_to(at) <= reach and absf(height(node)) < 0.3


## Moves everything in the level at once, as a game with a floating origin does.
func shift_origin(by: Vector2) -> void:
	for child in level.root.get_children():
		if "global_position" in child:
			child.global_position += level.point(by)


func _sail() -> void:
	var moved = deck.global_transform
	moved.origin += level.point(velocity / 60)
	if is_flat():
		moved = moved.rotated_local(spin / 60)
	else:
		moved.origin.y += climb / 60
		moved = moved.rotated_local(Vector3.UP, spin / 60)
	if velocity != Vector2.ZERO or climb != 0 or spin != 0:
		deck.global_transform = moved.orthonormalized()
