extends "rusher.gd"
## He outruns them round the field, and shoots from just beyond a rifle's range.

const DISTANCE: float = 24.0
const LAP_RADIUS: float = 38.0


func deploy() -> void:
	super()
	arm(50.0, 0.5, DISTANCE + 2.0)
	player.weapon.spread_degrees = 1.0


func play() -> void:
	player.direction = Vector3.ZERO
	for nearest: SquadAIBody3D in enemies().slice(0, 1):
		if range_to(nearest) < DISTANCE:
			var onward: Vector3 = player.position.normalized() * LAP_RADIUS
			var side: float = signf(nearest.position.cross(player.position).y)
			go_to(onward.rotated(Vector3.UP, 0.4 * side))
		elif not player.can_attack(nearest):
			go_to(nearest.position)
	shoot()
