extends Trial
## He steps out 14 m before eight men in a line, and stands there.

const LINE: Array[Vector3] = [
	Vector3.ZERO, Vector3(1.8, 0, 0), Vector3(3.6, 0, 0), Vector3(5.4, 0, 0)
]

var _entrance: float


func lay_out(ground: TrialGround) -> void:
	ground.field()


func deploy() -> void:
	_entrance = random.randf_range(1.0, 2.0)
	add_squad(Vector3(-6.3, 0, 0), LINE)
	add_squad(Vector3(0.9, 0, 0), LINE)


func play() -> void:
	if seconds > _entrance:
		player.position = Vector3(0, 0, -14)
