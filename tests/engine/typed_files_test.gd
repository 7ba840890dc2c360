extends SquadAITest
## What a user sees of a RON file that he typed or saved in his own way.

var folder := DirAccess.create_temp("squad_ai")


func write(file_name: String, bytes: PackedByteArray) -> String:
	var path := folder.get_current_dir().path_join(file_name)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path


func test_habits_from_other_languages_are_read():
	var text := "# Bold :(\n(max_helpers:\u00a04.0, field_promotion: True)"
	var profile := SquadAIProfile.new()
	assert_eq(profile.load_ron(write("bold.ron", text.to_utf8_buffer())), OK)
	assert_eq([profile.max_helpers, profile.field_promotion], [4, true])

	text = '(steps: [(kind: "Work", anchor: "Tür")])'
	var role := SquadAIRole.new()
	assert_eq(role.load_ron(write("door.ron", text.to_utf16_buffer())), OK)
	assert_eq([role.steps[0].kind, role.steps[0].anchor], [SquadAIStep.KIND_WORK, ^"Tür"])


func test_a_refusal_names_the_file_the_line_and_the_fix_and_changes_nothing():
	expect_error(
		'ansi.ron", line 2: a character here is in another encoding; save the file as UTF-8'
	)
	expect_error('curly.ron", line 2: `anchor` must be text between straight double quotes')
	expect_error('equals.ron", line 1: write `:` in place of `=`')
	var ansi := '(pinned: true,\nsteps: [(anchor: "T?r")])'.to_ascii_buffer()
	ansi[ansi.find(ord("?"))] = 0xFC
	var files := {
		"ansi.ron": ansi,
		"curly.ron": "(pinned: true,\nsteps: [(anchor: “Door”)])".to_utf8_buffer(),
		"equals.ron": "(pinned = true)".to_utf8_buffer(),
	}
	var role := SquadAIRole.new()
	role.tether = 3
	var before := role.to_ron()
	for file_name in files:
		assert_eq(role.load_ron(write(file_name, files[file_name])), ERR_PARSE_ERROR)
	assert_eq(role.to_ron(), before)
