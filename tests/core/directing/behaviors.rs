//! Behaviours of the game's own.

use crate::prelude::*;

fn has_control(w: &World, man: UnitId) -> bool {
    w.sim
        .claim_on(man)
        .is_some_and(|(_, has_control)| has_control)
}

#[test]
fn each_level_outranks_what_it_is_named_for_and_yields_to_the_next() {
    use ControlLevel::{Alarm, Contact, Order as Ordered, Patrol as Patrolling};
    let calls: [fn(&mut World, UnitId); 4] = [
        |_, _| {},
        |w, _| w.noise(at(0, 9), 20.0),
        |w, man| w.order(man, Order::GoTo(at(30, 0))),
        |w, _| _ = w.intruder(at(4, 0)),
    ];
    for (height, level) in [Patrolling, Alarm, Ordered, Contact]
        .into_iter()
        .enumerate()
    {
        for (urgency, call) in calls.iter().enumerate() {
            let mut w = open_field();
            let man = w.add(private(at(0, 0)));
            w.claim(man, level);
            call(&mut w, man);
            w.run(1.5);
            assert_eq!(
                has_control(&w, man),
                height >= urgency,
                "{level:?} against {urgency}"
            );
            assert_eq!(w.state(man) == State::Behavior, height >= urgency);
        }
    }
}

#[test]
fn it_steers_him_is_interrupted_and_starts_afresh() {
    let mut w = open_field();
    let man = w.add(private(at(0, 0)));
    w.claim(man, ControlLevel::Patrol);
    w.until(0.3, |w| has_control(w, man));
    w.steer(man, Steer::Go(Some((at(0, 10), Pace::Run))));
    w.steer(man, Steer::Face(Some(at(-50, 10))));
    w.steer(man, Steer::Crouch(true));
    w.until(4.0, |w| w.sim.journey(man).unwrap().is_over);
    assert_at(w.position(man), at(0, 10), 0.5);
    assert_at(w.facing(man), WEST, 0.1);
    assert!(w.status(man).crouching && w.sim.explain(man).contains("behaviour Script"));

    w.noise(at(9, 10), 20.0);
    w.until(0.5, |w| {
        w.state(man) == Investigate && !w.status(man).crouching
    });
    w.until(CALM_DOWN, |w| has_control(w, man));
    assert_eq!(w.sim.journey(man), None);
    w.claim(man, None);
    w.until(20.0, |w| {
        w.state(man) == Patrol && w.distance(man, at(0, 0)) < 1.0
    });
}

#[test]
fn it_chooses_whom_he_attacks_but_only_among_those_he_sees() {
    let mut w = open_field().profile(rifleman());
    let man = w.add(private(at(0, 0)).rules(Rules::HoldFire));
    let [near, far, behind] = [at(8, 1), at(14, -2), at(-9, 0)].map(|place| w.intruder(place));
    w.claim(man, ControlLevel::Contact);
    w.run(0.3);
    w.steer(man, Steer::Attack(Some(behind)));
    w.run(4.0);
    w.steer(man, Steer::Attack(Some(far)));
    w.run(3.0);
    let shots = [near, far, behind].map(|body| !w.log.attacks(man, body).is_empty());
    assert_eq!(shots, [false, true, false]);
}

#[test]
fn one_on_a_leader_makes_a_plan_that_ends_with_him() {
    let mut w = open_field().profile(rifleman());
    let squad = w.squad(leader(at(0, 0)), 2);
    w.intruder(at(18, 0));
    w.until(4.0, |w| w.all(&squad.men(), Attack));
    w.claim(squad.leader, ControlLevel::Contact);
    w.run(0.2);
    let wings = [at(18, -12), at(18, 12)];
    for (&unit, wing) in squad.privates.iter().zip(wings) {
        w.steer(
            squad.leader,
            Steer::Role {
                unit,
                role: PlanRole::Flanker,
                place: Some(wing),
            },
        );
    }
    w.until(9.0, |w| {
        squad
            .privates
            .iter()
            .zip(wings)
            .all(|(&man, wing)| w.distance(man, wing) < 2.5)
    });
    let status = w.status(squad.privates[0]);
    assert_eq!(
        (status.plan, status.plan_role),
        (Plan::Custom, PlanRole::Flanker)
    );
    w.kill(squad.leader);
    w.until(4.0, |w| w.status(squad.privates[0]).plan != Plan::Custom);
}
