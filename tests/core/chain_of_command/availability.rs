//! A squad that the commander cannot send is passed over, and one that is done is free again.

use crate::prelude::*;

fn helpers(w: &World, officer: UnitId) -> Vec<UnitId> {
    let incidents = w.sim.incidents(officer).into_iter();
    incidents.flat_map(|incident| incident.helpers).collect()
}

#[test]
fn a_squad_that_is_sent_just_as_it_is_ordered_to_hold_declines_and_another_goes() {
    let (mut w, base) = base();
    let intruder = w.intruder(at(60, 70));
    w.tip_off(base.hq, intruder);
    w.until(2.0, |w| helpers(w, base.hq) == [base.bravo.leader]);
    w.order(base.bravo.leader, Order::Hold);
    w.until(3.0, |w| w.state(base.alpha.leader) == Engage);
    assert_eq!(helpers(&w, base.hq), [base.alpha.leader]);
}

#[test]
fn a_squad_that_has_finished_one_alarm_is_sent_to_the_next() {
    let (mut w, base) = base_in(open_field().tuned(|p| p.max_helpers = 1));
    for _ in 0..2 {
        let intruder = w.intruder(at(30, 70));
        w.tip_off(base.hq, intruder);
        w.teleport(intruder, FAR_AWAY);
        w.until(3.0, |w| w.state(base.bravo.leader) == Engage);
        w.until(CALM_DOWN, |w| w.all(&base.bravo.men(), Patrol));
        w.until(1.5, |w| w.sim.incidents(base.hq).is_empty());
        w.run(40.0);
    }
    assert!(!stirred(&w, base.alpha.leader));
}

#[test]
fn a_helper_who_is_called_back_can_be_sent_again_at_once() {
    let (mut w, base) = base();
    let first = show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.state(base.bravo.leader) == Engage);
    w.kill(first);
    w.until(3.0, |w| w.sim.incidents(base.hq).is_empty());
    let second = w.intruder(at(40, 60));
    w.tip_off(base.hq, second);
    w.run(1.0);
    assert_eq!(helpers(&w, base.hq), [base.bravo.leader]);
}

#[test]
fn the_squads_under_a_silent_middle_rank_are_polled_directly() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let middle = w.add(leader(at(0, 0)).under(hq));
    let squad = w.squad(leader(at(0, 100)).under(middle), 2);
    let is_polled_by_hq = |w: &World| {
        let polls = w.log.received(squad.leader, StatusRequest);
        polls.iter().any(|poll| poll.sender == hq)
    };
    w.throughout(25.0, |w| !is_polled_by_hq(w));
    w.abduct(middle);
    w.until(30.0, is_polled_by_hq);
}

#[test]
fn a_silence_that_a_middle_rank_cannot_answer_is_answered_from_above() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let middle = w.add(leader(at(0, -100)).under(hq).posted());
    let lost = w.squad(leader(at(0, 0)).under(middle), 2);
    let reserve = w.squad(leader(at(0, 80)).under(hq), 2);
    w.run(12.0);
    lost.men().into_iter().for_each(|man| w.abduct(man));
    w.until(25.0, |w| w.state(reserve.leader) == Investigate);
}

#[test]
fn a_squad_that_is_ordered_to_hold_says_so_without_waiting_for_a_poll() {
    let (mut w, base) = base();
    w.until(12.0, |w| {
        !w.log.sent(base.bravo.leader, MessageKind::Ok).is_empty()
    });
    w.log.clear();
    w.order(base.bravo.leader, Order::Hold);
    w.run(1.0);
    assert_eq!(w.log.sent(base.bravo.leader, MessageKind::Ok).len(), 1);
}
