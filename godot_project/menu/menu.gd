extends Control
## Picks a sample. Each card's `scene` metadata says which it opens.


func _ready() -> void:
	for card: Button in %Cards.get_children():
		card.pressed.connect(_open.bind(card))
		card.mouse_entered.connect(card.grab_focus)
	%Cards.get_child(0).grab_focus()
	if Sample.is_demo():
		_open.call_deferred(%Cards.get_child(0))


func _open(card: Button) -> void:
	get_tree().change_scene_to_file(card.get_meta("scene"))
