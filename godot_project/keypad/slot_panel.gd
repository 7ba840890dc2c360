extends VBoxContainer
## Who holds each slot at the keypad, and how many raiders have broken off.

@export var objective: ObjectivesTrigger
@export var roster: Roster


func _process(_delta: float) -> void:
	var holders: Array = objective.get_holders()
	for slot: int in holders.size():
		var label: Label = $Slots.get_child(slot * 2 + 1)
		var holder: Node = holders[slot]
		label.text = "nobody" if holder == null else holder.callsign
		label.self_modulate = Palette.QUIET
		if holder != null:
			label.self_modulate = (
				Palette.CAUTION if holder.is_following_orders() else Palette.DANGER
			)
	var raiders: Array[Node] = roster.in_the_field()
	var on_orders: int = 0
	for raider: Node in raiders:
		on_orders += int(raider.is_following_orders())
	$Stances/OnOrders.text = "%d on orders" % on_orders
	$Stances/BrokenOff.text = "%d broken off" % (raiders.size() - on_orders)
