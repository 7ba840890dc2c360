//! Running to a panel.

use super::{at_fixture, fixture, has_happened};
use crate::prelude::*;

fn panel(id: u64, position: Vec3, works: bool) -> Fixture {
    fixture(
        id,
        position,
        FixtureKind::Alarm {
            works,
            siren_radius: 30.0,
        },
    )
}

/// The sentry has no radio, and has just seen someone.
fn runner(panels: &[Fixture]) -> (World, Base) {
    let (mut w, base) = base();
    w.edit(base.sentry, |spec| spec.radio_enabled = false);
    w.tune(base.alpha.leader, |it| it.roll_call_interval = 0.0);
    w.sim.set_fixtures(panels);
    w.intruder(BEFORE_POST);
    w.until(3.0, |w| {
        !callouts(w, base.sentry, Callout::Alarm).is_empty()
    });
    (w, base)
}

#[test]
fn a_man_with_no_radio_runs_to_the_nearest_panel_which_tells_the_commander() {
    let (mut w, base) = runner(&[
        panel(1, POST + at(-25, 0), true),
        panel(2, POST + at(-12, -5), true),
    ]);
    assert_eq!(w.state(base.sentry), Engage);
    w.until(7.0, has_happened(2, FixtureEvent::Sounded));
    assert!(!stirred(&w, base.alpha.leader));
    w.until(3.0, |w| w.state(base.alpha.leader) == Engage);
    w.until(10.0, |w| w.state(base.sentry) == Attack);
}

#[test]
fn a_dog_leaves_the_panel_alone_and_attacks() {
    let (mut w, base) = base();
    w.edit(base.sentry, |spec| spec.radio_enabled = false);
    w.tune(base.sentry, |it| it.has_hands = false);
    w.sim.set_fixtures(&[panel(1, POST + at(-12, -5), true)]);
    w.intruder(BEFORE_POST);
    w.until(6.0, |w| w.state(base.sentry) == Attack);
    assert!(callouts(&w, base.sentry, Callout::Alarm).is_empty());
}

#[test]
fn the_siren_brings_those_who_hear_it_with_no_radios_at_all() {
    let (mut w, base) = runner(&[panel(1, POST + at(-5, 10), true)]);
    for unit in w.units() {
        w.edit(unit, |spec| spec.radio_enabled = false);
    }
    w.until(10.0, |w| w.all(&base.alpha.men(), Engage));
    assert!(!stirred(&w, base.bravo.leader));
}

#[test]
fn a_runner_who_is_stopped_at_the_panel_tells_nobody() {
    let (mut w, base) = runner(&[panel(1, POST + at(-12, -5), true)]);
    w.until(7.0, has_happened(1, FixtureEvent::UseStarted));
    w.kill(base.sentry);
    w.throughout(20.0, everyone_patrols);
    assert_eq!(
        at_fixture(&w, 1, FixtureEvent::UseEnded { completed: false }).len(),
        1
    );
}

#[test]
fn a_sabotaged_panel_sends_him_to_the_next_and_then_back_to_the_fight() {
    for second_works in [true, false] {
        let (mut w, base) = runner(&[
            panel(1, POST + at(-8, 0), false),
            panel(2, POST + at(-20, -8), second_works),
        ]);
        w.until(7.0, has_happened(1, FixtureEvent::FoundSabotaged));
        w.until(
            8.0,
            has_happened(
                2,
                if second_works {
                    FixtureEvent::Sounded
                } else {
                    FixtureEvent::FoundSabotaged
                },
            ),
        );
        w.until(15.0, |w| w.state(base.sentry) == Attack);
        assert_eq!(stirred(&w, base.alpha.leader), second_works);
    }
}

#[test]
fn a_man_with_a_radio_runs_only_on_finding_a_body_and_only_one_man_runs() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 3);
    w.sim
        .set_fixtures(&[panel(1, at(-10, 0), true), panel(2, at(-10, 8), true)]);
    let player = show_intruder(&mut w, squad.leader);
    w.kill(player);
    w.until(CALM_DOWN, everyone_patrols);
    w.run(20.0);
    assert!(
        squad
            .men()
            .iter()
            .all(|&man| callouts(&w, man, Callout::Alarm).is_empty())
    );

    let victim = w.add(private(FAR_AWAY));
    w.kill(victim);
    w.run(2.0);
    w.teleport(victim, at(8, 0));
    w.run(30.0);
    assert_eq!(
        [1, 2].map(|id| at_fixture(&w, id, FixtureEvent::Sounded).len()),
        [1, 0]
    );
}

#[test]
fn a_panel_that_no_ground_reaches_is_reported_and_given_up() {
    let (mut w, base) = base_in(World::new(
        Level::open().wall(POST + at(-16, -4), POST + at(-8, 4)),
    ));
    w.edit(base.sentry, |spec| spec.radio_enabled = false);
    w.sim.set_fixtures(&[panel(1, POST + at(-12, 0), true)]);
    w.intruder(BEFORE_POST);
    w.until(10.0, has_happened(1, FixtureEvent::OutOfReach));
    w.until(10.0, |w| w.state(base.sentry) == Attack);
}

#[test]
fn the_alarm_of_a_man_with_no_superior_reaches_the_top_officers_of_his_side_alone() {
    let mut w = open_field();
    let visitor = w.add(private(at(0, 0)));
    w.edit(visitor, |spec| spec.radio_enabled = false);
    let ours = w.add(leader(at(-90, 0)));
    let theirs = w.add(leader(at(-90, 90)).side(Faction(7)));
    w.sim.set_fixtures(&[panel(1, at(-8, 0), true)]);
    let thief = w.intruder(at(10, 0));
    w.until(10.0, |w| w.belief(ours, thief).is_some());
    w.throughout(2.0, |w| w.belief(theirs, thief).is_none());
}
