class_name Landmarks
extends Node
## Names the parts of a level. Each child marks one: "MotorPool" is "the motor pool".


func name_near(place: Vector3) -> String:
	var nearest: Node = get_child(0)
	for marker: Node in get_children():
		if place.distance_to(Places.of(marker)) < place.distance_to(Places.of(nearest)):
			nearest = marker
	return "the " + nearest.name.capitalize().to_lower()
