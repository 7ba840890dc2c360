extends Sample
## The job: lift every parcel, then get back to the van. The guards need no script at all; see
## the nodes under Guards.

@export var thief: SquadAIPlayer2D
@export var pickups: Node2D
@export var van: Pickup

var parcels_left: int = 0

var _seconds: float = 0.0


func _ready() -> void:
	for parcel: Pickup in pickups.get_children():
		if parcel != van:
			parcels_left += 1
			parcel.taken.connect(_on_parcel_taken)
	van.taken.connect(_on_escaped)
	thief.died.connect(_on_thief_died)
	_show_goal()
	hud.show_notice("These guards shoot. Racks hide you, and so do crates if you sneak.")


func _physics_process(delta: float) -> void:
	_seconds += delta
	%Health.value = thief.health.get_fraction()
	%Pistol.value = thief.get_readiness()


func _show_goal() -> void:
	%Goal.text = "Get back to the van" if van.available else "Parcels to lift: %d" % parcels_left


func _on_parcel_taken() -> void:
	parcels_left -= 1
	van.available = parcels_left == 0
	_show_goal()


func _on_escaped() -> void:
	thief.set_physics_process(false)
	thief.agent.enabled = false
	thief.collision_layer = 0
	thief.figure.hide()
	finish(true, "Got away with the goods", "It took %d s." % _seconds)


func _on_thief_died() -> void:
	finish(false, "Shot down", "You lasted %d s." % _seconds)
