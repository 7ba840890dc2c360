use crate::prelude::*;

fn leads(w: &World, unit: UnitId) -> bool {
    w.status(unit).rank == Rank::Leader
}

#[test]
fn six_seconds_after_a_leader_is_reported_dead_the_first_to_join_is_promoted() {
    let (mut w, base) = base();
    let (heir, other) = (base.bravo.privates[0], base.bravo.privates[1]);
    w.kill(base.bravo.leader);
    w.until(6.0, |w| !w.log.received(base.hq, LeaderDead).is_empty());
    let wait = w.until(10.0, |w| !w.log.sent(base.hq, Promotion).is_empty());
    assert_near(wait, 6.0, 0.3);

    w.until(2.0, |w| {
        leads(w, heir) && w.status(other).acting_superior == Some(heir)
    });
    assert_eq!(w.status(heir).acting_superior, Some(base.hq));
    assert_eq!(w.sim.subordinates(heir), [other]);
    assert!(w.sim.subordinates(base.hq).contains(&heir));
    let promoted = |event: &UnitEvent| *event == UnitEvent::RankChanged(Rank::Leader);
    assert_eq!(w.log.times(heir, promoted).len(), 1);
}

#[test]
fn succession_priority_comes_before_join_order() {
    let (mut w, base) = base();
    let favourite = base.bravo.privates[1];
    w.edit(favourite, |spec| spec.succession_priority = 1);
    w.kill(base.bravo.leader);
    w.until(15.0, |w| leads(w, favourite));
    assert!(!leads(&w, base.bravo.privates[0]));
}

#[test]
fn a_leader_who_vanishes_is_replaced_after_a_man_answers_the_poll_for_him() {
    let (mut w, base) = base();
    w.abduct(base.bravo.leader);
    w.throughout(6.0, |w| !leads(w, base.bravo.privates[0]));
    w.until(25.0, |w| leads(w, base.bravo.privates[0]));
    assert!(w.log.received(base.hq, LeaderDead).is_empty());
    let replies = w.log.received(base.hq, MessageKind::Ok);
    assert!(
        replies
            .iter()
            .any(|reply| base.bravo.privates.contains(&reply.sender))
    );
}

#[test]
fn an_heir_who_dies_before_his_promotion_is_passed_over() {
    let (mut w, base) = base();
    w.kill(base.bravo.leader);
    w.run(5.0);
    w.abduct(base.bravo.privates[0]);
    w.until(40.0, |w| leads(w, base.bravo.privates[1]));
}

#[test]
fn the_squad_keeps_its_route_meanwhile_and_the_heir_inherits_it() {
    let mut w = open_field();
    let hq = w.add(commander(None).tuned(|p| p.promotion_delay = 60.0));
    let squad = w.squad(leader(at(0, 0)).under(hq).route(&[at(30, 0), at(0, 0)]), 2);
    let heir = squad.privates[0];
    w.run(2.0);
    w.abduct(squad.leader);
    w.until(60.0, |w| w.distance(heir, at(30, 0)) < 4.0);
    assert!(!leads(&w, heir));

    w.until(90.0, |w| leads(w, heir));
    w.run(CALM_DOWN);
    for stop in [at(30, 0), at(0, 0)] {
        w.until(45.0, |w| w.distance(heir, stop) < 1.0);
        assert_at(w.position(squad.privates[1]), stop, 7.0);
    }
}

#[test]
fn a_helper_squad_keeps_its_job_when_its_leader_falls() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.all(&base.bravo.men(), Engage));
    w.kill(base.bravo.leader);
    w.until(50.0, |w| w.all(&base.bravo.privates, Attack));
}

#[test]
fn a_replaced_leader_who_returns_is_a_private() {
    let (mut w, base) = base();
    let (old, heir) = (base.bravo.leader, base.bravo.privates[0]);
    w.edit(old, |spec| spec.radio_enabled = false);
    w.until(40.0, |w| leads(w, heir));
    w.edit(old, |spec| spec.radio_enabled = true);
    w.run(30.0);
    assert_eq!(w.status(old).rank, Rank::Private);
    assert_eq!(w.status(old).acting_superior, Some(heir));
    assert!(leads(&w, heir));
}

#[test]
fn a_leader_who_answers_again_in_time_keeps_his_squad() {
    let (mut w, base) = base();
    let old = base.bravo.leader;
    w.edit(old, |spec| spec.radio_enabled = false);
    w.run(2.0);
    w.edit(old, |spec| spec.radio_enabled = true);
    w.throughout(60.0, |w| leads(w, old));
}

#[test]
fn with_the_commander_dead_no_radio_crosses_squads() {
    let (mut w, base) = base();
    w.sim.apply(Command::UnitDied { unit: base.hq });
    let intruder = show_intruder(&mut w, base.sentry);
    w.run(40.0);
    assert!(w.all(&base.alpha.men(), Attack));
    for man in [base.bravo.men(), base.charlie.men()].concat() {
        assert!(!stirred(&w, man) && w.belief(man, intruder).is_none());
    }
}

#[test]
fn with_the_commander_dead_a_squad_still_searches_and_stands_itself_down() {
    let (mut w, base) = base();
    w.sim.apply(Command::UnitDied { unit: base.hq });
    let intruder = show_intruder(&mut w, base.sentry);
    w.run(2.0);
    w.teleport(intruder, FAR_AWAY);
    w.until(20.0, |w| w.state(base.alpha.leader) == Search);
    w.until(CALM_DOWN, everyone_patrols);
}

#[test]
fn with_the_commander_dead_nobody_is_promoted() {
    let (mut w, base) = base();
    w.sim.apply(Command::UnitDied { unit: base.hq });
    w.kill(base.bravo.leader);
    w.throughout(120.0, |w| {
        base.bravo.privates.iter().all(|&man| !leads(w, man))
    });
    assert_eq!(w.status(base.bravo.privates[0]).acting_superior, None);
}

#[test]
fn field_promotion_needs_no_commander() {
    let (mut w, base) = base_in(open_field().tuned(|p| p.field_promotion = true));
    w.sim.apply(Command::UnitDied { unit: base.hq });
    w.kill(base.bravo.leader);
    w.until(30.0, |w| leads(w, base.bravo.privates[0]));
    w.throughout(30.0, |w| !leads(w, base.bravo.privates[1]));
}

#[test]
fn field_promotion_waits_and_then_picks_one_man() {
    let mut w = open_field().tuned(|p| p.field_promotion = true);
    let squad = w.squad(leader(at(0, 0)), 3);
    w.run(2.0);
    w.kill(squad.leader);
    w.throughout(6.0, |w| w.status(squad.privates[0]).rank == Rank::Private);
    w.run(20.0);
    let promotions = |&man: &UnitId| {
        let is_rank = |event: &UnitEvent| matches!(event, UnitEvent::RankChanged(_));
        w.log.times(man, is_rank).len()
    };
    let counts: Vec<usize> = squad.privates.iter().map(promotions).collect();
    assert_eq!(counts, [1, 0, 0]);
}
