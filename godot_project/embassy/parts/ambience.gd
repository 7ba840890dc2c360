extends AudioStreamPlayer
## Plays over and over.


func _ready() -> void:
	finished.connect(play)
	SquadAISound.play(self)
