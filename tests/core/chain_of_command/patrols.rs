use crate::prelude::*;

/// The stops that a soldier comes to, by their place in `stops`.
fn visits(w: &mut World, unit: UnitId, stops: &[Vec3], seconds: f32) -> Vec<usize> {
    let mut visits = Vec::new();
    w.watch(seconds, |w| {
        visits.extend(stops.iter().position(|&stop| w.distance(unit, stop) < 1.0));
        visits.dedup();
    });
    visits
}

#[test]
fn a_leader_walks_his_route_in_a_loop() {
    let mut w = open_field();
    let stops = [at(0, 0), at(10, 0), at(10, 10)];
    let squad = w.squad(leader(at(0, 0)).route(&stops), 2);
    assert_eq!(
        visits(&mut w, squad.leader, &stops, 45.0)[..6],
        [0, 1, 2, 0, 1, 2]
    );
}

#[test]
fn a_route_can_be_walked_back_and_forth() {
    let mut w = open_field();
    let stops = [at(0, 0), at(10, 0), at(10, 10)];
    let recruit = leader(at(0, 0)).route(&stops);
    let squad = w.squad(recruit.with(|spec| spec.route.back_and_forth = true), 2);
    assert_eq!(
        visits(&mut w, squad.leader, &stops, 45.0)[..6],
        [0, 1, 2, 1, 0, 1]
    );
}

#[test]
fn he_waits_at_a_waypoint_and_faces_as_it_says() {
    let mut w = open_field();
    let guard = w.add(
        private(at(0, 0))
            .route(&[at(10, 0), at(0, 0)])
            .with(|spec| {
                spec.route.waypoints[0].wait = 4.0;
                spec.route.waypoints[0].facing = Some(NORTH);
            }),
    );
    w.until(10.0, |w| {
        w.distance(guard, at(10, 0)) < 1.0 && !w.is_moving(guard)
    });
    w.run(1.0);
    assert_less(0.9, w.facing(guard).dot(NORTH));
    assert_near(1.0 + w.until(5.0, |w| w.is_moving(guard)), 4.0, 0.5);
}

#[test]
fn a_commander_walks_his_own_route_and_his_squads_stay_behind() {
    let mut w = open_field();
    let hq = w.add(commander(at(0, 10)).route(&[at(0, 10), at(30, 10)]));
    let squad = w.squad(leader(at(0, 0)).under(hq), 2);
    w.until(25.0, |w| w.distance(hq, at(30, 10)) < 1.0);
    assert_at(w.position(squad.leader), at(0, 0), 0.1);
}

#[test]
fn with_no_route_a_squad_stands_quite_still() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 4);
    w.run(5.0);
    w.throughout(30.0, |w| squad.men().iter().all(|&man| !w.is_moving(man)));
    assert_at(w.position(squad.leader), at(0, 0), 0.1);
}

#[test]
fn privates_keep_a_loose_formation_round_their_leader() {
    let mut w = open_field();
    let route = [at(30, 0), at(30, 30), at(0, 0)];
    let squad = w.squad(leader(at(0, 0)).route(&route), 4);
    w.run(5.0);
    w.watch(70.0, |w| {
        for &man in &squad.privates {
            assert_at(w.position(man), w.position(squad.leader), 7.0);
        }
        assert_less(0.6, w.tightest_gap(&squad.men()));
    });
    assert!(squad.men().iter().all(|&man| !stirred(&w, man)));
}

#[test]
fn the_formation_narrows_to_fit_a_corridor() {
    let level = Level::open()
        .wall(at(10, -12), at(30, -0.9))
        .wall(at(10, 0.9), at(30, 12));
    let mut w = World::new(level);
    let squad = w.squad(leader(at(0, 0)).route(&[at(60, 0), at(0, 0)]), 4);
    w.watch(27.0, |w| {
        for &man in &squad.privates {
            assert_at(w.position(man), w.position(squad.leader), 10.0);
        }
    });
    assert!(squad.men().iter().all(|&man| w.position(man).x > 30.0));
}

#[test]
fn a_lone_private_patrols_chases_and_returns() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)).route(&[at(20, 0), at(0, 0)]));
    w.run(1.0);
    let intruder = show_intruder(&mut w, guard);
    w.until(5.0, |w| !w.log.attacks(guard, intruder).is_empty());
    w.teleport(intruder, FAR_AWAY);
    w.until(CALM_DOWN, |w| w.state(guard) == Patrol);
    w.until(60.0, |w| w.distance(guard, at(0, 0)) < 1.0);
    assert_eq!(w.log.radio().count(), 0, "he has nobody to tell");
}

#[test]
fn a_patrol_waits_for_a_late_navigation_mesh() {
    let mut w = open_field();
    w.navigation_ready = false;
    let guard = w.add(private(at(0, 0)).route(&[at(20, 0), at(0, 0)]));
    w.throughout(30.0, |w| !w.is_moving(guard));
    w.navigation_ready = true;
    w.until(15.0, |w| w.distance(guard, at(20, 0)) < 1.0);
}

#[test]
fn a_patrol_finds_its_way_round_a_new_wall() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)).route(&[at(30, 0), at(0, 0)]));
    w.run(2.0);
    w.rebuild(Level::open().wall(at(15, -6), at(16, 6)));
    w.until(30.0, |w| w.distance(guard, at(30, 0)) < 1.0);
}

#[test]
fn a_waypoint_that_cannot_be_reached_does_not_end_the_patrol() {
    let mut w = World::new(Level::open().cell(at(20, 0), 3.0));
    let guard = w.add(private(at(0, 0)).route(&[at(20, 0), at(0, 15)]));
    w.until(40.0, |w| w.distance(guard, at(0, 15)) < 1.0);
}

#[test]
fn each_private_has_a_station_of_his_own_in_join_order() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)).route(&[at(80, 0), at(0, 0)]), 4);
    w.run(25.0);
    let places: Vec<Vec3> = squad.men().iter().map(|&man| w.position(man)).collect();
    assert!(
        places.is_sorted_by(|ahead, behind| ahead.x > behind.x + 0.5),
        "{places:?}"
    );
    for pair in places[1..].windows(2) {
        assert_less(pair[0].z * pair[1].z, 0.0);
    }
}

#[test]
fn a_leader_slows_down_for_a_straggler() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)).route(&[at(80, 0), at(0, 0)]), 2);
    w.run(8.0);
    let pace = speed_of(&mut w, squad.leader, 2.0);
    w.root(squad.privates[0]);
    w.run(5.0);
    assert_near(speed_of(&mut w, squad.leader, 2.0), pace / 2.0, 0.15);
}
