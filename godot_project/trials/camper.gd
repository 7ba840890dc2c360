extends Trial
## He shows himself at a choke, steps out of sight, and kills with one shot whoever comes through.

## For each choke: where he is seen, where he waits, and where he runs from a grenade.
const SPOTS: Dictionary[String, Array] = {
	"door": [Vector3(0, 0, -1), Vector3(4, 0, -1.2), Vector3(-3, 0, -14)],
	"dead end": [Vector3(0, 0, -1), Vector3(-4, 0, -1.5), Vector3(4, 0, -9)],
	"bend": [Vector3(0, 0, -7), Vector3(5, 0, -8), Vector3(14, 0, -8)],
	"stair": [Vector3(0, 3.5, -8.5), Vector3(4.5, 3.5, -9.5), Vector3(-5, 3.5, -17)],
	"bridge": [Vector3(0, 0, -7), Vector3(4.5, 0, -8), Vector3(0, 0, -25)],
}

var choke: String

var _is_seen: bool = false


func _init(choke_name: String) -> void:
	choke = choke_name


func lay_out(ground: TrialGround) -> void:
	if choke != "bridge":
		ground.field()
	match choke:
		"door":
			_room(ground, [2.0])
		"dead end":
			_room(ground, [])
			ground.slab(Rect2(-5.2, -10.2, 10.4, 10.4), 3.0, 3.2).hide()
		"bend":
			ground.wall(Vector2(-1.5, 0), Vector2(-1.5, -9.5))
			ground.wall(Vector2(1.5, 0), Vector2(1.5, -6.5))
			ground.wall(Vector2(-1.5, -9.5), Vector2(18, -9.5))
			ground.wall(Vector2(1.5, -6.5), Vector2(18, -6.5))
			ground.slab(Rect2(-1.7, -9.7, 19.9, 3.4), 3.0, 3.2).hide()
		"stair":
			ground.ramp(Rect2(-1.2, -8, 2.4, 8), 3.5)
			ground.slab(Rect2(-7, -19, 14, 11), 0.0, 3.5)
			ground.wall(Vector2(-7, -8.2), Vector2(7, -8.2), [7.0], 3.5)
		"bridge":
			ground.slab(Rect2(-60, 0, 120, 60), -1.0, 0.0)
			ground.slab(Rect2(-1.3, -6, 2.6, 6), -1.0, 0.0)
			ground.slab(Rect2(-20, -30, 40, 24), -1.0, 0.0)
			ground.wall(Vector2(-20, -6.3), Vector2(20, -6.3), [20.0])


func deploy() -> void:
	player.position = SPOTS[choke][0]
	for place: Vector3 in [Vector3(0, 0, 12), Vector3(30, 0, 30), Vector3(-35, 0, 40)]:
		add_squad(place)


func play() -> void:
	_is_seen = _is_seen or has_been_seen()
	if _is_seen and (dodge_grenades(SPOTS[choke][2]) or go_to(SPOTS[choke][1])):
		shoot()


func _room(ground: TrialGround, back_doors: Array[float]) -> void:
	ground.wall(Vector2(-5, 0), Vector2(5, 0), [5.0])
	ground.wall(Vector2(-5, -10), Vector2(5, -10), back_doors)
	for side: float in [-5.0, 5.0]:
		ground.wall(Vector2(side, 0), Vector2(side, -10))
