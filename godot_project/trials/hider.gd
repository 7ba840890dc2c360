extends Trial
## He fires from behind a low wall for 2 s, and then stays down and shoots whoever comes round it.


func lay_out(ground: TrialGround) -> void:
	ground.field()
	ground.slab(Rect2(-2, 0.7, 4, 0.6), 0.0, 1.15)
	ground.crates(Rect2(-20, 6, 45, 14))


func deploy() -> void:
	player.position = Vector3.ZERO
	arm(25.0, 0.5, 30.0)
	player.shot_noise_radius = 30.0
	add_squad(Vector3(random.randf_range(-4.0, 4.0), 0.0, 24.0))


func play() -> void:
	if not dodge_grenades(Vector3(0, 0, -15)) and seconds > 2.0:
		player.gait = SquadAIPlayer3D.Gait.SNEAK
	shoot()
