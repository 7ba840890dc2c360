@abstract class_name SquadAILightMeter
extends Node
## Sets a target's visibility from the lights that fall on its body. Add [SquadAILightMeter2D] or
## [SquadAILightMeter3D] as a child of the body. It reads the lights' own settings, so a lamp that
## is hidden, dimmed or freed stops counting. It knows nothing of baked or bounced light.

## The target whose visibility it sets. If unset, the first [SquadAITarget] beside it.
@export var target: SquadAITarget
## His visibility in complete darkness.
@export_range(0.0, 1.0, 0.01) var dark_visibility: float = 0.15
## The light that falls everywhere, as a share of full light.
@export_range(0.0, 1.0, 0.01) var ambient_light: float = 0.0
## The brightness that shows him fully. A white light of energy 1 gives 1 at its strongest.
@export_range(0.01, 16.0, 0.01) var full_brightness: float = 0.5
## Time between readings. Each costs a ray for every shadowed light in range.
@export_range(0.0, 2.0, 0.01, "suffix:s") var interval: float = 0.1

## Multiplies the visibility, for a stance or a disguise.
var visibility_factor: float = 1.0
## The last reading, from 0 in darkness to 1 in full light, for a HUD.
var light: float = 0.0

var _lights: Array[Node] = []
var _wait: float = 0.0


func _enter_tree() -> void:
	_lights.assign(get_tree().root.find_children("*", _get_light_class(), true, false))
	get_tree().node_added.connect(_on_node_added)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)


func _ready() -> void:
	if target == null:
		target = get_parent().find_children("*", "SquadAITarget", false, false).pop_front()
	if target == null or not get_parent().is_class(_get_body_class()):
		var problem: String = "Squad AI: %s measures nothing. Put it under a %s with a SquadAITarget."
		push_warning(problem % [get_path(), _get_body_class()])
		set_physics_process(false)


func _physics_process(delta: float) -> void:
	if not is_instance_valid(target):
		return
	_wait -= delta
	if _wait <= 0.0:
		_wait = interval
		light = _measure()
	target.visibility = clampf(lerpf(dark_visibility, 1.0, light) * visibility_factor, 0.0, 1.0)


@abstract func _get_light_class() -> String

@abstract func _get_body_class() -> String

@abstract func _brightness_from(lamp: Node) -> float


func _measure() -> float:
	var brightness: float = 0.0
	for index: int in range(_lights.size() - 1, -1, -1):
		if not is_instance_valid(_lights[index]) or not _lights[index].is_inside_tree():
			_lights.remove_at(index)
		elif _lights[index].call("is_visible_in_tree"):
			brightness += _brightness_from(_lights[index])
	return clampf(ambient_light + brightness / maxf(full_brightness, 0.01), 0.0, 1.0)


func _on_node_added(node: Node) -> void:
	if node.is_class(_get_light_class()) and not _lights.has(node):
		_lights.append(node)
