//! Grenades, fire and gas.

use crate::prelude::*;

#[test]
fn he_gets_clear_whatever_he_is_doing_and_then_goes_back_to_it() {
    let jobs: [fn(&mut World, UnitId); 4] = [
        |_, _| {},
        |w, man| w.order(man, Order::Hold),
        |w, man| w.claim(man, ControlLevel::Contact),
        |w, _| _ = w.intruder(at(12, 0)),
    ];
    for job in jobs {
        let mut w = open_field().profile(rifleman());
        let man = w.add(private(at(0, 0)));
        job(&mut w, man);
        w.run(3.0);
        let (state, place) = (w.state(man), w.position(man) + at(-1, 0));
        w.hazard(place, 4.0, 4.0);
        w.until(1.3, |w| w.distance(man, place) > 4.0);
        w.throughout(2.6, |w| w.distance(man, place) > 3.8);
        assert_eq!(callouts(&w, man, Callout::Hazard).len(), 1);
        w.run(5.0);
        assert_eq!(w.state(man), state);
    }
}

#[test]
fn he_leaves_a_small_room_by_its_door() {
    let level = Level::open()
        .wall(at(-3, -3), at(3, -2.6))
        .wall(at(-3, -3), at(-2.6, 3))
        .wall(at(2.6, -3), at(3, 3))
        .wall(at(-1, 2.6), at(3, 3));
    let mut w = World::new(level);
    let man = w.add(private(at(2, 1)));
    w.hazard(at(1, -1), 5.0, 10.0);
    w.until(3.5, |w| w.distance(man, at(1, -1)) > 5.0);
}

#[test]
fn a_patrol_goes_round_a_fire_and_takes_the_straight_way_when_it_is_out() {
    let mut w = open_field();
    let man = w.add(private(at(0, 0)).route(&[at(24, 0), at(0, 0)]));
    w.hazard(at(12, 0.5), 3.0, 20.0);
    w.until(19.0, |w| {
        assert_less(3.0, w.distance(man, at(12, 0.5)));
        w.position(man).x > 23.0
    });
    w.until(30.0, |w| w.distance(man, at(12, 0)) < 0.8);
}

#[test]
fn he_waits_for_gas_in_the_only_corridor_to_clear() {
    let level = Level::open()
        .wall(at(10, -400), at(20, -1.2))
        .wall(at(10, 1.2), at(20, 400));
    let mut w = World::new(level);
    let man = w.add(private(at(0, 0)));
    w.hazard(at(15, 0), 2.0, 15.0);
    w.order(man, Order::GoTo(at(30, 0)));
    w.throughout(14.5, |w| w.position(man).x < 13.0);
    assert_eq!(failures(&w, man), [OrderFailure::Blocked]);
    w.until(7.0, |w| w.position(man).x > 28.0);
}

#[test]
fn a_man_behind_a_wall_moves_only_if_someone_shouts() {
    for has_witness in [false, true] {
        let mut w = World::new(Level::open().wall(at(1, -9), at(1.4, 9)));
        let man = w.add(private(at(0, 0)));
        if has_witness {
            w.add(private(at(4, 0)));
        }
        w.hazard(at(2.5, 0), 4.0, 5.0);
        w.run(2.5);
        assert_eq!(w.distance(man, at(0, 0)) > 1.0, has_witness);
    }
}

#[test]
fn a_fire_that_is_renewed_in_every_frame_gets_one_shout() {
    let mut w = open_field();
    let man = w.add(private(at(0, 0)));
    w.watch(10.0, |w| w.hazard(at(9, 0), 2.0, 1.0));
    assert_eq!(callouts(&w, man, Callout::Hazard).len(), 1);
}
