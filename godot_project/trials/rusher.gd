extends Trial
## He runs at the nearest man, firing as he goes.


func lay_out(ground: TrialGround) -> void:
	ground.field()
	ground.crates(Rect2(-20, -22, 45, 42))


func deploy() -> void:
	player.position = Vector3(random.randf_range(-10.0, 10.0), 0.0, -35.0)
	player.gait = SquadAIPlayer3D.Gait.RUN
	arm(50.0, 0.3, 12.0)
	player.shot_noise_radius = 30.0
	add_squad(Vector3(-4, 0, 2))
	add_squad(Vector3(13, 0, 9))


func play() -> void:
	for nearest: SquadAIBody3D in enemies().slice(0, 1):
		go_to(nearest.position.move_toward(player.position, 3.0))
	shoot()
