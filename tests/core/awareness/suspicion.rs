//! The three steps that a game shows over a man's head.

use crate::prelude::*;

#[test]
fn suspicion_rises_with_a_glimpse_and_a_sighting_and_falls_with_the_search() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.teleport(intruder, FAR_AWAY);
    w.until(CALM_DOWN, everyone_patrols);
    let steps = w.log.of(guard).filter_map(|(_, event)| match event {
        UnitEvent::SuspicionChanged(step) => Some(*step),
        _ => None,
    });
    let (calm, suspicious) = (Suspicion::None, Suspicion::Suspicious);
    assert_eq!(
        steps.collect::<Vec<_>>(),
        [suspicious, Suspicion::Alerted, suspicious, calm]
    );
}

#[test]
fn a_man_who_will_not_leave_his_objective_shows_it_all_the_same() {
    let mut w = open_field();
    let gate = place(&mut w, at(80, 0));
    let raider = w.add(private(at(0, 0)).bound_for(gate));
    w.throughout(1.0, |w| w.status(raider).suspicion == Suspicion::None);
    w.intruder(at(22, 3));
    for step in [Suspicion::Suspicious, Suspicion::Alerted] {
        w.until(3.0, |w| w.status(raider).suspicion == step);
        assert_eq!(w.state(raider), State::Objective);
    }
}
