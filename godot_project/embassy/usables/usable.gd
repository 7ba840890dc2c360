@abstract class_name Usable
extends Node3D
## Something that the spy can use when he stands by it. Its origin is on the floor.

const GROUP: StringName = &"usables"

@export_range(0.0, 5.0, 0.1, "suffix:m") var reach: float = 1.6


func _enter_tree() -> void:
	add_to_group(GROUP)


func is_offered_to(spy: Spy) -> bool:
	return spy.is_free() and not get_prompt(spy).is_empty()


## What using it would do, or an empty string if it would do nothing.
@abstract func get_prompt(spy: Spy) -> String

@abstract func use(spy: Spy) -> void
