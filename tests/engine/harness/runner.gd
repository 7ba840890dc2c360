extends SceneTree
## Runs the one test named after `--`: a script's path, then a function.

## Servers finish with freed objects a little later, and quitting sooner can hang the engine.
const FRAMES_TO_SETTLE: int = 3
const FRAMES_AHEAD_OF_WORKERS: int = 16


func _initialize() -> void:
	await process_frame
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var script: GDScript = load(arguments[0])
	if script != null and script.can_instantiate():
		await _run(script, arguments[1])
	paused = false
	for child: Node in root.get_children():
		child.queue_free()
	for frame: int in FRAMES_TO_SETTLE:
		await process_frame
	quit()


## Frames are not paced, so on a busy machine they can outrun the worker threads until Jolt has no
## room for another job. The pool takes tasks in turn, so waiting for one lets it catch up.
func _physics_process(_delta: float) -> bool:
	if Engine.get_physics_frames() % FRAMES_AHEAD_OF_WORKERS == 0:
		WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(OS.get_name, true))
	return false


func _run(script: GDScript, function: String) -> void:
	var test: SquadAITest = script.new()
	test.name = "Test"
	root.add_child(test)
	await test.before_each()
	await test.call(function)
	print("@test finished %d" % test.assertions)
