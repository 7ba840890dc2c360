extends Defence
## Fires at the nearest raider in the field of fire that its SquadAITarget declares.

const SHOT_INTERVAL: float = 0.45

var _reload: float = 0.5

@onready var _weapon: SquadAIWeapon3D = $Weapon
@onready var _head: Node3D = $Model/Head


func _physics_process(delta: float) -> void:
	_reload -= delta
	if _reload > 0.0:
		return
	_reload = SHOT_INTERVAL
	var raider: Node3D = _nearest_raider()
	if raider != null:
		var local: Vector3 = to_local(raider.global_position)
		_head.rotation.y = atan2(-local.x, -local.z)
		target.report_shot()
		_weapon.shoot(raider)


func _nearest_raider() -> Node3D:
	var nearest: Node3D = null
	var least: float = target.threat_range
	for raider: SquadAIBody3D in get_tree().get_nodes_in_group("raiders"):
		var local: Vector3 = to_local(raider.global_position)
		var in_arc: bool = (
			rad_to_deg(local.angle_to(Vector3.FORWARD)) <= target.threat_arc_degrees / 2.0
		)
		if raider.is_alive() and in_arc and local.length() < least and _weapon.can_hit(raider):
			least = local.length()
			nearest = raider
	return nearest
