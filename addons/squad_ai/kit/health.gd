class_name SquadAIHealth
extends Node
## Hit points for the parent body. Tells the AI of every hit and of the death.

## It lost health. [param attacker] may be null.
signal damaged(amount: float, attacker: Node)
## Its health ran out. [param attacker] may be null.
signal died(attacker: Node)
## [method set_fraction] brought it back from the dead.
signal revived

## The hit points that it starts with.
@export_range(1.0, 1000.0, 1.0, "or_greater") var max_health: float = 100.0
## The rank node or SquadAITarget to tell. If unset, it is looked for in and above the body.
@export var agent: Node

var _damage: float = 0.0


## [param attacker] is a body, or null if nobody is to blame. The dead take no damage.
func take_damage(amount: float, attacker: Variant = null) -> void:
	if not is_alive() or not amount > 0.0:
		return
	# A bullet can outlive the man who fired it.
	if not is_instance_valid(attacker):
		attacker = null
	_damage += amount
	var fatal: bool = not is_alive()
	var told: Node = agent if is_instance_valid(agent) else SquadAIAgent.of(get_parent())
	if told != null:
		# The last hit too, which shows those who see him fall where it came from.
		if SquadAIAgent.is_rank(told):
			told.report_hit(attacker)
		if fatal:
			told.report_death()
	damaged.emit(amount, attacker)
	if fatal:
		died.emit(attacker)


## Whether it has any health left.
func is_alive() -> bool:
	return _damage < max_health


## Sets what is left without telling the AI, for healing and for loading a save.
func set_fraction(fraction: float) -> void:
	var was_alive: bool = is_alive()
	_damage = max_health * (1.0 - clampf(fraction, 0.0, 1.0))
	if is_alive() and not was_alive:
		revived.emit()
	elif was_alive and not is_alive():
		died.emit(null)


## What is left, from 0 to 1.
func get_fraction() -> float:
	return maxf(1.0 - _damage / max_health, 0.0)
