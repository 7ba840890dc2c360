use crate::prelude::*;

#[test]
fn a_sighting_climbs_to_the_commander_and_brings_the_nearest_other_squad() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.all(&base.bravo.men(), Engage));
    w.until(30.0, |w| w.distance(base.bravo.leader, BEFORE_POST) < 21.0);

    let belief = w.log.received(base.bravo.privates[0], EnemySighted)[0]
        .contact
        .clone()
        .unwrap();
    assert_eq!(
        (belief.target, belief.witness),
        (Some(intruder), Some(base.sentry))
    );
    assert!(base.charlie.men().iter().all(|&man| !stirred(&w, man)));
}

#[test]
fn each_hop_takes_half_a_second() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.run(4.0);
    let (bravo, last) = (base.bravo.leader, base.bravo.privates[0]);
    let chain = [base.sentry, base.alpha.leader, base.hq, bravo, last];
    let mut previous = w.log.sent(base.sentry, EnemySighted)[0].time;
    for hop in chain.windows(2) {
        let message = w.log.received(hop[1], EnemySighted)[0];
        assert_eq!(message.sender, hop[0]);
        assert_near(message.time - previous, 0.55, 0.12);
        previous = message.time;
    }
}

#[test]
fn a_clear_sighting_is_recorded_reported_and_attacked() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.run(0.2);
    let belief = w.belief(base.sentry, intruder).unwrap();
    assert!(belief.confirmed && belief.visible && belief.first_hand);
    assert_eq!(belief.source, Source::Sight);
    assert_at(belief.position, BEFORE_POST, 0.1);
    assert_eq!(
        w.log.sent(base.sentry, EnemySighted)[0].receiver,
        base.alpha.leader
    );
}

#[test]
fn a_man_told_of_an_enemy_runs_to_engage() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.state(base.bravo.leader) == Engage);
    w.run(2.0);
    let speed = speed_of(&mut w, base.bravo.leader, 3.0);
    assert_near(speed, Profile::default().run_speed, 0.5);
}

#[test]
fn a_private_with_no_leader_reports_to_the_commander() {
    let (mut w, base) = base();
    let runner = w.add(private(at(100, 0)).under(base.hq).posted());
    show_intruder(&mut w, runner);
    w.run(1.0);
    assert_eq!(w.log.received(base.hq, EnemySighted)[0].sender, runner);
}

#[test]
fn an_unacknowledged_report_goes_one_level_higher() {
    let (mut w, base) = base();
    w.edit(base.alpha.leader, |spec| spec.radio_enabled = false);
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| !w.log.received(base.hq, EnemySighted).is_empty());
    assert_eq!(
        w.log.sent(base.sentry, EnemySighted)[0].receiver,
        base.alpha.leader
    );
    assert_eq!(w.log.received(base.hq, EnemySighted)[0].sender, base.sentry);
    w.until(3.0, |w| w.state(base.bravo.leader) == Engage);
}

#[test]
fn a_man_does_not_know_that_his_leader_is_dead_and_tries_him_first() {
    let (mut w, base) = base();
    w.abduct(base.alpha.leader);
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| !w.log.received(base.hq, EnemySighted).is_empty());
    assert_eq!(
        w.log.sent(base.sentry, EnemySighted)[0].receiver,
        base.alpha.leader
    );
}

#[test]
fn an_acknowledged_report_goes_no_higher() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.run(10.0);
    let mut his = w
        .log
        .radio()
        .filter(|message| message.sender == base.sentry);
    assert!(his.all(|message| message.receiver == base.alpha.leader));
}

#[test]
fn a_sender_killed_in_mid_transmission_sent_nothing() {
    let (mut w, base) = base();
    let intruder = w.intruder(POST + at(2, 0));
    w.until(3.0, |w| {
        w.log
            .radio()
            .any(|m| m.sender == base.sentry && m.contact.is_some())
    });
    w.run(0.2);
    w.kill(base.sentry);
    w.run(3.0);
    assert_eq!(w.belief(base.alpha.leader, intruder), None);
    assert!(w.log.received(base.alpha.leader, EnemySighted).is_empty());
}

#[test]
fn a_sender_killed_after_his_transmission_was_heard() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.run(0.8);
    w.kill(base.sentry);
    w.until(3.0, |w| w.state(base.bravo.leader) == Engage);
}

#[test]
fn a_leader_passes_his_own_sighting_both_down_and_up() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.alpha.leader);
    w.run(1.0);
    for told in [base.sentry, base.hq] {
        assert_eq!(
            w.log.received(told, EnemySighted)[0].sender,
            base.alpha.leader
        );
    }
}

#[test]
fn a_leader_does_not_send_news_from_above_back_up() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.run(8.0);
    let sent = w.log.sent(base.bravo.leader, EnemySighted);
    assert!(sent.iter().any(|message| message.is_order));
    assert!(sent.iter().all(|message| message.receiver != base.hq));
}

#[test]
fn an_order_ends_as_a_different_spot_for_each_man() {
    // With plans, they would first share a point from which to come in.
    let (mut w, base) = base_in(open_field().tuned(|p| p.uses_plans = false));
    show_intruder(&mut w, base.sentry);
    let men = base.bravo.men();
    w.until(5.0, |w| w.all(&men, Engage));
    w.run(0.5);
    let spots: Vec<Vec3> = men
        .iter()
        .map(|&man| w.status(man).destination.unwrap())
        .collect();
    for (index, &spot) in spots.iter().enumerate() {
        assert!(
            spots[..index].iter().all(|&other| gap(spot, other) > 0.8),
            "{spots:?}"
        );
    }
}

#[test]
fn a_refresh_goes_up_at_most_once_a_second_however_many_men_see_him() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq), 5);
    let intruder = w.intruder(at(8, 0));
    w.walk(intruder, &[at(200, 0)], 4.0);
    w.run(5.0);
    w.log.clear();
    w.run(20.0);
    let to_hq = w.log.received(hq, EnemySighted).len();
    let to_leader = w.log.received(squad.leader, EnemySighted).len();
    assert!((5..=21).contains(&to_hq), "{to_hq} refreshes in 20 s");
    assert!(to_leader <= 21, "{to_leader} refreshes in 20 s");
}

#[test]
fn a_man_who_saw_his_leader_fall_reports_straight_to_the_commander() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq), 1);
    let man = squad.privates[0];
    w.run(1.0);
    w.kill(squad.leader);
    w.until(2.0, |w| w.status(man).panicked);
    show_intruder(&mut w, man);
    w.run(1.0);
    assert_eq!(w.log.sent(man, EnemySighted)[0].receiver, hq);
}

#[test]
fn a_leader_who_is_revived_gets_his_mens_reports_again() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 1);
    let man = squad.privates[0];
    w.run(1.0);
    w.kill(squad.leader);
    w.until(2.0, |w| w.status(man).panicked);
    w.revive(squad.leader);
    w.until(5.0, |w| !w.status(man).panicked);
    w.tune(squad.leader, |p| p.sight_range = 1.0);
    show_intruder(&mut w, man);
    w.run(1.0);
    assert_eq!(w.log.sent(man, EnemySighted)[0].receiver, squad.leader);
}
