//! Breaks, and sentries who look about.

use super::{at_fixture, fixture, has_happened};
use crate::prelude::*;

fn bench(id: u64, position: Vec3, partner: Option<u64>) -> Fixture {
    fixture(
        id,
        position,
        FixtureKind::Pastime {
            cooldown: 10.0,
            partner: partner.map(FixtureId),
        },
    )
}

const FINISHED: FixtureEvent = FixtureEvent::UseEnded { completed: true };

#[test]
fn calm_men_take_turns_at_a_pastime_and_go_back_but_a_sentry_stays() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 2);
    let sentry = w.add(private(at(4, 4)).under(squad.leader).posted());
    w.sim.set_fixtures(&[bench(1, at(6, 0), None)]);
    w.until(70.0, has_happened(1, FixtureEvent::UseStarted));
    w.run(2.0);
    let (_, first) = at_fixture(&w, 1, FixtureEvent::UseStarted)[0];
    assert_at(w.position(first), at(6, 0), 0.6);
    assert_less(0.99, w.facing(first).dot(NORTH));
    assert!(
        w.sim
            .explain(first)
            .contains("taking a break because all is quiet. The place is Fixture1.")
    );
    w.throughout(200.0, everyone_patrols);

    let (starts, ends) = (
        at_fixture(&w, 1, FixtureEvent::UseStarted),
        at_fixture(&w, 1, FINISHED),
    );
    assert!(
        ends.iter()
            .zip(&starts[1..])
            .all(|(end, next)| next.0 >= end.0 + 10.0)
    );
    assert!(
        squad
            .men()
            .iter()
            .all(|man| starts.iter().any(|it| it.1 == *man))
    );
    assert!(starts.iter().all(|it| it.1 != sentry));
    w.sim.set_fixtures(&[]);
    w.until(15.0, |w| w.distance(squad.leader, Vec3::ZERO) < 1.0);
}

#[test]
fn one_man_draws_a_mate_to_talk_and_they_leave_together() {
    let mut w = open_field();
    w.squad(leader(at(0, 0)), 1);
    w.sim
        .set_fixtures(&[bench(1, at(6, 0), Some(2)), bench(2, at(7.5, 0), Some(1))]);
    w.until(80.0, |w| {
        has_happened(1, FINISHED)(w) && has_happened(2, FINISHED)(w)
    });
    assert_near(
        at_fixture(&w, 1, FINISHED)[0].0,
        at_fixture(&w, 2, FINISHED)[0].0,
        0.5,
    );
}

#[test]
fn a_noise_ends_a_break() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    w.sim.set_fixtures(&[bench(1, at(6, 0), None)]);
    w.until(70.0, has_happened(1, FixtureEvent::UseStarted));
    w.noise(at(12, 0), 15.0);
    w.until(0.5, |w| {
        w.state(guard) == Investigate
            && has_happened(1, FixtureEvent::UseEnded { completed: false })(w)
    });
}

#[test]
fn a_sentry_looks_about_and_not_at_a_wall() {
    let looks = |level: Level, profile: Profile| {
        let mut w = World::new(level).profile(profile);
        let (guard, mut looks) = (w.add(private(at(0, 0))), Vec::new());
        w.run(2.0);
        w.watch(120.0, |w| looks.push(w.facing(guard)));
        looks
    };
    assert!(
        looks(Level::open(), rifleman())
            .iter()
            .all(|it| it.dot(EAST) > 0.999)
    );
    let open = looks(Level::open(), trooper());
    assert!(
        open.iter().all(|it| it.dot(EAST) > 0.49)
            && open.iter().any(|it| it.z > 0.5)
            && open.iter().any(|it| it.z < -0.5)
    );
    let walled = looks(Level::open().wall(at(1, -9), at(2, 9)), trooper());
    assert_less(
        mean(walled.iter().map(|it| f32::from(it.dot(EAST) > 0.4))),
        0.1,
    );
}
