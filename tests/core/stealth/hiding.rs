//! Lockers, smoke and bushes.

use super::{at_fixture, fixture, has_happened};
use crate::prelude::*;

fn locker(id: u64, position: Vec3, occupant: Option<BodyId>, search_chance: f32) -> Fixture {
    fixture(
        id,
        position,
        FixtureKind::HidingPlace {
            occupant,
            search_chance,
        },
    )
}

#[test]
fn a_man_in_a_locker_is_not_seen_from_a_step_away() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let player = w.intruder(at(0.8, 0));
    w.sim
        .set_fixtures(&[locker(1, at(0.8, 0), Some(player), 1.0)]);
    w.throughout(20.0, |w| w.status(guard).detection == 0.0);
    w.sim.set_fixtures(&[locker(1, at(0.8, 0), None, 1.0)]);
    w.until(2.0, |w| w.state(guard) == Attack);
}

#[test]
fn one_who_is_seen_going_in_is_pulled_out() {
    for profile in [Profile::default(), rifleman(), trooper()] {
        let mut w = open_field().profile(profile);
        let squad = w.squad(leader(at(0, 0)), 2);
        let player = show_intruder(&mut w, squad.leader);
        w.sim
            .set_fixtures(&[locker(1, at(10, 1), Some(player), 0.0)]);
        w.until(25.0, has_happened(1, FixtureEvent::Uncovered(player)));
        assert_eq!(at_fixture(&w, 1, FixtureEvent::UseStarted).len(), 1);
        w.until(1.0, |w| w.count(&squad.men(), Attack) > 0);
        assert!(
            w.sim
                .detection_chain(player)
                .iter()
                .any(|it| it.circumstance == Circumstance::Opening)
        );
    }
}

#[test]
fn searchers_open_some_lockers_once_each_and_not_by_who_is_in_them() {
    let opened = |seed: u64, hides: bool| {
        let mut w = seeded(Level::open(), seed);
        let squad = w.squad(leader(at(0, 0)), 3);
        let player = show_intruder(&mut w, squad.leader);
        w.teleport(player, FAR_AWAY);
        let places = [at(14, 3), at(14, -3), at(7, 4), at(7, -4)];
        let lockers: Vec<_> = (0..)
            .zip(places)
            .map(|(id, it)| locker(id, it, (hides && id == 0).then_some(player), 0.3))
            .collect();
        w.sim.set_fixtures(&lockers);
        w.run(12.0);
        [0, 1, 2, 3].map(|id| at_fixture(&w, id, FixtureEvent::UseStarted).len())
    };
    let runs: Vec<_> = (0..40).map(|seed| opened(seed, false)).collect();
    assert!(runs.iter().flatten().all(|&times| times <= 1));
    assert_near(
        mean(runs.iter().flatten().map(|&times| times as f32)),
        0.3,
        0.1,
    );
    assert!((0..40).all(|seed| opened(seed, true)[0] == runs[seed as usize][0]));
}

#[test]
fn smoke_thins_sight_by_its_depth_and_grass_hides_only_a_crouching_man() {
    let time_to_see = |haze: Option<(Vec3, Vec3, f32)>, height: f32| {
        let mut w = open_field();
        let guard = w.add(private(at(0, 0)));
        let player = w.intruder(at(10, 0));
        w.edit_body(player, |it| it.height = height);
        w.root(guard);
        let hazes = haze.map(|(from, to, top)| {
            let zone = Zone {
                from_world: glam::Affine3A::from_translation(-from.midpoint(to)),
                shape: Shape::Box {
                    half_size: ((to - from) / 2.0).with_y(top),
                },
            };
            Territory {
                id: TerritoryId(1),
                zones: vec![zone],
                forbidden_to: None,
                haze: Some(0.4),
            }
        });
        w.sim.set_territories(hazes.as_slice());
        w.within(20.0, |w| w.state(guard) == Attack)
    };
    let clear = time_to_see(None, 1.8).unwrap();
    assert_less(
        1.4 * clear,
        time_to_see(Some((at(5, -3), at(5.4, 3), 3.0)), 1.8).unwrap(),
    );
    assert_eq!(time_to_see(Some((at(5, -3), at(8, 3), 3.0)), 1.8), None);
    let grass = Some((at(7, -3), at(13, 3), 1.1));
    assert_eq!(
        (time_to_see(grass, 1.8), time_to_see(grass, 1.0)),
        (Some(clear), None)
    );
}
