class_name Landmarks
extends Node3D
## Names the parts of a level. Each child marks one: "MotorPool" is "the motor pool".


func name_near(point: Vector3) -> String:
	var nearest: Node3D = get_child(0)
	for marker: Node3D in get_children():
		if point.distance_to(marker.global_position) < point.distance_to(nearest.global_position):
			nearest = marker
	return "the " + nearest.name.capitalize().to_lower()
