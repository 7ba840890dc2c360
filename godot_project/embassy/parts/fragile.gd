extends StaticBody3D
## Says when a weapon has hit it.

signal shot


func take_damage(_amount: float, _attacker: Variant = null) -> void:
	shot.emit()
