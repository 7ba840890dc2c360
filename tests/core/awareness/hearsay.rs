use crate::prelude::*;

fn without_fading(profile: &mut Profile) {
    profile.awareness_decay = 0.0;
    profile.hearsay_half_distance = 0.0;
    profile.hearsay_half_life = 0.0;
}

fn root_everyone(w: &mut World, base: &Base) {
    for unit in w.units().into_iter().filter(|&unit| unit != base.hq) {
        w.root(unit);
    }
}

/// The awareness of the helper squad's leader as the alarm reaches him.
fn helpers_awareness(tuning: fn(&mut Profile)) -> f32 {
    let (mut w, base) = base_in(open_field().tuned(without_fading).tuned(tuning));
    show_intruder(&mut w, base.sentry);
    w.until(8.0, |w| w.state(base.bravo.leader) == Engage);
    w.status(base.bravo.leader).awareness
}

#[test]
fn hearsay_loses_a_fifth_at_each_hop() {
    let (mut w, base) = base_in(open_field().tuned(without_fading));
    root_everyone(&mut w, &base);
    show_intruder(&mut w, base.sentry);
    w.run(5.0);
    for (unit, expected) in [
        (base.sentry, 1.0),
        (base.alpha.leader, 0.8),
        (base.alpha.privates[0], 0.64),
        (base.hq, 0.64),
        (base.bravo.leader, 0.512),
        (base.bravo.privates[0], 0.41),
        (base.charlie.leader, 0.0),
    ] {
        assert_near(w.status(unit).awareness, expected, 0.001);
    }
}

#[test]
fn hearsay_is_worth_less_with_distance() {
    assert_less(helpers_awareness(|p| p.hearsay_half_distance = 100.0), 0.4);
}

#[test]
fn hearsay_is_worth_less_with_age() {
    assert_less(helpers_awareness(|p| p.hearsay_half_life = 2.0), 0.4);
}

#[test]
fn reports_combine_by_maximum_and_never_by_sum() {
    let (mut w, base) = base_in(open_field().tuned(without_fading));
    for z in [-28, -32] {
        w.add(private(at(0, z)).under(base.alpha.leader).posted());
    }
    root_everyone(&mut w, &base);
    show_intruder(&mut w, base.sentry);
    w.intruder(at(10, -33));
    w.run(6.0);
    assert_near(w.status(base.alpha.leader).awareness, 0.8, 0.001);
}

#[test]
fn a_belief_names_its_witness_relays_and_age() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.teleport(intruder, FAR_AWAY);
    w.run(4.0);
    let belief = w.belief(base.bravo.privates[0], intruder).unwrap();
    assert_eq!(belief.witness, Some(base.sentry));
    assert_eq!(
        belief.relays,
        [base.alpha.leader, base.hq, base.bravo.leader]
    );
    assert_near(belief.age, 4.0, 0.3);
    assert_at(belief.position, BEFORE_POST, 0.1);
    assert!(!belief.first_hand && !belief.visible && belief.confidence < 0.42);
}

#[test]
fn an_observation_is_handled_once_and_never_returned_to_its_source() {
    let (mut w, base) = base();
    let intruder = show_intruder(&mut w, base.sentry);
    w.teleport(intruder, FAR_AWAY);
    w.run(CALM_DOWN);
    let reports: Vec<_> = w.log.radio().filter(|m| m.kind == EnemySighted).collect();
    assert!(reports.len() >= 7);
    for report in &reports {
        let contact = report.contact.as_ref().unwrap();
        assert_ne!(Some(report.receiver), contact.witness);
        assert!(!contact.relays.contains(&report.receiver));
    }
    for unit in w.units() {
        assert!(w.log.received(unit, EnemySighted).len() <= 1);
    }
}

#[test]
fn the_newest_news_wins_even_when_older_news_arrives_later() {
    let (mut w, base) = base();
    w.tune(base.sentry, |p| p.radio_delay = 4.0);
    let intruder = show_intruder(&mut w, base.sentry);
    w.teleport(intruder, at(200, 0));
    w.run(1.0);
    w.tip_off(base.alpha.leader, intruder);
    w.until(5.0, |w| {
        !w.log.received(base.alpha.leader, EnemySighted).is_empty()
    });
    w.run(0.5);
    assert_at(
        w.belief(base.alpha.leader, intruder).unwrap().position,
        at(200, 0),
        0.1,
    );
}

#[test]
fn a_closed_incident_ignores_older_news() {
    let (mut w, base) = base();
    let slow = private(at(25, -30)).facing(WEST).under(base.hq).posted();
    let slow = w.add(slow.tuned(|p| p.radio_delay = 12.0));
    w.tune(base.hq, |p| p.roll_call_interval = 0.0);
    w.root(slow);
    let intruder = show_intruder(&mut w, base.sentry);
    w.until(3.0, |w| !w.log.sent(slow, EnemySighted).is_empty());
    w.tune(slow, |p| p.sight_range = 0.0);
    w.run(3.0);
    w.kill(intruder);
    w.until(4.0, |w| w.sim.incidents(base.hq).is_empty());
    w.throughout(20.0, |w| w.sim.incidents(base.hq).is_empty());
    assert!(
        w.log
            .received(base.hq, EnemySighted)
            .iter()
            .any(|m| m.sender == slow)
    );
}

#[test]
fn a_calmed_base_can_be_alerted_again_any_number_of_times() {
    let (mut w, base) = base();
    let intruder = w.intruder(FAR_AWAY);
    for _ in 0..5 {
        w.teleport(
            intruder,
            w.position(base.sentry) + w.facing(base.sentry) * 8.0,
        );
        w.until(6.0, |w| w.all(&base.bravo.men(), Engage));
        w.teleport(intruder, FAR_AWAY);
        w.until(CALM_DOWN, everyone_patrols);
        w.run(120.0);
    }
}

#[test]
fn awareness_decays_but_a_man_who_has_had_contact_stays_wary_for_minutes() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.teleport(intruder, FAR_AWAY);
    w.run(120.0);
    assert_near(
        w.status(guard).awareness,
        Profile::default().wary_awareness,
        0.01,
    );
    w.until(120.0, |w| w.status(guard).awareness == 0.0);
}

#[test]
fn a_loss_leaves_the_squad_wary() {
    let (mut w, base) = base();
    w.kill(base.bravo.leader);
    w.run(120.0);
    assert_less(0.25, w.status(base.bravo.privates[1]).awareness);
}

#[test]
fn a_mere_noise_is_soon_forgotten() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    w.noise(at(5, 0), 10.0);
    w.until(1.0, |w| w.status(guard).awareness > 0.0);
    w.until(60.0, |w| w.status(guard).awareness == 0.0);
}
