extends SquadAITest
## Tests that must fail. The harness checks that each is reported with the fault named above it.


# fault: faults.gd:7: sums: expected 3, got 2
func test_a_false_assertion():
	assert_eq(1 + 1, 3, "sums")


# fault: still false after 0.5 s
func test_a_condition_that_never_comes_true():
	await assert_eventually(func(): return false, 0.5)


# fault: turned false
func test_a_condition_that_does_not_last():
	var start = Engine.get_physics_frames()
	await assert_throughout(func(): return Engine.get_physics_frames() != start + 10, 1.0)


# fault: made no assertion
func test_no_assertion():
	await seconds(0.1)


# fault: unexpected SCRIPT ERROR
func test_a_script_error():
	assert_true(true)
	await frames()
	var nothing = null
	nothing.explode()


# fault: unexpected ERROR
func test_an_engine_error():
	assert_eq(get_node("Nobody"), null)


# fault: unexpected WARNING: surprise
func test_an_undeclared_warning():
	assert_true(true)
	push_warning("surprise")


# fault: 1 times, saw it 2
func test_a_declared_warning_that_repeats():
	expect_warning("once")
	push_warning("once")
	push_warning("once")


# fault: 1 times, saw it 0
func test_a_declared_error_that_never_comes():
	expect_error("promised")


# fault: unexpected ERROR: careless
func test_an_error_when_only_warnings_are_tolerated():
	assert_true(true)
	tolerate("WARNING: careless")
	push_error("careless")


# fault: leaked
func test_a_leak():
	assert_ne(Node.new(), null)


# fault: Godot ended with
func test_a_crash():
	assert_true(true)
	OS.crash("on purpose")


# fault: did not run to its end
func test_quitting_early():
	assert_true(true)
	get_tree().quit()
	await seconds(1.0)


# fault: timed out after 2 s
# timeout: 2
func test_a_hang():
	assert_true(true)
	OS.delay_msec(60_000)
