extends Trial
## He kills a man every 4 s from beyond their sight, on the ground or on a roof with no way up.

const ROOF_HEIGHT: float = 4.0

var is_on_roof: bool


func _init(on_roof: bool) -> void:
	is_on_roof = on_roof


func lay_out(ground: TrialGround) -> void:
	ground.field()
	ground.crates(Rect2(-20, -36, 45, 56))
	if is_on_roof:
		ground.slab(Rect2(-3, -54, 6, 4.6), 0.0, ROOF_HEIGHT)


func deploy() -> void:
	player.position = Vector3(0.0, ROOF_HEIGHT if is_on_roof else 0.0, -50.0)
	arm(100.0, 4.0, 100.0)
	player.weapon.spread_degrees = 0.3
	player.shot_noise_radius = 80.0
	add_squad(Vector3(-4, 0, 2))
	add_squad(Vector3(13, 0, 9))


func play() -> void:
	if seconds > 2.0:
		shoot()
