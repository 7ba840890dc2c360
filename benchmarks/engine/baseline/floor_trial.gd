class_name FloorTrial
extends Trial
## Only moves the bodies, with no AI at all.


func _before_frame(_frame: int) -> void:
	for body: Node3D in bodies:
		body.position.x += 2.0 / 60.0
