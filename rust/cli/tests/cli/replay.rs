use squad_ai_core::{BodySpec, Faction, Pose, Rank, Settings, Simulation, UnitSpec, Vec3};

use crate::{assert_mentions, refusal, squad_ai, write};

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
}

#[test]
fn a_damaged_or_foreign_file_is_refused_with_its_line() {
    assert_mentions(&refusal(replay("()")), "not a recording");
    let damaged = recording().replacen("AddUnit", "AddUnt", 1);
    assert_mentions(&refusal(replay(&damaged)), "bug.ron: line 4: ");
}
