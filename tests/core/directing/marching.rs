//! Formations, pace, waypoints, and orders that fall short.

use glam::Vec2;

use crate::prelude::*;

/// Four men who march east, and each one's offset from his leader once they have formed up.
fn on_the_march(formation: Formation) -> Vec<Vec3> {
    let mut w = open_field();
    let squad = w.squad(
        leader(at(0, 0)).with(|spec| spec.doctrine.formation = formation),
        4,
    );
    w.order(squad.leader, Order::GoTo(at(100, 0)));
    w.run(14.0);
    let offset = |&man: &UnitId| w.position(man) - w.position(squad.leader);
    squad.privates.iter().map(offset).collect()
}

#[test]
fn each_formation_keeps_its_shape_on_the_march() {
    let column = on_the_march(Formation::Column);
    assert!(
        column.iter().all(|it| it.x < -0.5 && it.z.abs() < 1.2),
        "{column:?}"
    );
    let line = on_the_march(Formation::Line);
    assert!(
        line.iter().all(|it| it.x.abs() < 0.6 && it.z.abs() > 1.2),
        "{line:?}"
    );
    let wedge = on_the_march(Formation::Wedge);
    assert!(
        wedge.iter().all(|it| it.x < -0.3 && it.z.abs() > -it.x),
        "{wedge:?}"
    );
    let ring = on_the_march(Formation::Ring);
    assert_at(ring.iter().sum::<Vec3>() / 4.0, Vec3::ZERO, 0.7);
    assert!(ring.iter().all(|it| it.length() > 1.8), "{ring:?}");
    let own = on_the_march(Formation::Offsets(vec![
        Vec2::new(4.0, 0.0),
        Vec2::new(-3.0, 5.0),
    ]));
    assert_at(own[0], at(0, 4), 0.7);
    assert_at(own[1], at(-5, -3), 0.7);
    assert_less(own[2].x, -5.0);
}

#[test]
fn a_line_closes_up_for_a_gate_and_opens_out_again() {
    let level = Level::open()
        .wall(at(20, -30), at(21, -1))
        .wall(at(20, 1), at(21, 30));
    let mut w = World::new(level);
    let squad = w.squad(
        leader(at(0, 0)).with(|spec| spec.doctrine.formation = Formation::Line),
        4,
    );
    w.order(squad.leader, Order::GoTo(at(50, 0)));
    w.run(28.0);
    for man in squad.men() {
        assert_near(w.position(man).x, 50.0, 1.6);
        assert_eq!(
            w.log
                .times(man, |it| *it == UnitEvent::OrderCompleted)
                .len(),
            1
        );
        assert_eq!(failures(&w, man), []);
    }
    assert_less(1.2, w.tightest_gap(&squad.men()));
}

#[test]
fn a_squad_sneaks_crouching_past_a_guard_who_would_hear_it_run() {
    for (pace, is_heard) in [(Pace::Sneak, false), (Pace::Run, true)] {
        let mut w = open_field();
        let guard = w.add(private(at(10, -3)).facing(NORTH).rules(Rules::HoldFire));
        let orders = Doctrine {
            rules: Some(Rules::HoldFire),
            pace: Some(pace),
            crouches: true,
            ..Doctrine::default()
        };
        let squad = w.squad(
            leader(at(0, 0))
                .side(INTRUDERS)
                .with(|spec| spec.doctrine = orders),
            1,
        );
        w.order(squad.leader, Order::GoTo(at(25, 0)));
        w.run(1.0);
        assert!(squad.men().iter().all(|&man| w.status(man).crouching));
        w.until(30.0, |w| w.distance(squad.leader, at(25, 0)) < 2.0);
        let noises = w
            .log
            .times(guard, |it| matches!(it, UnitEvent::NoiseHeard(_)));
        assert_eq!(!noises.is_empty(), is_heard);
    }
}

fn waypoints(w: &World, man: UnitId) -> Vec<usize> {
    let index = |(_, event): (f32, &UnitEvent)| match *event {
        UnitEvent::WaypointReached { index, .. } => Some(index),
        _ => None,
    };
    w.log.of(man).filter_map(index).collect()
}

#[test]
fn each_waypoint_that_he_gets_to_is_announced_once() {
    let mut w = World::new(Level::open().cell(at(10, -10), 3.0));
    let walker = w.add(private(at(0, 0)).route(&[at(5, 0), at(10, -10), at(5, 5)]));
    let gate = place(&mut w, at(30, 20));
    let stops = vec![at(10, 30), at(20, 30)];
    let raider = w.add(
        private(at(0, 20))
            .bound_for(gate)
            .with(|spec| spec.objective_route = stops),
    );
    w.until(60.0, |w| waypoints(w, walker).len() == 4);
    assert_eq!(waypoints(&w, walker), [0, 2, 0, 2]);
    assert_eq!(waypoints(&w, raider), [0, 1]);
}

#[test]
fn an_order_that_falls_short_says_why_once() {
    let mut w = World::new(Level::open().cell(at(20, 0), 4.0));
    let [shut_out, held, shot, follower, sound] =
        [0, 20, 40, 60, 80].map(|z| w.add(private(at(0, z))));
    for man in [shut_out, held, shot, sound] {
        w.order(man, Order::GoTo(w.position(man) + at(20, 0)));
    }
    w.order(follower, Order::Follow(at(20, 60)));
    w.root(held);
    w.run(1.0);
    w.abduct(shot);
    w.sim.apply(Command::LoseFollowed { unit: follower });
    w.run(25.0);
    assert_eq!(failures(&w, shut_out), [OrderFailure::Unreachable]);
    assert_eq!(failures(&w, held), [OrderFailure::Blocked]);
    w.throughout(10.0, |w| w.sim.explain(held).contains("his way"));
    assert_eq!(failures(&w, shot), [OrderFailure::Fallen]);
    assert_eq!(failures(&w, follower), [OrderFailure::Lost]);
    assert_eq!(failures(&w, sound), []);
    w.unroot(held);
    w.until(30.0, |w| w.distance(held, at(20, 20)) < 2.0);
}
