extends WorldOverlay
## The defences' damage and fields of fire, and the outline of the one about to be built.

@export var workshop: Workshop

var _site: Transform3D
var _objection: String = ""
## One of each kind, never in the tree, to read its reach from.
var _samples: Array[Node] = []


func _ready() -> void:
	for scene: PackedScene in Workshop.SCENES:
		_samples.append(scene.instantiate())


func _exit_tree() -> void:
	for sample: Node in _samples:
		sample.free()


func _physics_process(_delta: float) -> void:
	if workshop.aiming != Workshop.NOTHING:
		_site = workshop.get_site(workshop.aiming)
		_objection = workshop.objection_to(workshop.aiming, _site)


func _draw_world() -> void:
	for defence: Defence in workshop.get_children():
		if defence.target.kind == SquadAITarget.KIND_TURRET:
			_draw_reach(defence.target, defence.global_transform, Color(Palette.FRIENDLY, 0.22))
		if defence.health.get_fraction() < 1.0:
			var at: Vector2 = to_screen(defence.global_position + Vector3.UP * 2.8)
			draw_bar(at, 30.0, defence.health.get_fraction(), Palette.FRIENDLY)
	if workshop.aiming != Workshop.NOTHING:
		var color: Color = Palette.FRIENDLY if _objection.is_empty() else Palette.DANGER
		_draw_reach(_samples[workshop.aiming].get_node("Target"), _site, color)
		draw_ground_circle(_site.origin, 0.5, color)
		draw_caption(to_screen(_site.origin) + Vector2(0.0, -24.0), _objection, color)


func _draw_reach(target: SquadAITarget, site: Transform3D, color: Color) -> void:
	if target.kind == SquadAITarget.KIND_OBSTACLE:
		var end: Vector3 = Vector3.RIGHT * target.width / 2.0
		draw_world_line([site * -end, site * end], color, 3.0)
		return
	var outline: PackedVector3Array = [site.origin]
	for step: int in 17:
		var bearing: float = deg_to_rad(target.threat_arc_degrees) * (step / 16.0 - 0.5)
		outline.append(site * (Vector3.FORWARD.rotated(Vector3.UP, bearing) * target.threat_range))
	outline.append(site.origin)
	draw_world_line(outline, color, 1.0)
