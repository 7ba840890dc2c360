class_name ResponseTrial
extends AlarmTrial
## In a general alarm, the game time from each squad's order until each of its men is under way.

const LONGEST_WAIT: int = 300
## A path leads to his destination if it leaves no more than this share of the distance.
const SHORTFALL: float = 0.3

## The frame in which each leader got his order.
var _ordered: Dictionary[Node, int] = {}
var _frame: int = 0


func _measure() -> Dictionary:
	for frame: int in warm_up_frames:
		await get_tree().physics_frame
	var waiting: Array[Node] = units.filter(_can_reach_the_centre)
	for unit: Node in units:
		if unit is SquadLeader and _cause == Cause.SIGHTING:
			unit.message_received.connect(_on_message.bind(unit))
		elif unit is SquadLeader:
			_ordered[unit] = 0
	sound_alarm()
	var delays := PackedFloat64Array()
	while _frame < LONGEST_WAIT:
		await get_tree().physics_frame
		_frame += 1
		for unit: Node in waiting.filter(_has_orders).filter(_is_under_way):
			delays.append((_frame - _ordered[_leader_of(unit)]) / 60.0)
			waiting.erase(unit)
	return {"delays": delays, "missed": waiting.filter(_has_orders).size()}


func _on_message(message: SquadAIMessage, leader: Node) -> void:
	if message.sender == commander and message.is_order:
		_ordered.get_or_add(leader, _frame)


## The level's bake leaves some men sealed inside blocks.
func _can_reach_the_centre(unit: Node) -> bool:
	var centre: Vector3 = fields[0].spot_near(Vector3.ZERO, 0)
	var map: RID = fields[0].get_navigation_map()
	var path: PackedVector3Array = NavigationServer3D.map_get_path(
		map, unit.body.global_position, centre, true
	)
	return path[-1].distance_to(centre) < 1.0


func _leader_of(unit: Node) -> Node:
	return unit if unit is SquadLeader else unit.superior


func _has_orders(unit: Node) -> bool:
	return _ordered.has(_leader_of(unit))


## A man who awaits a new path keeps walking along the old one, which does not count.
func _is_under_way(unit: Node) -> bool:
	if unit.get_state() in [Private.STATE_PATROL, Private.STATE_INVESTIGATE]:
		return false
	var destination: Variant = unit.get_destination()
	if destination == null:
		return true
	var path: Array = unit.get_path_ahead()
	var distance: float = unit.body.global_position.distance_to(destination)
	return not path.is_empty() and path[-1].distance_to(destination) <= SHORTFALL * distance
