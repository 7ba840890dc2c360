class_name BattleOverlay
extends UnitOverlay
## Names each squad's plan, shows where its runners are going, and lays out what one inspected
## soldier believes.

const PLANS: Dictionary[int, String] = {
	Private.PLAN_NONE: "advance",
	Private.PLAN_ASSAULT: "assault",
	Private.PLAN_BOUND: "bound",
	Private.PLAN_FLANK: "flank",
	Private.PLAN_HOLD: "hold",
	Private.PLAN_FALL_BACK: "fall back",
	Private.PLAN_SWEEP: "sweep",
}

## Off marks only the inspected soldier, for a battle too large to label.
@export var marks_everyone: bool = true

var inspected: Node


func _draw_world() -> void:
	if inspected != null and Roster.is_alive(inspected):
		_draw_beliefs(inspected)
	if not marks_everyone:
		return
	for unit: Node in roster.in_the_field():
		if unit.get_plan_role() in [Private.PLAN_ROLE_MOVING, Private.PLAN_ROLE_FLANKER]:
			_draw_path(unit, Color(Roster.color_of(unit).lightened(0.3), 0.7))
	super()


func _draw_unit(unit: Node, at: Vector2) -> void:
	if unit.get_rank() == Private.RANK_LEADER:
		var squad: String = unit.callsign.get_slice(" ", 0)
		var words: String = "%s: %s" % [squad, PLANS[unit.get_plan()]]
		draw_caption(at + Vector2(0.0, -3.0), words, Roster.color_of(unit).lightened(0.45), 12)
	elif unit.is_crouching() and not unit.is_panicked():
		draw_caption(at, "hiding", Palette.PAPER, 10)


func _draw_path(unit: Node, color: Color) -> void:
	var feet: Vector3 = unit.get_driven_body().global_position
	var path: PackedVector3Array = [feet]
	for corner: Vector3 in unit.get_path_ahead():
		path.append(Vector3(corner.x, feet.y, corner.z))
	if path.size() > 1:
		draw_dashed_path(path, color)
		draw_ground_circle(path[-1], 0.35, color, 1.2)


## Rings mark where he thinks his enemies are, which need not be where they are.
func _draw_beliefs(unit: Node) -> void:
	var feet: Vector3 = unit.get_driven_body().global_position
	draw_foot_ring(feet, Palette.PAPER, 2.0)
	_draw_path(unit, Palette.PAPER)
	for contact: SquadAIContact in unit.get_contacts():
		var color: Color = Palette.PAPER if contact.is_visible else Palette.CAUTION
		draw_ground_circle(contact.position, 0.9, Color(color, 0.4 + contact.confidence * 0.6), 1.0)
		if contact.target_body != null and contact.target_body == unit.get_attack_target():
			draw_world_line([feet, contact.position], Color(color, 0.4), 1.0)
