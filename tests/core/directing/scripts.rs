//! Stuns, forced plans, priorities, alerts, disguises and senses of the game's own.

use crate::prelude::*;

#[test]
fn a_stunned_man_does_and_senses_nothing_and_then_takes_up_his_fight() {
    let mut w = open_field().profile(rifleman());
    let unit = w.add(private(at(0, 0)));
    let player = show_intruder(&mut w, unit);
    w.sim.apply(Command::Stun { unit, seconds: 4.0 });
    w.run(0.2);
    w.log.clear();
    let (spot, seen_at) = (w.position(unit), w.position(player));
    w.teleport(player, at(10, 3));
    w.throughout(3.5, |w| {
        w.state(unit) == State::Stunned && w.distance(unit, spot) < 0.1
    });
    assert_eq!(w.log.attacks(unit, player), []);
    assert_eq!(w.belief(unit, player).unwrap().position, seen_at);
    w.until(2.5, |w| !w.log.attacks(unit, player).is_empty());
}

#[test]
fn a_forced_plan_stands_until_it_is_lifted() {
    for plan in [
        Plan::Assault,
        Plan::Bound,
        Plan::Flank,
        Plan::Hold,
        Plan::FallBack,
    ] {
        let mut w = open_field().profile(rifleman());
        let squad = w.squad(leader(at(0, 0)), 3);
        let (unit, men) = (squad.leader, squad.men());
        w.sim.apply(Command::ForcePlan {
            unit,
            plan: Some(plan),
        });
        w.intruder(at(14, 0));
        w.until(5.0, |w| men.iter().all(|&man| w.status(man).plan == plan));
        w.throughout(20.0, |w| w.status(unit).plan == plan);
        let ranges = men.iter().map(|&man| w.distance(man, at(14, 0)));
        match plan {
            Plan::Assault => assert_less(mean(ranges), 9.0),
            Plan::FallBack => assert_less(17.0, mean(ranges)),
            Plan::Flank => assert!(men.iter().any(|&man| w.position(man).z.abs() > 7.0)),
            _ => {}
        }
        w.sim.apply(Command::ForcePlan { unit, plan: None });
        w.until(40.0, |w| w.status(unit).plan != plan);
    }
}

#[test]
fn priority_and_focus_turn_a_squad_from_the_nearest_enemy_to_one_that_it_knows_of() {
    let mut w = open_field().profile(rifleman());
    let squad = w.squad(leader(at(0, 0)), 2);
    let [near, far, hidden] = [at(8, 2), at(16, -3), FAR_AWAY].map(|place| w.intruder(place));
    let (unit, men) = (squad.leader, squad.men());
    w.order(unit, Order::Hold);
    let all_at = |body| {
        let men = men.clone();
        move |w: &World| {
            men.iter()
                .all(|&man| w.status(man).attack_target == Some(body))
        }
    };
    w.until(5.0, all_at(near));
    w.sim.apply(Command::Focus {
        unit,
        target: Some(hidden),
    });
    w.throughout(2.0, all_at(near));
    w.edit_body(far, |body| body.priority = 10.0);
    w.until(2.0, all_at(far));
    w.sim.apply(Command::Focus {
        unit,
        target: Some(near),
    });
    w.until(2.0, all_at(near));
    w.sim.apply(Command::Focus { unit, target: None });
    w.until(2.0, all_at(far));
}

#[test]
fn he_aims_at_the_chest_unless_the_target_names_a_height() {
    let mut w = open_field().profile(rifleman());
    let man = w.add(private(at(0, 0)));
    assert_eq!(w.sim.aim_point(man), None);
    let player = show_intruder(&mut w, man);
    assert_near(w.sim.aim_point(man).unwrap().y, 1.26, 0.01);
    w.edit_body(player, |body| body.aim_height = Some(0.4));
    assert_near(w.sim.aim_point(man).unwrap().y, 0.4, 0.01);
}

#[test]
fn an_alert_makes_one_side_quicker_to_see_and_tells_it_nothing() {
    let delay = |level: f32| {
        let mut w = open_field();
        let [guard, other] =
            [private(at(0, 0)), private(FAR_AWAY).side(INTRUDERS)].map(|it| w.add(it));
        w.sim.apply(Command::SetAlertLevel {
            faction: GUARDS,
            level,
        });
        w.throughout(60.0, everyone_patrols);
        assert_eq!(
            (w.status(guard).awareness, w.status(other).awareness),
            (level, 0.0)
        );
        let explanation = w.sim.explain(guard);
        assert_eq!(explanation.contains("on alert"), level > 0.0);
        assert_eq!(w.sim.contacts(guard), []);
        // On a route he looks ahead, where an alert sentry would be looking about.
        w.edit(guard, |spec| {
            spec.route.waypoints = vec![Waypoint {
                position: at(90, 0),
                wait: 0.0,
                facing: None,
            }]
        });
        w.run(1.0);
        w.intruder(w.position(guard) + at(16, 0));
        w.until(5.0, |w| w.state(guard) == Attack)
    };
    assert_less(delay(1.0), 0.7 * delay(0.0));
}

#[test]
fn a_disguise_fools_one_man_until_its_wearer_fires() {
    let mut w = open_field();
    let [fooled, officer] = [0, 100].map(|z| w.add(private(at(0, z))));
    let target = w.intruder(at(5, 0));
    w.sim.apply(Command::SetVisibility {
        unit: fooled,
        target,
        factor: 0.0,
    });
    w.throughout(10.0, |w| w.belief(fooled, target).is_none());
    let is_explained = |man| w.sim.explain(man).contains("has disguised");
    assert_eq!([fooled, officer].map(is_explained), [true, false]);
    w.sim.apply(Command::Shot { body: target });
    w.until(1.0, |w| w.belief(fooled, target).is_some());
    w.teleport(target, at(5, 100));
    w.until(2.0, |w| w.state(officer) == Attack);
}

#[test]
fn a_faint_scent_is_a_lead_and_a_sure_one_is_as_good_as_sight() {
    let mut w = open_field().profile(Preset::Dog.profile());
    let (dog, player) = (w.add(private(at(0, 0))), w.intruder(at(-12, 0)));
    w.vanish(player);
    let smell = |w: &mut World, strength| {
        let (sense, position, target) = ("smell".into(), w.position(player), Some(player));
        w.sim.apply(Command::Perceive {
            unit: dog,
            sense,
            position,
            elevation: 0.0,
            strength,
            target,
        });
    };
    smell(&mut w, 0.4);
    w.until(1.0, |w| w.state(dog) == Investigate);
    assert!(w.sim.explain(dog).contains("he sensed something by smell"));
    assert_eq!(
        w.belief(dog, player).unwrap().sense.as_deref(),
        Some("smell")
    );
    w.watch(5.0, |w| smell(w, 1.0));
    assert!(!w.log.attacks(dog, player).is_empty());
}
