extends Marker3D
## Sends a squad in from here each time that the commander asks.

const KEPT: PackedStringArray = ["squads_sent"]
const SQUAD: PackedScene = preload("res://embassy/cast/relief_squad.tscn")

@export var commander: Commander

var squads_sent: int = 0:
	set(value):
		while squads_sent < value:
			squads_sent += 1
			_send("Relief %d" % squads_sent)


func _ready() -> void:
	commander.reinforcements_requested.connect(_on_requested.unbind(2))


func _on_requested() -> void:
	squads_sent += 1


func _send(title: String) -> void:
	var squad: Node3D = SQUAD.instantiate()
	squad.name = title
	for body: Node in squad.get_children():
		SquadAIAgent.of(body).callsign = "%s-%d" % [title, body.get_index() + 1]
	squad.get_node("Leader/SquadLeader").superior = commander
	add_child(squad)
