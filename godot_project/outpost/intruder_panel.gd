extends GridContainer
## The intruder's gauges.

@export var intruder: Intruder


func _process(_delta: float) -> void:
	var lit: bool = intruder.light > 0.5
	$VisibilityName.text = "In the light" if lit else "In shadow"
	$Visibility.value = intruder.target.visibility
	$Visibility.self_modulate = Palette.CAUTION if lit else Palette.QUIET
	$Pistol.value = intruder.get_readiness()
	$Stone.value = intruder.stone_readiness
	$JammerName.visible = intruder.has_jammer
	$JammerName.text = "Jammer on" if intruder.jammer.enabled else "Jammer off"
	$Jammer.visible = intruder.has_jammer
	$Jammer.value = intruder.battery
