//! Zones and forbidden ground.

use crate::prelude::*;

const YARD: TerritoryId = TerritoryId(1);
const KEEP: TerritoryId = TerritoryId(2);

fn is_within(place: Vec3, (a, b): (Vec3, Vec3)) -> bool {
    gap(place.clamp(a.min(b), a.max(b)), place) < 0.3
}

#[test]
fn a_squad_chases_and_searches_no_further_than_its_zone() {
    for profile in [Profile::default(), rifleman()] {
        let (mut w, yard) = (open_field().profile(profile), (at(-10, -10), at(10, 10)));
        w.sim.set_territories(&[territory(YARD, &[yard])]);
        let men = w.squad(leader(at(0, 0)).zone(YARD), 3).men();
        let player = w.intruder(at(8, 0));
        w.until(3.0, |w| w.count(&men, Attack) > 0);
        w.walk(
            player,
            &[at(18, 0), at(18, 18), at(-15, 18), at(-15, 90)],
            5.0,
        );
        w.throughout(CALM_DOWN, |w| {
            men.iter().all(|&man| is_within(w.position(man), yard))
        });
        assert!(w.log.states(men[0]).contains(&Search) && everyone_patrols(&w));
    }
}

#[test]
fn he_goes_the_long_way_round_a_zone_that_bends() {
    let arms = [
        (at(-2, -2), at(2, 22)),
        (at(-2, 18), at(22, 22)),
        (at(18, -2), at(22, 22)),
    ];
    let mut w = open_field();
    w.sim.set_territories(&[territory(YARD, &arms)]);
    let man = w.add(private(at(0, 0)).zone(YARD));
    w.order(man, Order::GoTo(at(20, 0)));
    w.until(25.0, |w| {
        assert!(arms.iter().any(|&arm| is_within(w.position(man), arm)));
        w.distance(man, at(20, 0)) < 1.6
    });
    assert_eq!(failures(&w, man), []);
}

#[test]
fn forbidden_ground_is_walked_round_by_the_side_that_it_is_forbidden_to() {
    for (faction, is_barred) in [(GUARDS, true), (INTRUDERS, false)] {
        let mut w = open_field();
        let forbidden_to = Some(vec![faction]);
        w.sim.set_territories(&[Territory {
            forbidden_to,
            ..territory(YARD, &[(at(10, -6), at(20, 6))])
        }]);
        let (man, mut trespassed) = (w.add(private(at(0, 0))), false);
        w.order(man, Order::GoTo(at(30, 0)));
        w.until(15.0, |w| {
            trespassed |= is_within(w.position(man), (at(10.5, -5.5), at(19.5, 5.5)));
            w.distance(man, at(30, 0)) < 1.6
        });
        assert_eq!(trespassed, !is_barred);
    }
}

#[test]
fn a_new_zone_makes_a_squad_fall_back_firing_and_fight_on_from_there() {
    let (yard, keep) = ((at(-6, -10), at(6, 10)), (at(-24, -10), at(-12, 10)));
    let mut w = open_field().profile(rifleman());
    w.sim
        .set_territories(&[territory(YARD, &[yard]), territory(KEEP, &[keep])]);
    let men = w.squad(leader(at(0, 0)).zone(YARD), 3).men();
    let player = w.intruder(at(9, 0));
    w.until(4.0, |w| w.all(&men, Attack));
    w.log.clear();
    for &man in &men {
        w.edit(man, |spec| spec.doctrine.zone = Some(KEEP));
    }
    let all_in = |w: &World| men.iter().all(|&man| is_within(w.position(man), keep));
    w.until(8.0, all_in);
    assert!(
        men.iter()
            .all(|&man| !w.log.attacks(man, player).is_empty())
    );
    w.teleport(player, at(0, 0));
    w.throughout(20.0, all_in);
    assert!(w.all(&men, Attack));
}

#[test]
fn an_officer_sends_no_squad_out_of_its_zone() {
    let (mut w, base) = base();
    w.sim
        .set_territories(&[territory(YARD, &[(at(-20, 40), at(20, 80))])]);
    for man in base.bravo.men() {
        w.edit(man, |spec| spec.doctrine.zone = Some(YARD));
    }
    show_intruder(&mut w, base.sentry);
    w.until(6.0, |w| w.state(base.charlie.leader) == Engage);
    assert!(!stirred(&w, base.bravo.leader));
}

#[test]
fn an_order_out_of_bounds_ends_at_the_boundary_and_says_so() {
    let mut w = open_field();
    w.sim
        .set_territories(&[territory(YARD, &[(at(-10, -10), at(10, 10))])]);
    let man = w.add(private(at(0, 0)).zone(YARD));
    w.order(man, Order::GoTo(at(30, 0)));
    w.run(10.0);
    assert_at(w.position(man), at(9, 0), 1.0);
    assert_eq!(failures(&w, man), [OrderFailure::OutOfBounds]);
    assert_eq!(
        w.log
            .times(man, |it| *it == UnitEvent::OrderCompleted)
            .len(),
        1
    );
}
