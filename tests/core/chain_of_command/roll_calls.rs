use crate::prelude::*;

fn polls_of(w: &World, asker: UnitId, asked: UnitId) -> Vec<f32> {
    let polls = w.log.sent(asker, StatusRequest);
    let his = polls.iter().filter(|poll| poll.receiver == asked);
    his.map(|poll| poll.time).collect()
}

#[test]
fn the_commander_polls_each_squad_every_ten_seconds_staggered() {
    let (mut w, base) = base();
    w.run(60.0);
    let leaders = [base.alpha.leader, base.bravo.leader, base.charlie.leader];
    let polls = leaders.map(|leader| polls_of(&w, base.hq, leader));
    for times in &polls {
        assert!(times.len() >= 5, "{times:?}");
        for pair in times.windows(2) {
            assert_near(pair[1] - pair[0], 10.5, 1.0);
        }
    }
    for (a, b) in [(0, 1), (1, 2), (0, 2)] {
        assert_less(0.2, (polls[a][0] - polls[b][0]).abs());
    }
}

#[test]
fn a_reply_gives_the_squads_strength() {
    let (mut w, base) = base();
    let strength = |w: &World| {
        let replies = w.log.sent(base.alpha.leader, MessageKind::Ok);
        replies.last().map(|reply| reply.strength)
    };
    w.until(15.0, |w| strength(w) == Some(4));
    w.abduct(base.sentry);
    w.until(90.0, |w| strength(w) == Some(3));
}

#[test]
fn leaders_call_their_own_roll() {
    let (mut w, base) = base();
    w.run(35.0);
    assert!(polls_of(&w, base.alpha.leader, base.sentry).len() >= 3);
    assert!(polls_of(&w, base.hq, base.sentry).is_empty());
    assert!(w.log.sent(base.sentry, MessageKind::Ok).len() >= 3);
}

#[test]
fn any_traffic_counts_as_a_reply() {
    let mut w = open_field().tuned(|p| p.goes_himself = false);
    // He can hear the squad, but it never hears his polls.
    let hq = w.add(commander(at(0, 100)).tuned(|p| p.radio_range = 10.0));
    let squad = w.squad(leader(at(0, 0)).under(hq), 2);
    show_intruder(&mut w, squad.leader);
    w.run(40.0);
    assert!(polls_of(&w, hq, squad.leader).len() >= 3);
    assert!(w.log.received(hq, MessageKind::Ok).is_empty());
    assert!(polls_of(&w, hq, squad.privates[0]).is_empty());
    assert!(
        w.sim
            .contacts(hq)
            .iter()
            .all(|belief| belief.source != Source::Silence)
    );
}

#[test]
fn a_silent_squad_is_sought_where_it_last_reported_and_not_where_it_lies() {
    let (mut w, base) = base();
    w.run(15.0);
    for man in base.charlie.men() {
        w.teleport(man, FAR_AWAY);
        w.kill(man);
    }
    w.until(25.0, |w| w.state(base.bravo.leader) == Investigate);
    let incident = &w.sim.incidents(base.hq)[0];
    assert_eq!(incident.contact.source, Source::Silence);
    assert_at(incident.contact.position, at(0, 150), 3.0);
    w.until(70.0, |w| w.distance(base.bravo.leader, at(0, 150)) < 6.0);
}

#[test]
fn a_silent_squad_opens_one_incident_and_not_one_for_each_poll() {
    let (mut w, base) = base();
    for man in base.charlie.men() {
        w.abduct(man);
    }
    w.watch(300.0, |w| assert!(w.sim.incidents(base.hq).len() <= 1));
    let trips = w.log.states(base.bravo.leader);
    assert_eq!(trips, [Investigate, Search, Patrol]);
    assert!(!stirred(&w, base.alpha.leader));
}

#[test]
fn a_missed_roll_call_means_missing_and_not_dead() {
    let (mut w, base) = base();
    w.abduct(base.sentry);
    w.until(25.0, |w| !w.log.received(base.hq, MemberMissing).is_empty());
    assert_eq!(
        w.log.received(base.hq, MemberMissing)[0].subject,
        Some(base.sentry)
    );
    w.until(30.0, |w| {
        base.alpha
            .men()
            .iter()
            .any(|&man| w.distance(man, POST) < 5.0)
    });
    w.run(CALM_DOWN);
    assert!(w.log.radio().all(|message| message.kind != MemberDead));
}

#[test]
fn a_death_that_nobody_saw_changes_nothing_until_the_roll_call() {
    let (mut w, base) = base();
    w.until(15.0, |w| {
        !w.log
            .received(base.alpha.leader, MessageKind::Ok)
            .iter()
            .all(|m| m.sender != base.sentry)
    });
    w.kill(base.sentry);
    w.throughout(8.0, |w| {
        everyone_patrols(w) && w.status(base.alpha.leader).awareness == 0.0
    });
}

#[test]
fn a_death_in_plain_view_is_known_at_once() {
    let (mut w, base) = base();
    let witness = w.add(private(POST + at(-8, 0)).under(base.alpha.leader).posted());
    w.run(1.0);
    w.kill(base.sentry);
    w.until(3.0, |w| !w.log.sent(witness, MemberDead).is_empty());
    assert_eq!(
        w.log.sent(witness, MemberDead)[0].subject,
        Some(base.sentry)
    );
}

#[test]
fn the_dead_are_mute_and_still() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.run(1.0);
    w.kill(base.sentry);
    w.tick();
    assert_eq!(
        (w.state(base.sentry), w.status(base.sentry).rank),
        (Dead, Rank::None)
    );
    w.log.clear();
    w.throughout(40.0, |w| w.sim.motion(base.sentry).is_none());
    assert_eq!(w.log.of(base.sentry).count(), 0);
}

#[test]
fn a_dead_leader_who_is_freed_is_still_replaced_though_others_have_joined_since() {
    let (mut w, base) = base();
    w.kill(base.bravo.leader);
    w.remove(base.bravo.leader);
    w.add(private(at(200, 0)));
    w.until(30.0, |w| {
        w.status(base.bravo.privates[0]).rank == Rank::Leader
    });
    w.units().into_iter().for_each(|unit| w.remove(unit));
    assert_eq!(w.sim.census(), Census::default());
}

#[test]
fn a_man_taken_out_of_the_world_is_not_missed() {
    let (mut w, base) = base();
    w.run(12.0);
    w.remove(base.sentry);
    w.throughout(60.0, everyone_patrols);
}

#[test]
fn a_player_who_wipes_out_a_squad_in_silence_and_waits_is_found() {
    let (mut w, base) = base();
    w.run(15.0);
    for man in base.charlie.men() {
        w.abduct(man);
    }
    let player = w.intruder(at(3, 153));
    w.until(100.0, |w| {
        base.bravo
            .men()
            .iter()
            .any(|&m| w.status(m).attack_target == Some(player))
    });
}

#[test]
fn a_dead_man_is_called_no_more() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 1);
    let victim = w.add(private(at(5, 0)).under(squad.leader));
    w.run(2.0);
    w.kill(victim);
    w.run(3.0);
    w.log.clear();
    w.run(25.0);
    let calls = w.log.sent(squad.leader, StatusRequest);
    assert!(!calls.is_empty() && calls.iter().all(|call| call.receiver != victim));
}
