use super::*;

#[test]
fn a_squad_given_a_place_goes_there_and_stays() {
    let mut w = open_field();
    let gate = place(&mut w, at(40, 0));
    let men = w.squad(leader(at(0, 0)).bound_for(gate), 3).men();
    w.until(1.0, |w| w.all(&men, State::Objective));
    let gathered = |w: &World| men.iter().all(|&man| w.distance(man, at(40, 0)) < 6.0);
    w.until(15.0, gathered);
    w.throughout(30.0, gathered);
}

#[test]
fn the_way_there_can_be_given_as_a_route() {
    let mut w = open_field();
    let gate = place(&mut w, at(40, 0));
    let via = [at(10, 20), at(30, -20)];
    let raider = private(at(0, 0)).bound_for(gate);
    let raider = w.add(raider.with(|spec| spec.objective_route = via.into()));
    for stop in [via[0], via[1], at(40, 0)] {
        w.until(15.0, |w| w.distance(raider, stop) < 3.0);
    }
}

#[test]
fn after_a_fight_the_route_resumes_where_it_was_left() {
    let mut w = open_field();
    let gate = place(&mut w, at(80, 0));
    let recruit = leader(at(0, 0)).bound_for(gate);
    let men = w
        .squad(
            recruit.with(|spec| spec.objective_route = vec![at(10, 0), at(60, 30)]),
            1,
        )
        .men();
    w.run(5.0);
    let enemy = w.intruder(w.position(men[0]) + w.facing(men[0]) * 12.0);
    w.until(4.0, |w| men.iter().any(|&man| is_active(w, man)));
    let fighter = *men.iter().find(|&&man| is_active(&w, man)).unwrap();
    w.kill(enemy);
    w.until(20.0, |w| {
        assert_less(14.0, w.position(fighter).x);
        w.distance(fighter, at(60, 30)) < 4.0
    });
    w.until(15.0, |w| w.distance(fighter, at(80, 0)) < 5.0);
}

#[test]
fn objectives_chain() {
    let mut w = open_field();
    let exit = place(&mut w, at(40, 40));
    let trigger = w.sim.add_objective(ObjectiveSpec {
        next: Some(exit),
        ..objective(KEYPAD, keypad(2.0, 1))
    });
    let men = w.squad(leader(at(20, 0)).bound_for(trigger), 2).men();
    w.until(15.0, |w| report(w, trigger).completed);
    w.until(20.0, |w| {
        men.iter().all(|&man| w.distance(man, at(40, 40)) < 6.0)
    });
    assert_eq!(w.status(men[2]).objective, Some(exit));
}

#[test]
fn an_objective_can_be_changed_or_cancelled_in_mid_fight() {
    let mut w = open_field().profile(charger());
    let (first, second) = (place(&mut w, at(100, 0)), place(&mut w, at(0, 60)));
    let raider = w.add(private(at(0, 0)).bound_for(first));
    let enemy = w.intruder(at(25, 3));
    w.until(8.0, |w| !w.log.attacks(raider, enemy).is_empty());
    w.edit(raider, |spec| spec.objective = Some(second));
    w.until(25.0, |w| w.distance(raider, at(0, 60)) < 4.0);

    w.sim.remove_objective(second);
    w.until(CALM_DOWN, |w| w.state(raider) == Patrol);
    assert_eq!(w.status(raider).objective, None);
}

#[test]
fn a_level_can_hold_several_triggers() {
    let mut w = open_field();
    let triggers = [at(30, 0), at(0, 30)].map(|centre| {
        let trigger = w
            .sim
            .add_objective(objective(centre, keypad_at(centre, 3.0, 1)));
        w.squad(leader(centre * 0.3).bound_for(trigger), 1);
        trigger
    });
    w.until(15.0, |w| {
        triggers.iter().all(|&trigger| report(w, trigger).completed)
    });
}

#[test]
fn a_destructible_objective_is_shot_when_no_enemy_is_in_view_and_its_death_completes_it() {
    let mut w = open_field().profile(rifleman()).armed();
    let generator = w.target(TargetKind::Obstacle { width: 1.0 }, at(50, 0), WEST);
    let target = w.sim.add_objective(ObjectiveSpec {
        kind: ObjectiveKind::Destroy(generator),
        ..objective(at(50, 0), TriggerSpec::default())
    });
    w.squad(leader(at(0, 0)).bound_for(target), 2);
    w.until(40.0, |w| report(w, target).completed);
    assert!(!w.is_alive(generator));
}

#[test]
fn raiders_still_report_panic_and_get_a_new_leader() {
    let mut w = open_field().profile(charger());
    let gate = place(&mut w, at(120, 0));
    let hq = w.add(commander(None));
    let squad = w.squad(leader(at(0, 0)).under(hq).bound_for(gate), 3);
    let enemy = w.intruder(at(20, 4));
    w.until(6.0, |w| w.belief(hq, enemy).is_some());
    w.kill(enemy);
    w.teleport(
        squad.leader,
        w.position(squad.privates[0]) + w.facing(squad.privates[0]) * 3.0,
    );
    w.kill(squad.leader);
    w.until(4.0, |w| w.status(squad.privates[0]).panicked);
    w.until(15.0, |w| w.status(squad.privates[0]).rank == Rank::Leader);
    w.until(60.0, |w| {
        squad
            .privates
            .iter()
            .all(|&man| w.distance(man, at(120, 0)) < 6.0)
    });
}

#[test]
fn a_commander_never_pulls_raiders_off_the_job() {
    let mut w = open_field();
    let gate = place(&mut w, at(120, 0));
    let hq = w.add(commander(at(0, -40)).facing(WEST));
    let men = w.squad(leader(at(0, 0)).under(hq).bound_for(gate), 3).men();
    show_intruder(&mut w, hq);
    w.throughout(30.0, |w| w.all(&men, State::Objective));
    assert_at(w.position(men[0]), at(120, 0), 6.0);
}

#[test]
fn arrival_at_a_place_is_signalled_once_and_not_before() {
    let mut w = open_field();
    let gate = place(&mut w, at(30, 0));
    let raider = w.add(private(at(0, 0)).bound_for(gate));
    let arrivals = |w: &World| w.log.times(raider, |e| *e == UnitEvent::OrderCompleted);
    w.until(15.0, |w| !arrivals(w).is_empty());
    assert_at(w.position(raider), at(30, 0), 2.0);
    w.run(5.0);
    assert_eq!(arrivals(&w).len(), 1);
}

#[test]
fn a_finished_link_of_a_chain_can_be_removed_and_its_route_is_not_walked_on() {
    let mut w = open_field();
    let exit = place(&mut w, at(40, 40));
    let trigger = w.sim.add_objective(ObjectiveSpec {
        next: Some(exit),
        ..objective(KEYPAD, keypad(2.0, 0))
    });
    let raider = private(at(20, 0)).bound_for(trigger);
    let raider = w.add(raider.with(|spec| spec.objective_route = vec![at(140, 0)]));
    w.until(15.0, |w| report(w, trigger).completed);
    w.run(1.0);
    w.sim.remove_objective(trigger);
    w.until(12.0, |w| w.distance(raider, at(40, 40)) < 3.0);
}

#[test]
fn the_death_of_a_target_that_an_order_has_put_aside_does_not_complete_the_order() {
    let mut w = open_field();
    let (position, name) = (at(0, 90), "Generator".into());
    let target = w.intruder(position);
    let kind = ObjectiveKind::Destroy(target);
    let goal = w.sim.add_objective(ObjectiveSpec {
        name,
        position,
        kind,
        next: None,
    });
    let man = w.add(private(at(0, 0)).bound_for(goal));
    w.order(man, Order::GoTo(at(30, 0)));
    w.run(1.0);
    w.kill(target);
    let completions = |w: &World| {
        w.log
            .times(man, |event| *event == UnitEvent::OrderCompleted)
            .len()
    };
    w.until(10.0, |w| completions(w) > 0);
    assert_at(w.position(man), at(30, 0), 1.0);
}
