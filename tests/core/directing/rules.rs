//! Rules of engagement.

use crate::prelude::*;

fn rifle_range() -> World {
    open_field().profile(rifleman())
}

fn has_fired(w: &World, men: &[UnitId], target: BodyId) -> bool {
    men.iter()
        .any(|&man| !w.log.attacks(man, target).is_empty())
}

#[test]
fn a_man_who_holds_fire_watches_and_reports_and_neither_shoots_nor_stirs_when_hit() {
    let mut w = rifle_range();
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq).rules(Rules::HoldFire), 2);
    let helper = w.add(leader(at(0, 80)).under(hq));
    let player = w.intruder(at(12, 0));
    w.walk(player, &[at(8, 10), at(0, 12)], 1.5);
    w.until(6.0, |w| w.state(helper) == Engage);
    w.hit(squad.leader, player);
    w.throughout(9.0, |w| w.distance(squad.leader, at(0, 0)) < 0.6);
    assert!(!has_fired(&w, &squad.men(), player));
    assert!(
        w.belief(squad.leader, player).unwrap().visible,
        "he has turned to watch"
    );
    assert_eq!(w.status(squad.leader).suspicion, Suspicion::Alerted);
    assert!(w.sim.explain(squad.leader).contains("to hold fire"));
}

#[test]
fn a_man_who_shoots_on_the_move_keeps_to_his_way_and_his_pace() {
    let mut w = rifle_range();
    let man = w.add(private(at(0, 0)).rules(Rules::OnTheMove));
    let player = w.intruder(at(28, 9));
    w.order(man, Order::GoTo(at(60, 0)));
    w.until(15.0, |w| {
        assert_near(w.position(man).z, 0.0, 0.5);
        w.distance(man, at(60, 0)) < 1.6
    });
    assert!(w.log.attacks(man, player).len() >= 4);
}

#[test]
fn a_man_who_returns_fire_is_provoked_by_a_hit_a_shot_or_a_mates_fall_and_by_nothing_less() {
    let provocations: [fn(&mut World, &Squad, BodyId); 3] = [
        |w, squad, player| w.hit(squad.privates[0], player),
        |w, _, body| w.sim.apply(Command::Shot { body }),
        |w, squad, _| w.kill(squad.leader),
    ];
    for provoke in provocations {
        let mut w = rifle_range();
        let squad = w.squad(leader(at(0, 0)).rules(Rules::ReturnFire), 2);
        let player = w.intruder(at(12, 0));
        w.noise(at(0, 8), 20.0);
        w.throughout(10.0, |w| w.all(&squad.men(), Patrol));
        assert!(!has_fired(&w, &squad.men(), player));
        provoke(&mut w, &squad, player);
        w.until(8.0, |w| {
            squad
                .privates
                .iter()
                .all(|&man| has_fired(w, &[man], player))
        });
    }
}

#[test]
fn a_provoked_man_holds_fire_again_once_it_has_blown_over() {
    let mut w = rifle_range();
    let man = w.add(private(at(0, 0)).rules(Rules::ReturnFire));
    let player = w.intruder(at(12, 0));
    w.hit(man, player);
    w.until(4.0, |w| has_fired(w, &[man], player));
    w.throughout(45.0, |w| w.state(man) == Attack);
    w.teleport(player, FAR_AWAY);
    w.run(CALM_DOWN);
    w.log.clear();
    w.teleport(player, at(12, 0));
    w.run(6.0);
    assert!(w.belief(man, player).unwrap().visible && !has_fired(&w, &[man], player));
}

#[test]
fn new_rules_take_effect_in_mid_fight() {
    let mut w = rifle_range();
    let man = w.add(private(at(0, 0)));
    let player = w.intruder(at(12, 0));
    w.until(4.0, |w| has_fired(w, &[man], player));
    w.edit(man, |spec| spec.doctrine.rules = Some(Rules::HoldFire));
    w.run(0.2);
    w.log.clear();
    w.throughout(5.0, |w| !has_fired(w, &[man], player));
    w.edit(man, |spec| spec.doctrine.rules = None);
    w.until(2.0, |w| has_fired(w, &[man], player));
}

#[test]
fn an_officer_sends_the_nearest_squad_that_may_fight() {
    let (mut w, base) = base();
    for man in base.bravo.men() {
        w.edit(man, |spec| spec.doctrine.rules = Some(Rules::HoldFire));
    }
    w.run(2.0);
    show_intruder(&mut w, base.sentry);
    w.until(6.0, |w| w.state(base.charlie.leader) == Engage);
    assert!(!stirred(&w, base.bravo.leader));
}
