@tool
extends SquadAIFigure2D
## A dog made of polygons. His hind paws are a figure's boots, and his head its arms.


func show_insignia(_leader: bool, _commander: bool) -> void:
	pass


func recoil() -> void:
	# A bite goes forward, where a rifle kicks back.
	_recoil = -1.5
