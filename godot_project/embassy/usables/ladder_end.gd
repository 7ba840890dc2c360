extends Usable
## Lets the spy onto the kit's ladder, which is its parent.


func get_prompt(_spy: Spy) -> String:
	return "Climb down" if position.y > 1.0 else "Climb up"


func use(spy: Spy) -> void:
	spy.climb(get_parent())
