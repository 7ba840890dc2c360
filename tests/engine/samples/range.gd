extends SquadAITest
## A shooting range for the kit's tests.

const KIT = "res://addons/squad_ai/kit/3d/%s.tscn"


func place(scene, at):
	var body = load(KIT % scene).instantiate()
	body.position = at
	add_child(body, true)
	return body


func place_block(at, size):
	var block = StaticBody3D.new()
	var collision = CollisionShape3D.new()
	collision.shape = BoxShape3D.new()
	collision.shape.size = size
	block.add_child(collision)
	block.position = at + Vector3.UP * size.y / 2
	add_child(block)
	return block


func place_dummy(at):
	var dummy = place("body", at)
	dummy.health.max_health = 1e9
	return dummy


func volley(shooter, target, shots = 400, moving = false):
	var hits = []
	for shot in shots:
		hits.append(shooter.weapon.shoot(target, moving))
	return hits


func hit_rate(shooter, target, moving = false):
	return volley(shooter, target, 400, moving).count(true) / 400.0
