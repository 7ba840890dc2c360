extends Usable
## Works the kit's lift, from a landing or from inside its car.

@export var lift: SquadAILift3D
@export var is_in_car: bool = false


func get_prompt(_spy: Spy) -> String:
	var level: float = lift.get_car_height()
	if is_in_car:
		return {0.0: "Go up", lift.height: "Go down"}.get(level, "")
	return "" if is_equal_approx(level, position.y) else "Call the lift"


func use(_spy: Spy) -> void:
	lift.send(lift.get_car_height() == 0.0 if is_in_car else position.y > 0.0)
