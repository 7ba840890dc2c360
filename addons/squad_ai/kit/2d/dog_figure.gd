@tool
class_name SquadAIDogFigure2D
extends SquadAIFigure2D
## A dog made of polygons. His hind paws are a figure's boots, and his head its arms.


## Does nothing: he wears none.
func show_insignia(_leader: bool, _commander: bool) -> void:
	pass


## Lunges forward, where a rifle would kick back.
func recoil() -> void:
	_recoil = -1.5
