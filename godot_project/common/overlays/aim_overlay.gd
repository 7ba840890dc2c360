class_name AimOverlay
extends WorldOverlay
## Marks the player, his reach, and whether a click would hit the man under the cursor.

## A kit player, 2D or 3D.
@export var player: Node

var _target: Node
var _clear_shot: bool = false


func _physics_process(_delta: float) -> void:
	_target = player.get_cursor_target() if _is_playing() and player.reads_input else null
	_clear_shot = _target != null and player.can_attack(_target)


func _draw_world() -> void:
	if not _is_playing():
		return
	draw_foot_ring(Places.of(player), Palette.FRIENDLY, 1.2)
	if not is_instance_valid(_target):
		return
	draw_ground_circle(Places.of(player), player.attack_range, Color(Palette.PAPER, 0.2), 1.0)
	var at: Vector2 = to_screen(Places.of(_target) + Vector3.UP * float(_target is Node3D))
	var color: Color = Palette.FRIENDLY if _clear_shot else Color(Palette.QUIET, 0.7)
	for quarter: int in 4:
		var start: float = quarter * PI / 2.0 + 0.3
		draw_arc(at, 22.0, start, start + 0.97 * player.get_readiness(), 8, color, 2.0, true)


func _is_playing() -> bool:
	return is_instance_valid(player) and player.is_alive() and player.figure.visible
