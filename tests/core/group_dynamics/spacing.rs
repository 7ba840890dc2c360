use crate::prelude::*;

/// Two bodies of the kit touch at this distance.
const SHOULDER_TO_SHOULDER: f32 = 0.6;

fn wall_with_door(width: f32) -> Level {
    Level::floor(at(-20, -12), at(20, 12))
        .wall(at(-0.25, -12), at(0.25, -width / 2.0))
        .wall(at(-0.25, width / 2.0), at(0.25, 12))
}

/// Runs until `done`, failing if anyone overlaps on the way.
#[track_caller]
fn without_overlap(w: &mut World, limit: f32, done: impl Fn(&World) -> bool) {
    let everyone = w.units();
    w.until(limit, |w| {
        assert_less(SHOULDER_TO_SHOULDER, w.tightest_gap(&everyone));
        done(w)
    });
}

#[test]
fn two_men_exactly_head_on_pass_each_other() {
    let mut w = open_field();
    let (a, b) = (
        w.add(private(at(-10, 0))),
        w.add(private(at(10, 0)).facing(WEST)),
    );
    w.order(a, Order::GoTo(at(15, 0)));
    w.order(b, Order::GoTo(at(-15, 0)));
    without_overlap(&mut w, 8.0, |w| {
        w.position(a).x > 14.0 && w.position(b).x < -14.0
    });
}

#[test]
fn men_sent_to_one_spot_do_not_stack_and_come_to_rest() {
    let mut w = open_field();
    let men: Vec<UnitId> = (0..8).map(|z| w.add(private(at(0, 2 * z)))).collect();
    for &man in &men {
        w.order(man, Order::GoTo(at(20, 0)));
    }
    without_overlap(&mut w, 25.0, |w| w.now() > 20.0);
    w.throughout(10.0, |w| men.iter().all(|&man| !w.is_moving(man)));
    assert!(men.iter().all(|&man| w.distance(man, at(20, 0)) < 4.0));
}

#[test]
fn men_placed_on_top_of_each_other_step_apart() {
    let mut w = open_field();
    let men: Vec<UnitId> = (0..4).map(|_| w.add(private(at(0, 0)))).collect();
    w.until(3.0, |w| w.tightest_gap(&men) > SHOULDER_TO_SHOULDER);
}

#[test]
fn attackers_surround_a_target_without_stacking() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 3);
    let intruder = w.intruder(at(12, 0));
    let has_struck = |w: &World, man| !w.log.attacks(man, intruder).is_empty();
    without_overlap(&mut w, 12.0, |w| {
        squad.men().into_iter().all(|man| has_struck(w, man))
    });
}

#[test]
fn two_squads_pass_head_on_through_one_door_with_a_sentry_in_it() {
    for (seed, width) in (0..12).zip([1.6, 2.0, 2.5].repeat(4)) {
        let mut w = seeded(wall_with_door(width), seed);
        let sentry = w.add(private(at(0, 0)).posted());
        let aside = (seed / 3) as f32 * 0.7;
        let eastbound = w.squad(leader(at(-8, aside)), 3);
        let westbound = w.squad(leader(at(8, 0)).facing(WEST), 3);
        w.order(eastbound.leader, Order::GoTo(at(12, 0)));
        w.order(westbound.leader, Order::GoTo(at(-12, 0)));
        without_overlap(&mut w, 20.0, |w| {
            eastbound.men().iter().all(|&man| w.position(man).x > 3.0)
                && westbound.men().iter().all(|&man| w.position(man).x < -3.0)
        });
        w.until(20.0, |w| w.distance(sentry, at(0, 0)) < 0.6);
    }
}

#[test]
fn two_patrols_keep_passing_through_one_door() {
    let mut w = World::new(wall_with_door(1.8));
    let (west, east) = (at(-12, 0), at(12, 0));
    let first = w.squad(leader(west).route(&[east, west]), 3);
    let second = w.squad(leader(east).facing(WEST).route(&[west, east]), 3);
    for side in [1.0, -1.0].repeat(3) {
        without_overlap(&mut w, 40.0, |w| {
            first.men().iter().all(|&m| w.position(m).x * side > 2.0)
        });
    }
    w.until(40.0, |w| w.distance(second.leader, west) < 2.0);
}

#[test]
fn a_goal_under_something_that_the_mesh_does_not_show_is_reached_beside_it() {
    let mut w = open_field();
    w.level = Level::open().low_cover(at(9.6, -0.4), at(10.4, 0.4));
    let guard = w.add(private(at(0, 0)));
    w.order(guard, Order::GoTo(at(10, 0)));
    w.until(5.0, |w| w.status(guard).destination.is_some());
    w.until(5.0, |w| w.status(guard).destination.is_none());
    w.throughout(10.0, |w| {
        w.distance(guard, at(10, 0)) < 1.0 && w.status(guard).destination.is_none()
    });
}
