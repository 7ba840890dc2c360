use squad_ai_core::{
    BodySpec, Faction, Pose, Rank, Replay, ReplayError, Settings, Simulation, UnitSpec, VERSION,
    Vec3,
};

use crate::{assert_mentions, refusal, squad_ai, write};

/// Made by release 0.1.0, with every kind of input. It stands for users' recordings.
const RELEASED: &str = include_str!("../../../../tests/engine/released/0.1.0/recording.replay");

/// Three seconds in which a guard sees a thief ten metres in front of him.
fn recording() -> String {
    let mut simulation = Simulation::new(Settings::default());
    let body = simulation.add_body(BodySpec::new("Guard", Faction(0)), Pose::at(Vec3::ZERO));
    let guard = UnitSpec::new("Guard\u{1b}[2J", Rank::Private, Faction(0));
    simulation.add_unit(UnitSpec {
        body: Some(body),
        ..guard
    });
    simulation.add_body(
        BodySpec::new("Thief", Faction(1)),
        Pose::at(Vec3::NEG_Z * 10.0),
    );
    assert!(simulation.start_recording());
    for _ in 0..90 {
        while let Some(query) = simulation.poll_sight() {
            simulation.answer_sight(query.ticket, &[false; 3]);
        }
        simulation.step(1.0 / 30.0);
    }
    simulation.take_recording()
}

fn replay(text: &str) -> std::process::Output {
    let dir = tempfile::tempdir().unwrap();
    write(dir.path().join("bug.ron"), text);
    let mut command = squad_ai();
    command.current_dir(&dir).env("GODOT4_BIN", dir.path());
    command.args(["replay", "bug.ron"]).output().unwrap()
}

#[test]
fn a_replay_prints_the_decisions_without_godot() {
    let output = replay(&recording());
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert_mentions(&printed, "Investigate -> Attack");
    assert_mentions(&printed, "because he sees Thief");
    assert_mentions(&printed, "All 90 steps (3.0 s) were decided as recorded.");
    assert!(!printed.contains('\u{1b}'));
    assert!(!printed.contains("made by"));
}

#[test]
fn a_recording_cut_short_by_a_crash_plays_as_far_as_it_goes() {
    let text = recording();
    let output = replay(&text[..text.len() - 5]);
    assert_mentions(&String::from_utf8(output.stdout).unwrap(), "All 89 steps");
}

#[test]
fn other_inputs_are_caught_deciding_otherwise() {
    let message = refusal(replay(&recording().replace("-10.0", "-6.0")));
    assert_mentions(&message, "bug.ron: line ");
    assert_mentions(&message, "the decisions differ");
    assert_mentions(&message, &format!("made by this version, {VERSION}"));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_with_its_line() {
    assert_mentions(&refusal(replay("()")), "not a recording");
    let damaged = recording().replacen("AddUnit", "AddUnt", 1);
    assert_mentions(&refusal(replay(&damaged)), "bug.ron: line 4: ");
}

/// The recording, as if the version in its first line were another.
fn made_by(version: &str) -> String {
    recording().replacen(
        &format!("made by {VERSION}"),
        &format!("made by {version}"),
        1,
    )
}

#[test]
fn a_recording_from_another_version_is_named_first_and_played_anyway() {
    let output = replay(&made_by("9.8.7"));
    let printed = String::from_utf8(output.stdout).unwrap();
    let notice = format!("This recording was made by Squad AI 9.8.7, and this is {VERSION}.");
    assert!(output.status.success());
    assert!(printed.starts_with(&notice), "{printed}");
    assert_mentions(&printed, "All 90 steps");
}

#[test]
fn a_failure_in_a_recording_from_another_version_names_both() {
    for (from, to, fault) in [
        ("-10.0", "-6.0", "the decisions differ"),
        ("AddUnit", "AddTank", "line 4: "),
    ] {
        let message = refusal(replay(&made_by("9.8.7").replace(from, to)));
        assert_mentions(&message, fault);
        assert_mentions(
            &message,
            &format!("made by Squad AI 9.8.7 and this is {VERSION}"),
        );
    }
}

#[test]
fn a_later_format_is_refused_with_the_version_that_plays_it() {
    let message = refusal(replay(
        &made_by("9.8.7").replacen("format 1", "format 2", 1),
    ));
    assert_mentions(&message, "format 2");
    assert_mentions(&message, "replay it with 9.8.7");
}

#[test]
fn a_first_line_with_no_proper_version_is_refused_and_not_echoed() {
    for version in ["", "\u{1b}[2J", &"9".repeat(1000)] {
        let message = refusal(replay(&made_by(version)));
        assert_mentions(&message, "not a recording");
        assert!(!message.contains('\u{1b}'));
    }
}

#[test]
fn a_released_recording_without_a_version_is_named_as_made_by_the_first() {
    for text in [RELEASED.to_owned(), RELEASED.replace('\n', "\r\n")] {
        let printed = String::from_utf8(replay(&text).stdout).unwrap();
        let notice = format!("This recording was made by Squad AI 0.1.0, and this is {VERSION}.");
        assert!(printed.starts_with(&notice), "{printed}");
    }
}

/// Soldiers may decide otherwise than they did in that release, but no line may be unreadable.
#[test]
fn every_line_of_a_released_recording_still_parses() {
    let mut replay = Replay::new(RELEASED.as_bytes()).unwrap();
    let mut steps = 0;
    loop {
        match replay.step() {
            Ok(None) => break,
            Ok(Some(_)) | Err(ReplayError::Diverged { .. }) => steps += 1,
            Err(error) => panic!("{error}"),
        }
    }
    assert_eq!(steps, RELEASED.matches("\nStep(").count());
}
