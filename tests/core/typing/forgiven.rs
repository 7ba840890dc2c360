//! What can mean only one thing is read.

use super::*;

#[test]
fn a_profile_is_read_through_habits_from_other_languages_and_pasted_characters() {
    for (from, to) in [
        ("(", "# Bold :( \"\n("),
        ("(", "#!not an attribute\n("),
        ("25.5,", "25.5, # metres, or 1,5"),
        ("3,", "3,#few"),
        (")\n", ")\n# end"),
        ("true", "True"),
        ("true", "TRUE"),
        ("false", "False"),
        ("3", "3.0"),
        ("3", "3."),
        ("3", "3.000"),
        (": ", ":\u{a0}"),
        (": ", "\u{202f}:\u{3000}"),
        ("sight", "\u{feff}\u{200b}si\u{ad}ght"),
        ("25.5", "2\u{200b}5.5\u{200e}"),
        ("true", "Tr\u{2060}ue"),
        (")\n", ")\n\u{1a}"),
        (")\n", ")\n\0"),
    ] {
        let text = with(PROFILE, from, to);
        assert_eq!(
            Profile::from_ron_bytes(text.as_bytes()),
            Ok(profile()),
            "{text}"
        );
    }
}

#[test]
fn a_kind_is_read_in_quotes_and_in_any_case() {
    for kind in ["\"Work\"", "\"work\"", "WORK", "/* : */ \"Work\""] {
        let text = with(ROLE, "Work", kind);
        assert_eq!(
            Role::from_ron_bytes(text.as_bytes()),
            Ok(role("Door")),
            "{text}"
        );
    }
    for kind in ["\"Go To\"", "\"go_to\""] {
        let role = Role::from_ron_bytes(with(ROLE, "Work", kind).as_bytes());
        assert_eq!(role.unwrap().steps[0].kind, StepKind::GoTo);
    }
}

#[test]
fn the_rest_of_ron_is_read() {
    for (from, to) in [
        ("(", "#![enable(implicit_some)]\n("),
        ("(", "# ! [enable(implicit_some)] Role("),
        ("(kind", "Step(r#kind"),
        ("Work", "r#Work"),
        ("\"Door\"", "r\"Door\""),
        ("\"Door\"", "r##\"Door\"##"),
        ("\"Door\"", "\"\\u{44}oor\""),
        ("12", "1.2e1"),
        ("12", "1_2.0"),
        ("12", "+12.0"),
        ("12", "12.0f32"),
        ("4,", "4 /* a /* # */ \" */"),
    ] {
        let text = with(ROLE, from, to);
        assert_eq!(
            Role::from_ron_bytes(text.as_bytes()),
            Ok(role("Door")),
            "{text}"
        );
    }
}

#[test]
fn text_in_quotes_stays_as_typed() {
    for anchor in [
        "Door #2",
        "True",
        "2.0",
        "a\u{a0}b\u{200b}c\u{2212}\td",
        "“Big” 'door'; {a = 1,5} :(",
        "a // b /* c",
        "kind: \"Work\" \\",
    ] {
        let escaped = anchor.replace('\\', "\\\\").replace('"', "\\\"");
        for typed in [format!("\"{escaped}\""), format!("r#\"{anchor}\"#")] {
            let text = format!("# tidied\n{}", with(ROLE, "\"Door\"", &typed));
            assert_eq!(
                Role::from_ron_bytes(text.as_bytes()),
                Ok(role(anchor)),
                "{text}"
            );
        }
    }
}
