extends "maker.gd"
## Writes a profile, a role and a scene in which no property has its default, and notes of them.

## Counts the values given, so that no two are alike and a swap shows.
var _given := 0


func make() -> void:
	var steps := []
	for kind in [3, 0, 1, 2, 4, 5]:
		steps.append(vary(SquadAIStep.new(), {"kind": kind, "anchor": ^"../Tür"}))
	var resources := {
		"profile": vary(SquadAIProfile.new()),
		"role": vary(SquadAIRole.new(), {"steps": steps}),
	}
	for title in resources:
		var fixture := folder.path_join(title)
		write(fixture + ".ron", resources[title].to_ron())
		assert_eq(ResourceSaver.save(resources[title], fixture + ".tres"), OK)
		write_notes(fixture, Fixture.values(resources[title]))
	for space in ["2D", "3D"]:
		var scene := build(space, resources.profile, resources.role)
		var fixture := folder.path_join("properties_" + space.to_lower())
		write_scene(fixture, scene)
		write_notes(fixture, Fixture.values(scene, scene))
		scene.free()


func build(space: String, tuning: SquadAIProfile, job: SquadAIRole) -> Node:
	var scene: Node = ClassDB.instantiate("Node" + space)
	scene.name = "Properties"
	var door := add(scene, "Marker" + space, "Tür")
	var area := add(scene, "Area" + space, "Area")
	var outline := add(area, "CollisionShape" + space, "Shape")
	outline.shape = CircleShape2D.new() if space == "2D" else SphereShape3D.new()
	var links := {"area": area, "primary": job, "secondaries": [job, job], "next_objective": door}
	var trigger: Node = vary(add(scene, "ObjectivesTrigger"), links)
	vary(add(scene, "SquadAIDirector"), {"record_path": "user://properties_%s.replay" % space})
	for type in ["SquadAITarget", "SquadAIJammer", "SquadAICover"]:
		vary(add(scene, type), {"body": add(scene, "StaticBody" + space, type + "Body")})

	var superior := add(scene, "Commander", "Headquarters")
	for type in ["Commander", "SquadLeader", "Private"]:
		var body := add_from_kit(scene, space, "body", type + "Body")
		links = {"body": body, "superior": superior, "profile": tuning, "objective": trigger}
		links.eye = add(body, "Marker" + space, "Eye")
		for route in ["patrol_route", "objective_route"]:
			links[route] = add(scene, "Node" + space, type + route.to_pascal_case())
			add(links[route], "Marker" + space, "Stop")
		superior = vary(add(scene, type), links)
		vary_kit(body, superior)
	var player := add_from_kit(scene, space, "player", "Player")
	vary_kit(player, player.get_node("Target"))
	return scene


func add(parent: Node, type: String, title := type) -> Node:
	var node: Node = ClassDB.instantiate(type)
	node.name = title
	parent.add_child(node)
	return node


## As an instance with editable children, so the file also depends on the names inside the kit.
func add_from_kit(scene: Node, space: String, part: String, title: String) -> Node:
	var packed: PackedScene = load(
		"res://addons/squad_ai/kit/%s/%s.tscn" % [space.to_lower(), part]
	)
	var node := packed.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	node.name = title
	scene.add_child(node)
	node.owner = scene
	scene.set_editable_instance(node, true)
	return node


func vary_kit(body: Node, agent: Node) -> void:
	var tracer := body.get_node("Weapon/Tracer").duplicate(DUPLICATE_SCRIPTS)
	tracer.scene_file_path = ""
	body.add_child(tracer, true)
	for node in [body] + body.find_children("*", "", true, false):
		if node.get_script() != null:
			vary(node, {"agent": agent, "tracer": tracer})


## Gives every property its value in [param chosen], or else some value that it did not have.
func vary(object: Object, chosen := {}) -> Object:
	for property in Fixture.stored_properties(object):
		var value: Variant = chosen.get(property.name)
		if value == null:
			value = other_value(property, object.get(property.name))
		object.set(property.name, value)
	return object


func other_value(property: Dictionary, old: Variant) -> Variant:
	_given += 1
	var hints: PackedStringArray = property.hint_string.split(",")
	var value: Variant
	match property.type:
		TYPE_BOOL:
			value = not old
		TYPE_INT when property.hint == PROPERTY_HINT_ENUM:
			value = hints.size() - 1
		TYPE_INT:
			value = old - 2 if old > 200 else old + 2 + _given % 7
		TYPE_FLOAT:
			var change := _given / 1024.0
			value = old + change if old + change < hints[1].to_float() else old - change
		TYPE_STRING, TYPE_STRING_NAME:
			value = "%s é%d" % [property.name, _given]
		TYPE_VECTOR3:
			value = old + Vector3(1, 2, 3)
		TYPE_COLOR:
			value = Color(0.25, 0.5, _given / 1024.0)
		_:
			fail("choose a value for " + property.name)
	return value
