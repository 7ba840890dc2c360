class_name StreamingTrial
extends ChangeTrial
## A world of 400 regions, of which one leaves the tree or comes back twice a second.

const SIDE: int = 20

var _regions: Array[NavigationRegion3D] = []


func _lay_out() -> void:
	var mesh: NavigationMesh = _make_paving(12)
	for row: int in SIDE:
		for column: int in SIDE:
			_regions.append(_add_region(mesh, Vector3(column, 0, row) * 48))


func _change(frame: int) -> void:
	@warning_ignore("integer_division")
	var region: NavigationRegion3D = _regions[-1 - frame / 60]
	if frame % 60 == 0:
		remove_child(region)
	elif frame % 60 == 30:
		add_child(region)
