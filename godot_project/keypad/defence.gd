class_name Defence
extends StaticBody3D
## Something the player builds. Its SquadAITarget tells raiders what kind of thing it is.

@onready var health: SquadAIHealth = $Health
@onready var target: SquadAITarget = $Target
@onready var _model: Node3D = $Model


func _ready() -> void:
	health.died.connect(_collapse.unbind(1))
	var rise: PropertyTweener = create_tween().tween_property(_model, "scale:y", 1.0, 0.3)
	rise.from(0.05).set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)


func take_damage(amount: float, attacker: Variant = null) -> void:
	health.take_damage(amount, attacker)


func _collapse() -> void:
	collision_layer = 0
	set_physics_process(false)
	var fall: Tween = create_tween()
	fall.tween_property(_model, "scale:y", 0.05, 0.4).set_ease(Tween.EASE_IN)
	fall.tween_callback(queue_free)
