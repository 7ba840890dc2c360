extends SquadAITest


func test_a_second_is_sixty_physics_frames():
	var start = Engine.get_physics_frames()
	await seconds(1.0)
	assert_eq(Engine.get_physics_frames() - start, 60)


func test_declared_complaints_pass():
	expect_warning("careful", 2)
	expect_error("broken")
	push_warning("be careful")
	push_warning("careful again")
	push_error("it is broken")


func test_physics_is_jolt_by_default():
	assert_has(_physics_class(), "Jolt")


# physics: godot
func test_godot_physics_can_be_chosen():
	assert_has(_physics_class(), "Godot")


func _physics_class():
	return get_viewport().world_3d.direct_space_state.get_class()


func test_frames_do_not_outrun_a_stalled_worker_pool():
	var body := RigidBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = SphereShape3D.new()
	add_child(body)
	var stalls := range(OS.get_processor_count()).map(
		func(_worker): return WorkerThreadPool.add_task(OS.delay_msec.bind(1000), true)
	)
	await frames(600)
	assert_true(stalls.any(WorkerThreadPool.is_task_completed))
	for stall in stalls:
		WorkerThreadPool.wait_for_task_completion(stall)
