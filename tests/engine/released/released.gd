extends SquadAIStory
## The base of the tests that load what each release wrote.

const Fixture := preload("fixture.gd")


## The fixtures bring their own levels.
func before_each() -> void:
	assert_false(Fixture.folders().is_empty(), "there are fixtures")


## Later releases may add to [param actual], but must keep all that was noted.
func assert_as_noted(actual: Dictionary, fixture: String) -> void:
	var notes := Fixture.read_notes(fixture)
	assert_false(notes.is_empty(), fixture)
	for key in notes:
		var what := "%s, %s" % [fixture, key]
		var noted: Variant = notes[key]
		if not assert_true(actual.has(key), what):
			continue
		# The notes hold a 32-bit number in its shortest form, which reads back a little off.
		if noted is float:
			assert_near(actual[key], noted, absf(noted) * 1e-6, what)
		elif noted is Vector2 or noted is Vector3:
			assert_near(actual[key], noted, noted.length() * 1e-6, what)
		else:
			assert_eq(actual[key], noted, what)
