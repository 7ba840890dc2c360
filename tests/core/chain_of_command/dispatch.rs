use crate::prelude::*;

/// Raises the alarm at the sentry's post, and expects Charlie to be sent in Bravo's place.
#[track_caller]
fn assert_bravo_is_passed_over(w: &mut World, base: &Base) {
    let intruder = show_intruder(w, base.sentry);
    w.until(6.0, |w| w.state(base.charlie.leader) == Engage);
    let incidents = w.sim.incidents(base.hq);
    let incident = incidents
        .iter()
        .find(|i| i.contact.target == Some(intruder));
    assert_eq!(incident.unwrap().helpers, [base.charlie.leader]);
}

/// Ten squads in a line, 50 m apart, the first at the origin.
fn ten_squads(w: &mut World, hq: UnitId) -> Vec<Squad> {
    (0..10)
        .map(|index| w.squad(leader(at(0, 50 * index)).under(hq), 2))
        .collect()
}

fn squads_that_stirred(w: &World, squads: &[Squad]) -> Vec<usize> {
    (0..squads.len())
        .filter(|&index| stirred(w, squads[index].leader))
        .collect()
}

fn big_field() -> World {
    World::new(Level::floor(at(-600, -600), at(600, 600)))
}

#[test]
fn reports_of_one_target_from_two_squads_are_one_incident() {
    let (mut w, base) = base();
    let other = w.add(
        private(at(20, -30))
            .facing(WEST)
            .under(base.bravo.leader)
            .posted(),
    );
    let intruder = show_intruder(&mut w, base.sentry);
    w.until(3.0, |w| w.state(other) == Attack);
    w.run(5.0);
    let incidents = w.sim.incidents(base.hq);
    assert_eq!(incidents.len(), 1);
    assert_eq!(incidents[0].contact.target, Some(intruder));
}

#[test]
fn two_targets_are_two_incidents() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    show_intruder(&mut w, base.charlie.leader);
    w.run(3.0);
    assert_eq!(w.sim.incidents(base.hq).len(), 2);
}

#[test]
fn nameless_reports_merge_by_place() {
    let (mut w, base) = base();
    let mut report = |position| {
        w.sim.apply(Command::Sighting {
            target: None,
            position,
            elevation: 0.0,
            recipient: Some(base.hq),
            confirmed: false,
        });
        w.run(1.5);
        w.sim.incidents(base.hq).len()
    };
    assert_eq!(
        [at(50, 0), at(52, 2), at(50, 140)].map(&mut report),
        [1, 1, 2]
    );
}

#[test]
fn the_squad_sent_is_the_nearest_by_its_last_report() {
    let (mut w, base) = base();
    for (index, man) in base.charlie.men().into_iter().enumerate() {
        w.teleport(man, at(-50, -30 + index as i32));
        w.edit(man, |spec| spec.route = Route::default());
    }
    w.root(base.charlie.leader);
    w.run(15.0);
    assert_bravo_is_passed_over(&mut w, &base);
}

#[test]
fn a_squad_set_to_stay_at_its_post_is_not_sent() {
    let (mut w, base) = base();
    w.edit(base.bravo.leader, |spec| spec.stay_at_post = true);
    assert_bravo_is_passed_over(&mut w, &base);
    assert!(!stirred(&w, base.bravo.leader));
}

#[test]
fn a_squad_ordered_to_hold_is_not_sent() {
    let (mut w, base) = base();
    w.order(base.bravo.leader, Order::Hold);
    assert_bravo_is_passed_over(&mut w, &base);
}

#[test]
fn a_squad_on_an_objective_is_not_sent() {
    let (mut w, base) = base();
    let gate = place(&mut w, at(10, 60));
    for man in base.bravo.men() {
        w.edit(man, |spec| spec.objective = Some(gate));
    }
    assert_bravo_is_passed_over(&mut w, &base);
}

#[test]
fn a_squad_that_is_fighting_is_not_sent() {
    let (mut w, base) = base();
    let delta = w.squad(leader(at(0, 130)).under(base.hq), 2);
    show_intruder(&mut w, base.bravo.leader);
    w.root(delta.leader);
    w.edit(base.alpha.leader, |spec| spec.stay_at_post = true);
    w.until(5.0, |w| w.state(delta.leader) == Engage);
    assert_bravo_is_passed_over(&mut w, &base);
}

#[test]
fn a_silent_squad_is_not_sent() {
    let (mut w, base) = base();
    let delta = w.squad(leader(at(0, 115)).under(base.hq), 2);
    w.edit(base.alpha.leader, |spec| spec.stay_at_post = true);
    for man in base.bravo.men() {
        w.edit(man, |spec| spec.radio_enabled = false);
    }
    w.until(25.0, |w| w.state(delta.leader) == Investigate);
    let intruder = show_intruder(&mut w, base.sentry);
    w.run(2.0);
    let incidents = w.sim.incidents(base.hq);
    let incident = incidents
        .iter()
        .find(|i| i.contact.target == Some(intruder));
    assert_eq!(incident.unwrap().helpers.len(), 1);
    assert_ne!(incident.unwrap().helpers, [base.bravo.leader]);
}

#[test]
fn of_ten_squads_seven_keep_patrolling_however_long_the_fight() {
    let mut w = big_field();
    let hq = w.add(commander(None));
    let squads = ten_squads(&mut w, hq);
    show_intruder(&mut w, squads[0].leader);
    w.run(5.0);
    assert_eq!(squads_that_stirred(&w, &squads), [0, 1]);
    w.until(20.0, |w| w.count(&squads[1].men(), Attack) > 0);
    w.run(120.0);
    assert_eq!(squads_that_stirred(&w, &squads), [0, 1, 2]);
}

#[test]
fn one_more_squad_goes_when_a_helper_falls_silent() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.state(base.bravo.leader) == Engage);
    for man in base.bravo.men() {
        w.abduct(man);
    }
    w.until(25.0, |w| stirred(w, base.charlie.leader));
}

#[test]
fn a_sighting_repeated_again_and_again_never_empties_the_base() {
    let mut w = big_field();
    let hq = w.add(commander(None));
    let squads = ten_squads(&mut w, hq);
    let intruder = w.intruder(at(10, 0));
    for _ in 0..20 {
        let witness = squads[0].leader;
        w.teleport(intruder, w.position(witness) + w.facing(witness) * 6.0);
        w.run(3.0);
        w.teleport(intruder, FAR_AWAY);
        w.run(6.0);
        let leaders: Vec<UnitId> = squads.iter().map(|squad| squad.leader).collect();
        assert!(w.count(&leaders, Patrol) >= 7);
    }
}

fn commander_and_one_squad(w: &mut World) -> (UnitId, Squad) {
    let hq = w.add(commander(at(0, 70)));
    (hq, w.squad(leader(at(0, 0)).under(hq), 2))
}

#[test]
fn with_no_squad_free_the_commander_goes_himself_and_keeps_commanding() {
    let mut w = open_field();
    let (hq, squad) = commander_and_one_squad(&mut w);
    show_intruder(&mut w, squad.leader);
    w.until(3.0, |w| w.state(hq) == Engage);
    w.until(25.0, |w| w.state(hq) == Attack);

    w.kill(squad.leader);
    w.until(30.0, |w| w.status(squad.privates[0]).rank == Rank::Leader);
}

#[test]
fn a_commander_can_be_told_never_to_go_himself() {
    let mut w = open_field().tuned(|p| p.goes_himself = false);
    let (hq, squad) = commander_and_one_squad(&mut w);
    show_intruder(&mut w, squad.leader);
    w.throughout(20.0, |w| !w.is_moving(hq));
    assert_eq!(w.sim.incidents(hq).len(), 1);
}

#[test]
fn a_commander_with_a_squad_to_send_stays_back() {
    let mut w = open_field();
    let (hq, squad) = commander_and_one_squad(&mut w);
    let reserve = w.squad(leader(at(-120, 0)).under(hq), 2);
    show_intruder(&mut w, squad.leader);
    w.throughout(10.0, |w| !w.is_moving(hq));
    assert_eq!(w.state(reserve.leader), Engage);
}

#[test]
fn the_commanders_own_sighting_calls_every_available_squad() {
    let mut w = big_field();
    let hq = w.add(commander(at(0, -60)));
    let squads = ten_squads(&mut w, hq);
    w.edit(squads[4].leader, |spec| spec.stay_at_post = true);
    show_intruder(&mut w, hq);
    w.run(3.0);
    assert_eq!(
        squads_that_stirred(&w, &squads),
        [0, 1, 2, 3, 5, 6, 7, 8, 9]
    );
}

#[test]
fn with_that_switched_off_it_calls_one() {
    let mut w = big_field().tuned(|p| p.own_sighting_calls_all = false);
    let hq = w.add(commander(at(0, -60)));
    let squads = ten_squads(&mut w, hq);
    show_intruder(&mut w, hq);
    w.run(3.0);
    assert_eq!(squads_that_stirred(&w, &squads), [0]);
}

#[test]
fn a_confirmed_report_takes_a_squad_from_a_possible_one() {
    let (mut w, base) = base();
    w.edit(base.charlie.leader, |spec| spec.stay_at_post = true);
    show_glimpse(&mut w, base.charlie.leader);
    w.until(5.0, |w| w.state(base.bravo.leader) == Investigate);
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.all(&base.bravo.men(), Engage));
}

#[test]
fn his_own_contact_takes_a_man_from_a_confirmed_report() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    w.until(5.0, |w| w.state(base.bravo.leader) == Engage);
    w.run(1.0);
    let in_the_way = show_intruder(&mut w, base.bravo.leader);
    w.run(3.0);
    assert_eq!(w.status(base.bravo.leader).attack_target, Some(in_the_way));
}

#[test]
fn a_rumour_never_ends_a_firefight() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 2);
    let here = show_intruder(&mut w, squad.leader);
    w.until(5.0, |w| w.all(&squad.men(), Attack));
    let elsewhere = w.intruder(at(-80, 0));
    w.watch(10.0, |w| {
        w.tip_off(squad.leader, elsewhere);
        assert!(w.all(&squad.men(), Attack));
        assert_eq!(w.status(squad.leader).attack_target, Some(here));
    });
}

#[test]
fn two_alarms_never_bounce_a_squad_between_them() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq), 2);
    let (first, second) = (w.intruder(at(100, 0)), w.intruder(at(-60, 0)));
    w.tip_off(hq, first);
    w.run(2.0);
    for _ in 0..7 {
        let before = w.position(squad.leader).x;
        for alarm in [second, first] {
            w.tip_off(hq, alarm);
            w.tip_off(squad.leader, alarm);
            w.run(1.1);
        }
        assert_less(before + 6.0, w.position(squad.leader).x);
    }
}

#[test]
fn an_incident_follows_the_newest_report() {
    let (mut w, base) = base();
    let intruder = w.intruder(at(80, 0));
    for place in [at(80, 0), at(80, 40)] {
        w.teleport(intruder, place);
        w.tip_off(base.hq, intruder);
        w.run(2.0);
        assert_at(w.sim.incidents(base.hq)[0].contact.position, place, 0.1);
    }
}
