extends "released.gd"
## Resources and scenes that a release wrote keep every value.


func test_profiles_and_roles_load_whole_from_ron():
	for folder in Fixture.folders():
		for pair in [["profile", SquadAIProfile.new()], ["role", SquadAIRole.new()]]:
			var fixture: String = folder.path_join(pair[0])
			assert_eq(pair[1].load_ron(fixture + ".ron"), OK)
			assert_as_noted(Fixture.values(pair[1]), fixture)


func test_profiles_and_roles_load_whole_from_tres():
	for folder in Fixture.folders():
		for fixture in ["profile", "role"].map(folder.path_join):
			assert_as_noted(Fixture.values(load(fixture + ".tres")), fixture)


# physics: jolt, 2d
func test_a_scene_that_sets_every_property_loads_whole_and_runs():
	for folder in Fixture.folders():
		var fixture := Fixture.in_this_space(folder, "properties")
		var scene: Node = load(fixture + ".tscn").instantiate()
		assert_as_noted(Fixture.values(scene, scene), fixture)
		var director: SquadAIDirector = scene.get_node("SquadAIDirector")
		var recording := director.record_path
		add_child(scene)
		await seconds(1)
		assert_as_noted(Fixture.values(scene, scene), fixture)
		var man: Private = scene.get_node("Private")
		assert_eq(man.get_acting_superior(), scene.get_node("SquadLeader"))
		assert_eq(man.get_driven_body(), scene.get_node("PrivateBody"))
		scene.free()
		await frames(3)
		assert_eq(DirAccess.remove_absolute(recording), OK, "it was recorded")
