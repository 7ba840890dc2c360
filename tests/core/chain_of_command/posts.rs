//! Men and squads with a place of their own to keep.

use crate::prelude::*;

/// A man with his back to the origin, in shouting range of it.
fn bystander() -> Recruit {
    private(at(-8, 0)).facing(WEST)
}

#[test]
fn a_sentry_keeps_his_post_while_his_squad_walks_its_route() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)).route(&[at(30, 0), at(0, 0)]), 2);
    let sentry = w.add(private(at(0, 5)).under(squad.leader).posted());
    w.until(25.0, |w| w.distance(squad.leader, at(30, 0)) < 1.0);
    assert_at(w.position(sentry), at(0, 5), 0.1);
}

#[test]
fn a_private_with_a_route_of_his_own_walks_it_and_not_his_leaders() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)).route(&[at(30, 0), at(0, 0)]), 2);
    let beat = [at(0, 25), at(0, 5)];
    let rover = w.add(private(at(0, 5)).under(squad.leader).route(&beat));
    w.until(15.0, |w| w.distance(rover, beat[0]) < 1.0);
    assert_less(12.0, w.position(squad.privates[0]).x);
}

#[test]
fn a_sentry_is_told_of_his_squads_fight_but_stays() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.alpha.leader);
    w.watch(10.0, |w| {
        w.hit(base.alpha.leader, intruder);
        assert_at(w.position(base.sentry), POST, 0.1);
    });
    assert!(w.belief(base.sentry, intruder).is_some());
}

#[test]
fn a_strangers_shout_draws_a_free_man_but_not_a_sentry() {
    for (recruit, expected) in [(bystander(), Engage), (bystander().posted(), Patrol)] {
        let mut w = open_field();
        let (witness, hearer) = (w.add(private(at(0, 0))), w.add(recruit));
        show_intruder(&mut w, witness);
        w.run(1.0);
        assert_eq!(w.state(hearer), expected);
    }
}

#[test]
fn a_squad_that_keeps_its_post_ignores_a_strangers_shout_and_his_fight() {
    let mut w = open_field();
    let witness = w.add(private(at(0, 0)));
    let squad = w.squad(leader(at(-8, 0)).facing(WEST).posted(), 2);
    for man in squad.men() {
        w.tune(man, |p| p.sight_range = 3.0);
    }
    let intruder = show_intruder(&mut w, witness);
    w.watch(8.0, |w| {
        w.hit(witness, intruder);
        assert!(w.all(&squad.men(), Patrol));
    });
}

#[test]
fn a_strangers_shout_brings_a_free_leaders_whole_squad() {
    let mut w = open_field();
    let witness = w.add(private(at(0, 0)));
    let chief = w.add(leader(at(-12, 0)).facing(WEST));
    let out_of_earshot = w.add(private(at(-70, 0)).facing(WEST).under(chief));
    show_intruder(&mut w, witness);
    w.until(2.0, |w| w.all(&[chief, out_of_earshot], Engage));
}

#[test]
fn a_commander_who_hears_a_strangers_shout_sends_a_squad_and_stays() {
    let mut w = open_field();
    let witness = w.add(private(at(0, 0)));
    let hq = w.add(commander(at(-12, 0)).facing(WEST));
    let squad = w.squad(leader(at(-12, 90)).under(hq), 2);
    let intruder = show_intruder(&mut w, witness);
    w.watch(4.0, |w| w.hit(witness, intruder));
    assert!(w.all(&squad.men(), Engage));
    assert_at(w.position(hq), at(-12, 0), 0.1);
}
