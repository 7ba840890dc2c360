use crate::{assert_mentions, refusal, squad_ai, write};

/// Godot is made unusable, so a message about anything else shows that it was checked first.
fn refusal_of(profile: &str, arguments: &[&str]) -> String {
    let dir = tempfile::tempdir().unwrap();
    write(dir.path().join("mine.ron"), profile);
    let mut command = squad_ai();
    command.current_dir(&dir).env("GODOT4_BIN", dir.path());
    refusal(command.arg("battle").args(arguments).output().unwrap())
}

#[test]
fn a_misspelt_field_is_refused_with_its_file_and_line() {
    let message = refusal_of("(\n  agression: 0.9,\n)", &["--blue", "mine.ron"]);
    assert_mentions(&message, "--blue");
    assert_mentions(&message, "mine.ron:2: ");
    assert_mentions(&message, "did you mean `aggression`");
}

#[test]
fn an_unknown_preset_is_refused_with_the_choices() {
    let message = refusal_of("()", &["--red", "brutal"]);
    assert_mentions(&message, "easy, normal or hard");
}

#[test]
fn no_battles_and_empty_armies_are_refused() {
    assert_mentions(&refusal_of("()", &["--seeds", "0"]), "--seeds");
    assert_mentions(&refusal_of("()", &["--size", "0"]), "--size");
}

#[test]
fn good_profiles_get_as_far_as_the_engine() {
    let message = refusal_of("(aggression: 1)", &["--red", "mine.ron", "--blue", "Hard"]);
    assert_mentions(&message, "GODOT4_BIN");
}
