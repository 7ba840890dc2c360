//! Which of two claims on a soldier wins.

use crate::prelude::*;

#[test]
fn a_soldier_whom_the_game_has_taken_over_senses_says_and_does_nothing() {
    let (mut w, base) = base();
    w.edit(base.sentry, |spec| spec.enabled = false);
    w.log.clear();
    let intruder = w.intruder(BEFORE_POST);
    w.run(3.0);
    assert_eq!(w.sim.motion(base.sentry), None);
    assert_eq!(w.belief(base.sentry, intruder), None);
    assert!(w.log.radio().all(|message| message.sender != base.sentry));

    w.edit(base.sentry, |spec| spec.enabled = true);
    w.until(3.0, |w| w.state(base.sentry) == Attack);
}

#[test]
fn his_own_contact_outranks_the_games_order_until_the_search_ends() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 3);
    w.order(squad.leader, Order::GoTo(at(80, 0)));
    let intruder = w.intruder(at(25, 3));
    w.until(10.0, |w| w.count(&squad.men(), Attack) > 0);
    w.teleport(intruder, FAR_AWAY);
    w.until(10.0, |w| w.count(&squad.men(), Search) > 0);
    w.until(CALM_DOWN, |w| w.distance(squad.leader, at(80, 0)) < 2.0);
    w.until(CALM_DOWN, |w| w.all(&squad.men(), State::Objective));
}

#[test]
fn the_games_order_outranks_a_superiors() {
    let (mut w, base) = base();
    let errand_boy = base.alpha.privates[0];
    w.order(errand_boy, Order::GoTo(at(-60, 0)));
    show_intruder(&mut w, base.sentry);
    w.until(3.0, |w| w.state(base.alpha.privates[1]) == Engage);
    w.throughout(10.0, |w| w.state(errand_boy) == State::Objective);
}

#[test]
fn the_games_order_outranks_a_noise() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    w.order(guard, Order::Hold);
    w.run(1.0);
    w.noise(at(5, 5), 20.0);
    w.throughout(5.0, |w| w.distance(guard, at(0, 0)) < 0.5);
}

#[test]
fn a_superiors_order_outranks_his_own_noise() {
    let (mut w, base) = base();
    show_intruder(&mut w, base.sentry);
    let helper = base.bravo.privates[0];
    w.until(5.0, |w| w.state(helper) == Engage);
    w.noise(w.position(helper) + at(-6, 6), 15.0);
    w.throughout(5.0, |w| w.state(helper) == Engage);
}

#[test]
fn an_order_to_an_officer_includes_his_men_until_it_is_cleared() {
    let (mut w, base) = base();
    let men = base.bravo.men();
    w.order(base.bravo.leader, Order::GoTo(at(30, 60)));
    w.until(1.0, |w| w.all(&men, State::Objective));
    w.until(15.0, |w| {
        men.iter().all(|&m| w.distance(m, at(30, 60)) < 5.0)
    });
    w.run(3.0);
    let done = |event: &UnitEvent| *event == UnitEvent::OrderCompleted;
    assert_eq!(w.log.times(base.bravo.leader, done).len(), 1);
    assert!(!stirred(&w, base.charlie.leader));

    w.order(base.bravo.leader, None);
    w.until(1.0, |w| w.all(&men, Patrol));
    w.until(30.0, |w| w.distance(base.bravo.leader, at(0, 60)) < 1.0);
}

#[test]
fn an_order_to_the_commander_moves_the_whole_command() {
    let (mut w, base) = base();
    w.order(base.hq, Order::GoTo(at(40, 60)));
    let leaders = [base.alpha.leader, base.bravo.leader, base.charlie.leader];
    w.until(40.0, |w| {
        leaders.iter().all(|&l| w.distance(l, at(40, 60)) < 12.0)
    });
}

#[test]
fn a_squad_ordered_to_follow_keeps_up_with_a_moving_place() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 2);
    w.order(squad.leader, Order::Follow(at(3, 0)));
    w.watch(20.0, |w| {
        let (unit, position) = (squad.leader, at(3.0 + 3.0 * w.now(), 0));
        w.sim.apply(Command::MoveFollowed {
            unit,
            position,
            body: None,
        });
    });
    for man in squad.men() {
        assert_at(w.position(man), at(63, 0), 10.0);
    }
}

#[test]
fn a_squad_ordered_to_attack_goes_there_and_then_hunts_the_level() {
    let level = Level::floor(at(0, -20), at(60, 20)).wall(at(45, -20), at(46, 10));
    let mut w = World::new(level).armed();
    let squad = w.squad(leader(at(5, 0)), 3);
    let lurker = w.intruder(at(55, -15));
    w.order(squad.leader, Order::Attack(at(30, 0)));
    w.until(15.0, |w| w.distance(squad.leader, at(30, 0)) < 5.0);
    w.until(180.0, |w| !w.is_alive(lurker));
}
