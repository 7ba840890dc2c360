//! Things amiss, and men who are out cold.

use super::{at_fixture, fixture, has_happened};
use crate::prelude::*;

fn evidence(id: u64, position: Vec3, needs_fixing: bool) -> Fixture {
    fixture(
        id,
        position,
        FixtureKind::Evidence {
            weight: 0.4,
            needs_fixing,
        },
    )
}

#[test]
fn evidence_is_noticed_by_sight_and_once() {
    let mut w = World::new(Level::open().wall(at(3, 2), at(3.4, 9)));
    let squad = w.squad(leader(at(0, 0)), 2);
    w.sim.set_fixtures(&[
        evidence(1, at(5, 6), false),
        evidence(2, at(-8, 0), false),
        evidence(3, at(15, 0), false),
    ]);
    w.throughout(10.0, everyone_patrols);
    w.sim.set_fixtures(&[evidence(4, at(7, 0), false)]);
    w.until(2.0, |w| w.count(&squad.men(), Investigate) == 1);
    w.until(CALM_DOWN, everyone_patrols);
    w.throughout(30.0, everyone_patrols);
    assert_eq!(at_fixture(&w, 4, FixtureEvent::Noticed).len(), 1);

    w.sim.set_fixtures(&[]);
    w.sim.set_fixtures(&[evidence(4, at(7, 0), false)]);
    w.until(2.0, |w| w.count(&squad.men(), Investigate) == 3);
}

#[test]
fn the_man_who_notices_it_puts_it_right() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    w.sim
        .set_fixtures(&[evidence(1, at(7, 0) + Vec3::Y * 2.2, true)]);
    w.until(10.0, has_happened(1, FixtureEvent::UseStarted));
    assert_at(w.position(guard), at(7, 0), 1.8);
    assert!(
        w.sim
            .explain(guard)
            .contains("putting something right because he saw something amiss")
    );
    assert_near(w.until(3.0, has_happened(1, FixtureEvent::Fixed)), 1.5, 0.3);
    w.until(CALM_DOWN, everyone_patrols);
}

#[test]
fn a_guard_wakes_a_man_who_is_out_cold_but_cannot_tell_him_from_a_corpse() {
    let tend = |profile: Profile, is_dead: bool| {
        let mut w = open_field().profile(profile);
        let victim = w.add(private(at(8, 0)));
        w.sim.apply(if is_dead {
            Command::UnitDied { unit: victim }
        } else {
            Command::KnockOut { unit: victim }
        });
        w.run(2.0);
        let guard = w.add(private(at(0, 0)));
        let knelt = w.within(20.0, |w| {
            w.sim.explain(guard).contains("tending a fallen man")
        });
        w.run(4.0);
        (
            knelt,
            w.living(&[victim]).len(),
            w.log
                .times(guard, |it| *it == UnitEvent::Woke(victim))
                .len(),
        )
    };
    let (cold, dead) = (tend(trooper(), false), tend(trooper(), true));
    assert!(cold.0.is_some());
    assert_eq!((cold, dead), ((cold.0, 1, 1), (cold.0, 0, 0)));
    assert_eq!(tend(rifleman(), false), (None, 0, 0));
}
