//! Profiles as RON, the way people save and mistype it.

use crate::prelude::*;

const TEXT: &str = "// Bold\n(\n    aggression: 1,\n    sight_range: 25.5,\n)\n";

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = Profile::from_ron_bytes(text.as_bytes()).unwrap_err();
    assert!(error.line == line && error.cause.contains(cause), "{error}");
}

#[test]
fn every_preset_round_trips() {
    for profile in [Preset::Easy, Preset::Normal, Preset::Hard].map(Preset::profile) {
        assert_eq!(
            Profile::from_ron_bytes(profile.to_ron().as_bytes()),
            Ok(profile)
        );
    }
}

#[test]
fn the_defaults_are_within_their_own_ranges() {
    assert_eq!(Profile::default().repair(), []);
}

#[test]
fn any_common_encoding_reads_the_same_and_omitted_fields_keep_their_defaults() {
    let expected = Profile {
        aggression: 1.0,
        sight_range: 25.5,
        ..Profile::default()
    };
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    for bytes in [
        TEXT.as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(Profile::from_ron_bytes(&bytes).as_ref(), Ok(&expected));
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause() {
    assert_refused(
        &TEXT.replace("sight", "site"),
        4,
        "did you mean `sight_range`",
    );
    assert_refused(&TEXT.replace("25.5", "25,5"), 4, "with a point");
    assert_refused(&TEXT.replace(": 1,", ": 7,"), 3, "between 0 and 1");
    assert_refused(&TEXT.replace("25.5", "NaN"), 4, "between 0 and 500");
    assert_refused("", 1, "empty");
    assert_refused(&TEXT[..TEXT.len() - 6], 4, "cut short");
}
