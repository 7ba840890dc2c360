@tool
class_name SquadAIOutfit3D
extends Node
## Dresses a rigged body: paints it, and shows the kit of its rank. It goes by the names of the
## model's meshes and materials, and passes over any that the model lacks.

const _FLASH_SECONDS: float = 0.05

## Whether he has a helmet, webbing and a rifle.
@export var is_armed: bool = true:
	set(value):
		is_armed = value
		if is_node_ready():
			show_insignia(false, false)


func _ready() -> void:
	show_insignia(false, false)
	_show("MuzzleFlash", false)


## Colours the materials named Uniform and Marking.
func paint(uniform: Color, marking: Color) -> void:
	var colors: Dictionary[String, Color] = {"Uniform": uniform, "Marking": marking}
	var painted: Dictionary[Material, Material] = {}
	for part: MeshInstance3D in get_parent().find_children("*", "MeshInstance3D", true, false):
		for surface: int in part.get_surface_override_material_count():
			var material := part.mesh.surface_get_material(surface) as BaseMaterial3D
			if material == null or not colors.has(material.resource_name):
				continue
			if not painted.has(material):
				painted[material] = material.duplicate()
				painted[material].albedo_color = colors[material.resource_name]
			part.set_surface_override_material(surface, painted[material])


## A leader carries the squad's radio, and a commander wears a peaked cap.
func show_insignia(leader: bool, commander: bool) -> void:
	_show("Weapon", is_armed)
	_show("Webbing", is_armed)
	_show("Helmet", is_armed and not commander)
	_show("Cap", commander)
	_show("Aerial", is_armed and leader)


## Shows the mesh named MuzzleFlash for a moment.
func flash() -> void:
	_show("MuzzleFlash", true)
	create_tween().tween_callback(_show.bind("MuzzleFlash", false)).set_delay(_FLASH_SECONDS)


func _show(title: String, is_shown: bool) -> void:
	for part: Node3D in get_parent().find_children(title, "MeshInstance3D", true, false):
		part.visible = is_shown
