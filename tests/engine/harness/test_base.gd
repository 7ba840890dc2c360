class_name SquadAITest
extends Node
## The base of every engine test. The node is in the tree when a test starts, and everything in
## the tree is freed afterwards.
##
## A failed assertion does not stop the test. Each returns whether it held.

var assertions: int = 0


## Runs before the test, and may await.
func before_each() -> void:
	pass


## Waits for [param count] physics frames.
func frames(count: int = 1) -> void:
	for frame: int in count:
		await get_tree().physics_frame


## Waits for [param duration] seconds of game time.
func seconds(duration: float) -> void:
	await until(func() -> bool: return false, duration)


## Checks [param condition] on every physics frame for up to [param limit] seconds of game time.
## Returns whether it came true, and asserts nothing.
func until(condition: Callable, limit: float) -> bool:
	var waited: float = 0.0
	while not condition.call():
		if waited > limit - 0.0001:
			return false
		await get_tree().physics_frame
		waited += get_physics_process_delta_time()
	return true


## Asserts that [param condition] comes true within [param limit] seconds. Await it.
func assert_eventually(condition: Callable, limit: float, what: String = "") -> bool:
	var place: String = _caller()
	var held: bool = await until(condition, limit)
	return _check(held, "still false after %s s" % limit, what, place)


## Asserts that [param condition] is true on every frame for [param duration] seconds. Await it.
func assert_throughout(condition: Callable, duration: float, what: String = "") -> bool:
	var place: String = _caller()
	var broke: bool = await until(func() -> bool: return not condition.call(), duration)
	return _check(not broke, "turned false within %s s" % duration, what, place)


func assert_true(value: bool, what: String = "") -> bool:
	return _check(value, "expected true", what)


func assert_false(value: bool, what: String = "") -> bool:
	return _check(not value, "expected false", what)


func assert_eq(actual: Variant, expected: Variant, what: String = "") -> bool:
	return _check(_same(actual, expected), "expected %s, got %s" % [expected, actual], what)


func assert_ne(actual: Variant, unwanted: Variant, what: String = "") -> bool:
	return _check(not _same(actual, unwanted), "expected anything but %s" % [unwanted], what)


func assert_lt(actual: float, limit: float, what: String = "") -> bool:
	return _check(actual < limit, "expected less than %s, got %s" % [limit, actual], what)


func assert_gt(actual: float, limit: float, what: String = "") -> bool:
	return _check(actual > limit, "expected more than %s, got %s" % [limit, actual], what)


## For numbers and vectors.
func assert_near(actual: Variant, expected: Variant, margin: float, what: String = "") -> bool:
	var gap: Variant = actual - expected
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	return _check(
		distance <= margin, "expected %s +- %s, got %s" % [expected, margin, actual], what
	)


## For strings, arrays and dictionaries.
func assert_has(whole: Variant, part: Variant, what: String = "") -> bool:
	return _check(part in whole, "expected %s in %s" % [part, whole], what)


func fail(why: String) -> void:
	_check(false, why, "")


## Declares that exactly [param count] warnings of the whole run contain [param text].
func expect_warning(text: String, count: int = 1) -> void:
	assertions += 1
	print("@test expects-warning %d %s" % [count, text])


## Declares that exactly [param count] errors of the whole run contain [param text].
func expect_error(text: String, count: int = 1) -> void:
	assertions += 1
	print("@test expects-error %d %s" % [count, text])


## Lets any number of warnings or errors pass that begin with [param text], such as
## "WARNING: Squad AI". It is for tests that make mistakes at random.
func tolerate(text: String) -> void:
	print("@test tolerates %s" % text)


## How many times longer than usual to run, from the variable SQUAD_AI_SOAK.
func soak() -> int:
	return maxi(1, OS.get_environment("SQUAD_AI_SOAK").to_int())


func _check(held: bool, problem: String, what: String, place: String = "") -> bool:
	assertions += 1
	if not held:
		var message: String = problem if what.is_empty() else "%s: %s" % [what, problem]
		print("@test failed %s: %s" % [place if place else _caller(), message.replace("\n", "\\n")])
	return held


## Comparing unrelated types with == is a script error.
func _same(a: Variant, b: Variant) -> bool:
	for kin: Array in [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]:
		if typeof(a) in kin and typeof(b) in kin:
			return a == b
	return typeof(a) == typeof(b) and a == b


func _caller() -> String:
	for frame: Dictionary in get_stack():
		if not frame.source.ends_with("/test_base.gd"):
			return "%s:%d" % [frame.source.replace("res://tests", "tests/engine"), frame.line]
	return "an unknown line"
