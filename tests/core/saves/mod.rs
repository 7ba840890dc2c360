//! Saved games, in a world that may have changed since.

use crate::objectives::{keypad_at, objective};
use crate::prelude::*;

/// Written by the first release from [`in_mid_fight`]. Never write it again: it stands for the
/// saves that players have.
const FORMAT_1: &str = include_str!("format_1.ron");
const KEYPAD: Vec3 = Vec3::new(200.0, 0.0, 0.0);

struct Scene {
    base: Base,
    intruder: BodyId,
    keypad: ObjectiveId,
    raider: UnitId,
}

fn at_the_start() -> (World, Scene) {
    let (mut w, base) = base();
    let keypad = w
        .sim
        .add_objective(objective(KEYPAD, keypad_at(KEYPAD, 40.0, 1)));
    w.name_objective(keypad, "Keypad");
    let raider = w.add(
        private(KEYPAD + at(-8, 0))
            .side(INTRUDERS)
            .named("Raider")
            .bound_for(keypad),
    );
    let intruder = w.intruder(BEFORE_POST);
    (
        w,
        Scene {
            base,
            intruder,
            keypad,
            raider,
        },
    )
}

/// The sentry has his man, Bravo is on its way, Charlie has a new leader, and the work is begun.
fn in_mid_fight() -> (World, Scene) {
    let (mut w, scene) = at_the_start();
    w.kill(scene.base.charlie.leader);
    w.run(12.0);
    (w, scene)
}

#[track_caller]
fn assert_the_fight_goes_on(w: &mut World, scene: &Scene) {
    let (base, progress) = (&scene.base, |w: &World| {
        w.sim.objective_status(scene.keypad).unwrap().progress
    });
    assert_eq!(
        (w.state(base.sentry), w.state(base.bravo.leader)),
        (Attack, Engage)
    );
    assert_at(w.position(base.sentry), BEFORE_POST, 2.0);
    assert_eq!(
        w.belief(base.bravo.leader, scene.intruder)
            .unwrap()
            .relays
            .last(),
        Some(&base.hq)
    );
    assert_eq!(w.state(base.charlie.leader), Dead);
    assert_eq!(w.status(base.charlie.privates[0]).rank, Rank::Leader);
    assert_eq!(w.status(scene.raider).slot, Some(0));
    assert_near(progress(w), 0.25, 0.03);

    w.until(30.0, |w| w.state(base.bravo.leader) == Attack);
    w.until(35.0, |w| progress(w) == 1.0);
}

/// The text without any of its `working: Some(...)` fields.
fn without_working_sections(text: &str) -> String {
    let mut text = text.to_owned();
    while let Some(start) = text.find(" working: Some(") {
        let mut depth = 0;
        let length = text[start..].find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ')' && depth == 0
        });
        text.replace_range(start..=start + length.unwrap() + 1, "");
    }
    text
}

#[test]
fn a_save_brings_a_new_world_to_the_same_fight() {
    let (mut w, scene) = at_the_start();
    w.load(&in_mid_fight().0.save()).unwrap();
    assert_the_fight_goes_on(&mut w, &scene);
}

#[test]
fn a_save_in_format_1_still_loads() {
    let (mut w, scene) = at_the_start();
    w.load(FORMAT_1).unwrap();
    assert_the_fight_goes_on(&mut w, &scene);
}

#[test]
fn a_save_is_whole_without_its_working_sections() {
    let (mut w, scene) = at_the_start();
    let bare = without_working_sections(FORMAT_1);
    assert!(bare.len() < FORMAT_1.len());
    w.load(&bare).unwrap();
    assert_the_fight_goes_on(&mut w, &scene);
}

#[test]
fn loading_an_earlier_save_raises_the_dead_and_announces_each_change_once() {
    let (mut w, scene) = at_the_start();
    let (calm, fallen) = (w.save(), scene.base.charlie.leader);
    w.kill(fallen);
    w.run(12.0);
    w.teleport(scene.intruder, FAR_AWAY);
    w.log.clear();
    w.load(&calm).unwrap();
    w.run(20.0);
    assert_eq!(w.log.states(fallen), [Patrol]);
    assert_eq!(w.log.states(scene.base.sentry), [Patrol]);
    assert_eq!(w.status(fallen).rank, Rank::Leader);
    assert_eq!(
        w.status(scene.base.charlie.privates[0]).acting_superior,
        Some(fallen)
    );
    assert_at(w.position(scene.base.sentry), POST, 0.01);
}

#[test]
fn soldiers_added_or_removed_since_are_tolerated_and_reported() {
    let save = in_mid_fight().0.save();
    let (mut w, scene) = at_the_start();
    let (gone, bravo) = (scene.base.alpha.privates[1], scene.base.bravo.leader);
    let name = w.spec(gone).name.clone();
    w.remove(gone);
    let newcomer = w.add(private(at(3, 60)).named("Newcomer").under(bravo));

    let loaded = w.load(&save).unwrap();
    assert_eq!(
        (loaded.missing, loaded.added),
        (vec![name], vec!["Newcomer".into()])
    );
    assert_eq!(w.status(newcomer).acting_superior, Some(bravo));
    assert_the_fight_goes_on(&mut w, &scene);
    assert!(stirred(&w, newcomer));
    assert!(w.log.radio().all(|message| message.kind != MemberMissing));
}

#[test]
fn the_engine_is_never_asked_anything_for_a_soldier_removed_since() {
    let mut w = open_field();
    let walker = w.add(private(at(0, 0)).route(&[at(50, 0)]));
    w.until(1.0, |w| w.sim.census().queries > 0);
    let save = w.save();
    w.remove(walker);
    w.load(&save).unwrap();
    assert_eq!(
        (w.sim.poll_path(), w.sim.census()),
        (None, Census::default())
    );
}

#[test]
fn a_target_removed_since_is_given_up() {
    let save = in_mid_fight().0.save();
    let (mut w, scene) = at_the_start();
    w.remove_body(scene.intruder);
    assert_eq!(w.load(&save).unwrap().missing, ["Intruder"]);
    w.until(2.0 * CALM_DOWN, everyone_patrols);
}

#[test]
fn a_save_that_cannot_be_read_says_why_and_changes_nothing() {
    let (mut w, _) = in_mid_fight();
    let save = w.save();
    for (text, cause) in [
        (
            save.replace("squad_ai_save: 1", "squad_ai_save: 2"),
            "update Squad AI",
        ),
        (save[..save.len() / 2].to_owned(), "cut short"),
        (rifleman().to_ron(), "not a Squad AI save"),
        (String::new(), "not a Squad AI save"),
        (format!("(squad_ai_save: 1, x: {}", "[".repeat(100_000)), ""),
    ] {
        let error = w.load(&text).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert!(w.save() == save);
    }
}

#[test]
fn a_save_survives_a_windows_editor() {
    let (mut w, scene) = at_the_start();
    w.load(&format!(
        "\u{feff}// Slot 1\r\n{}",
        FORMAT_1.replace('\n', "\r\n")
    ))
    .unwrap();
    assert_the_fight_goes_on(&mut w, &scene);
}
