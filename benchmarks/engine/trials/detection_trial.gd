class_name DetectionTrial
extends PatrolTrial
## The game time from a target stepping into a soldier's view until his sight meter starts.

const SAMPLES: int = 100
const DISTANCE: float = 4.0
const LONGEST_WAIT: int = 60
const OUT_OF_SIGHT: Vector3 = Vector3.UP * 1000.0


func _init() -> void:
	super(Private.MOVEMENT_GLIDE, false)


func _measure() -> Dictionary:
	var target := Node3D.new()
	target.position = OUT_OF_SIGHT
	target.add_child(SquadAITarget.new())
	add_child(target)
	for frame: int in warm_up_frames:
		await get_tree().physics_frame
	var delays := PackedFloat64Array()
	var missed: int = 0
	while delays.size() + missed < SAMPLES:
		var unit: Node = units.pick_random()
		if unit.get_detection_of(target) > 0.0 or not _sees_ahead(unit.body):
			continue
		var frames: int = 0
		while frames < LONGEST_WAIT and unit.get_detection_of(target) == 0.0:
			target.position = unit.body.to_global(Vector3.FORWARD * DISTANCE)
			await get_tree().physics_frame
			frames += 1
		if frames < LONGEST_WAIT:
			delays.append(frames / 60.0)
		else:
			missed += 1
	return {"delays": delays, "missed": missed}


## Whether nothing is in front of him, even once he has turned a little.
func _sees_ahead(body: Node3D) -> bool:
	var room := PhysicsShapeQueryParameters3D.new()
	var box := BoxShape3D.new()
	box.size = Vector3(2.0 * DISTANCE, 1.0, DISTANCE + 1.0)
	room.shape = box
	room.transform = body.global_transform.translated_local(Vector3(0.0, 1.5, -box.size.z / 2.0))
	var space: PhysicsDirectSpaceState3D = get_world_3d().direct_space_state
	var eye := PhysicsPointQueryParameters3D.new()
	eye.position = body.global_position + Vector3.UP * 1.5
	return space.intersect_shape(room, 1).is_empty() and space.intersect_point(eye, 1).is_empty()
