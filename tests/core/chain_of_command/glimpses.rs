use crate::prelude::*;

#[test]
fn a_glimpse_is_recorded_reported_as_possible_and_walked_to() {
    let (mut w, base) = base();
    let place = show_glimpse(&mut w, base.sentry);
    w.until(1.0, |w| w.state(base.sentry) == Investigate);
    let belief = &w.sim.contacts(base.sentry)[0];
    assert_eq!((belief.source, belief.confirmed), (Source::Glimpse, false));
    assert_at(belief.position, place, 1.5);

    w.run(2.0);
    assert_near(
        speed_of(&mut w, base.sentry, 2.0),
        Profile::default().walk_speed,
        0.3,
    );
    assert_eq!(w.log.received(base.alpha.leader, PossibleSighting).len(), 1);
    assert!(w.log.sent(base.sentry, EnemySighted).is_empty());
}

#[test]
fn a_private_checks_his_first_glimpse_alone_and_goes_back() {
    let (mut w, base) = base();
    let place = show_glimpse(&mut w, base.sentry);
    w.until(15.0, |w| w.distance(base.sentry, place) < 3.0);
    w.until(CALM_DOWN, |w| {
        w.distance(base.sentry, POST) < 0.6 && everyone_patrols(w)
    });
    let movers = w.units().into_iter().filter(|&unit| stirred(&w, unit));
    assert_eq!(movers.collect::<Vec<_>>(), [base.sentry]);
}

#[track_caller]
fn assert_squad_and_one_helper_come(w: &mut World, base: &Base) {
    let is_looking = |w: &World, man| matches!(w.state(man), Investigate | Search);
    let men = [base.alpha.men(), base.bravo.men()].concat();
    w.until(6.0, |w| men.iter().all(|&man| is_looking(w, man)));
    w.run(5.0);
    assert!(!stirred(w, base.charlie.leader));
}

#[test]
fn the_leaders_own_glimpse_moves_the_squad_and_one_helper() {
    let (mut w, base) = base();
    show_glimpse(&mut w, base.alpha.leader);
    assert_squad_and_one_helper_come(&mut w, &base);
}

#[test]
fn a_second_glimpse_within_twenty_seconds_moves_the_squad_and_one_helper() {
    let (mut w, base) = base();
    let other = w.add(private(at(30, -60)).under(base.alpha.leader).posted());
    show_glimpse(&mut w, base.sentry);
    w.run(12.0);
    show_glimpse(&mut w, other);
    assert_squad_and_one_helper_come(&mut w, &base);
}

#[test]
fn the_same_mans_second_glimpse_counts_too() {
    let (mut w, base) = base();
    show_glimpse(&mut w, base.sentry);
    w.run(6.0);
    show_glimpse(&mut w, base.sentry);
    assert_squad_and_one_helper_come(&mut w, &base);
}

#[test]
fn a_second_glimpse_after_twenty_seconds_is_checked_alone_again() {
    let (mut w, base) = base();
    let other = w.add(private(at(30, -60)).under(base.alpha.leader).posted());
    show_glimpse(&mut w, base.sentry);
    w.run(23.0);
    show_glimpse(&mut w, other);
    w.run(8.0);
    assert!(stirred(&w, other));
    assert!(!stirred(&w, base.alpha.leader) && !stirred(&w, base.bravo.leader));
}

#[test]
fn a_scout_who_goes_missing_brings_the_squad_and_one_helper() {
    let (mut w, base) = base();
    show_glimpse(&mut w, base.sentry);
    w.run(3.0);
    w.abduct(base.sentry);
    w.until(20.0, |w| stirred(w, base.alpha.leader));
    assert_squad_and_one_helper_come(&mut w, &base);
}

#[test]
fn an_option_sends_everyone_on_any_glimpse() {
    let (mut w, base) = base_in(open_field().tuned(|p| p.squad_checks_every_glimpse = true));
    show_glimpse(&mut w, base.sentry);
    assert_squad_and_one_helper_come(&mut w, &base);
}

#[test]
fn the_commander_checks_his_own_glimpse_alone() {
    let mut w = open_field();
    let hq = w.add(commander(at(0, -60)));
    let squad = w.squad(leader(at(0, 0)).under(hq), 2);
    let place = show_glimpse(&mut w, hq);
    w.until(15.0, |w| w.distance(hq, place) < 3.0);
    w.until(CALM_DOWN, everyone_patrols);
    assert!(!stirred(&w, squad.leader));
}

#[test]
fn a_noise_moves_the_squad_only_when_it_is_heard_again_after_a_pause() {
    for (pause, moves) in [(0.5, false), (8.0, true)] {
        let (mut w, base) = base();
        w.noise(BEFORE_POST, 15.0);
        w.run(pause);
        w.noise(BEFORE_POST, 15.0);
        w.run(4.0);
        assert_eq!(stirred(&w, base.alpha.leader), moves, "{pause} s apart");
    }
}

#[test]
fn a_missing_man_who_was_no_scout_is_sought_by_his_own_squad_alone() {
    let (mut w, base) = base();
    w.abduct(base.sentry);
    w.until(25.0, |w| stirred(w, base.alpha.leader));
    w.throughout(10.0, |w| !stirred(w, base.bravo.leader));
}
