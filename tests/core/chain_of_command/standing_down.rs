use crate::prelude::*;

#[test]
fn reaching_attack_range_only_requests_attacks() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| !w.log.attacks(base.sentry, intruder).is_empty());
    assert_less(w.distance(base.sentry, BEFORE_POST), 1.3);
    w.run(4.5);
    let attacks = w.log.attacks(base.sentry, intruder);
    assert_eq!(attacks.len(), 5, "{attacks:?}");
    assert_eq!(w.state(base.sentry), Attack);
    assert!(w.log.radio().all(|message| message.kind != EnemyDead));
}

#[test]
fn a_death_that_was_seen_sends_everyone_back() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.all(&base.bravo.men(), Engage));
    w.kill(intruder);
    w.until(6.0, everyone_patrols);
    assert!(!w.log.received(base.hq, EnemyDead).is_empty());
    assert!(w.sim.incidents(base.hq).is_empty());
    w.until(40.0, |w| w.distance(base.bravo.leader, at(0, 60)) < 1.0);
}

#[test]
fn a_death_that_nobody_saw_is_not_reported() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.teleport(intruder, FAR_AWAY);
    w.run(0.5);
    w.kill(intruder);
    w.until(10.0, |w| w.state(base.sentry) == Search);
    w.until(CALM_DOWN, everyone_patrols);
    assert!(w.log.radio().all(|message| message.kind != EnemyDead));
}

#[test]
fn a_death_ends_only_that_targets_incident() {
    let (mut w, base) = base();
    let first = show_intruder(&mut w, base.sentry);
    let second = show_intruder(&mut w, base.charlie.leader);
    w.run(3.0);
    w.kill(first);
    w.run(5.0);
    let incidents = w.sim.incidents(base.hq);
    let targets: Vec<_> = incidents.iter().map(|i| i.contact.target).collect();
    assert_eq!(targets, [Some(second)]);
    assert!(w.all(&base.charlie.men(), Attack));
}

#[test]
fn a_target_is_lost_after_two_seconds_of_grace() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.teleport(intruder, FAR_AWAY);
    let lost = |event: &UnitEvent| matches!(event, UnitEvent::ContactLost(_));
    assert_near(
        w.until(4.0, |w| !w.log.times(guard, lost).is_empty()),
        2.0,
        0.35,
    );
}

#[test]
fn a_target_who_ducks_out_for_a_second_was_never_lost() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.log.clear();
    w.teleport(intruder, FAR_AWAY);
    w.run(1.0);
    w.teleport(intruder, at(12, 0));
    w.run(5.0);
    let changed =
        |e: &UnitEvent| matches!(e, UnitEvent::ContactLost(_) | UnitEvent::ContactGained(_));
    assert!(w.log.times(guard, changed).is_empty() && !stirred(&w, guard));
}

#[test]
fn a_lost_target_is_run_after_searched_for_and_given_up() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.teleport(intruder, FAR_AWAY);
    w.until(4.0, |w| w.distance(base.sentry, BEFORE_POST) < 2.0);
    w.until(3.0, |w| w.state(base.sentry) == Search);
    w.until(CALM_DOWN, everyone_patrols);
    w.run(3.0);
    assert!(!w.log.received(base.hq, AllClear).is_empty());
    assert!(w.sim.incidents(base.hq).is_empty());
    w.until(80.0, |w| {
        w.distance(base.sentry, POST) < 0.6 && w.distance(base.bravo.leader, at(0, 60)) < 0.6
    });
}

#[test]
fn a_helper_still_on_its_way_is_called_back_when_the_incident_closes() {
    let (mut w, base) = base();
    w.edit(base.bravo.leader, |spec| spec.stay_at_post = true);
    for man in base.charlie.men() {
        w.tune(man, |p| p.run_speed = 1.0);
    }
    let intruder = show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.state(base.charlie.leader) == Engage);
    w.teleport(intruder, FAR_AWAY);
    w.until(CALM_DOWN, everyone_patrols);
    assert!(!w.log.received(base.charlie.leader, Resume).is_empty());
}

#[test]
fn a_leaders_all_clear_waits_until_no_member_has_contact() {
    let (mut w, base) = base();
    for man in base.alpha.men() {
        w.tune(man, |p| p.run_speed = 2.0);
    }
    w.edit(base.bravo.leader, |spec| spec.stay_at_post = true);
    w.edit(base.charlie.leader, |spec| spec.stay_at_post = true);
    let intruder = show_intruder(&mut w, base.sentry);
    w.walk(intruder, &[at(380, -30)], 4.0);
    w.run(80.0);
    assert_eq!(w.state(base.sentry), Attack);
    assert!(w.log.sent(base.alpha.leader, AllClear).is_empty());

    w.teleport(intruder, FAR_AWAY);
    w.until(90.0 + CALM_DOWN, |w| {
        !w.log.sent(base.alpha.leader, AllClear).is_empty()
    });
}

#[test]
fn a_place_that_cannot_be_reached_is_searched_from_nearby_and_given_up() {
    let mut w = World::new(Level::open().cell(at(30, 0), 5.0));
    let squad = w.squad(leader(at(0, 0)), 2);
    let intruder = w.intruder(at(30, 0));
    w.tip_off(squad.leader, intruder);
    w.until(15.0, |w| w.state(squad.leader) == Search);
    assert_at(w.position(squad.leader), at(30, 0), 9.0);
    w.until(CALM_DOWN, everyone_patrols);
}

#[test]
fn a_path_that_has_failed_is_not_asked_for_over_and_over() {
    let mut w = World::new(Level::floor(at(-20, -20), at(40, 20)).ditch(at(6, -20), at(9, 20)));
    let guard = w.add(private(at(0, 0)));
    show_intruder(&mut w, guard);
    w.run(30.0);
    let across = w.log.paths.iter().filter(|(_, query)| query.to.x > 6.0);
    assert_less(across.count() as f32, 10.0);
}

#[test]
fn a_man_who_makes_no_progress_searches_from_where_he_is_and_gives_up() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = w.intruder(at(60, 0));
    w.root(guard);
    w.tip_off(guard, intruder);
    w.until(1.0, |w| w.state(guard) == Engage);
    w.until(15.0, |w| w.state(guard) == Search);
    w.until(CALM_DOWN, everyone_patrols);
}

#[test]
fn a_target_taken_out_of_the_world_is_given_up() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.run(4.0);
    w.remove_body(intruder);
    w.until(CALM_DOWN, |w| {
        everyone_patrols(w) && w.sim.census().incidents == 0
    });
}

#[test]
fn word_of_a_death_reaches_the_men_who_did_not_see_it() {
    let mut w = open_field();
    let chief = w.add(leader(at(0, 0)));
    let straggler = w.add(private(at(-120, 0)).under(chief));
    let intruder = show_intruder(&mut w, chief);
    w.until(2.0, |w| w.state(straggler) == Engage);
    w.kill(intruder);
    w.until(3.0, |w| w.state(straggler) == Patrol);
    assert_eq!(w.log.received(straggler, EnemyDead).len(), 1);
}

#[test]
fn each_private_reports_all_clear_and_his_leader_follows_the_last_at_once() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq), 2);
    let intruder = show_intruder(&mut w, squad.leader);
    w.teleport(intruder, FAR_AWAY);
    w.until(CALM_DOWN, everyone_patrols);
    w.run(1.0);
    for man in squad.men() {
        assert_eq!(w.log.sent(man, AllClear).len(), 1);
    }
}

#[test]
fn an_incident_that_nobody_can_be_sent_to_lapses() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    w.squad(leader(at(0, 0)).under(hq).posted(), 1);
    let intruder = w.intruder(FAR_AWAY);
    w.tip_off(hq, intruder);
    w.run(5.0);
    assert_eq!(w.sim.incidents(hq).len(), 1);
    w.until(120.0, |w| w.sim.incidents(hq).is_empty());
}

#[test]
fn a_death_is_seen_even_if_the_game_frees_the_body_at_once() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.kill(intruder);
    w.remove_body(intruder);
    w.until(1.0, |w| !w.log.sent(base.sentry, EnemyDead).is_empty());
}

#[test]
fn a_man_whose_enemy_falls_goes_after_another_whom_he_has_just_seen() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let (first, second) = (w.intruder(at(8, 0)), w.intruder(at(15, 2)));
    w.until(4.0, |w| {
        w.belief(guard, second).is_some_and(|it| it.confirmed)
    });
    w.teleport(second, FAR_AWAY);
    w.run(3.0);
    w.kill(first);
    w.until(4.0, |w| w.distance(guard, at(15, 2)) < 2.0);
}
