extends HeistOverlay
## Adds the noise of a thrown stone and the jammer's reach.


func _ready() -> void:
	super()
	player.stone_landed.connect(add_ripple)


func _draw_world() -> void:
	super()
	if player.jammer.enabled:
		draw_ground_circle(player.global_position, player.jammer.radius, Palette.JAMMED)
