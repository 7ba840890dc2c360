use crate::prelude::*;

/// Kills a man in front of `witness`, and waits for the squad to take it in.
fn kill_in_view(w: &mut World, victim: UnitId, witness: UnitId) {
    w.teleport(victim, w.position(witness) + w.facing(witness) * 2.0);
    w.kill(victim);
    w.run(3.5);
}

/// The times at which a man's idea of his squad's centre changes.
fn check_ins(w: &mut World, man: UnitId, seconds: f32) -> Vec<f32> {
    let (mut times, mut centre) = (Vec::new(), w.status(man).squad_centre);
    w.watch(seconds, |w| {
        let now = w.status(man).squad_centre;
        if std::mem::replace(&mut centre, now) != now {
            times.push(w.now());
        }
    });
    times
}

#[test]
fn friend_and_foe_alike_have_traits_and_know_their_squad() {
    let mut w = open_field().tuned(|p| (p.aggression, p.hiding, p.stealth) = (0.7, 0.2, 0.1));
    for (x, side) in [(0, GUARDS), (200, INTRUDERS)] {
        let squad = w.squad(leader(at(x, 0)).side(side), 2);
        w.run(2.0);
        let status = w.status(squad.privates[0]);
        assert_near(status.aggression, 0.7, 0.001);
        assert_near(status.hiding, 0.2, 0.001);
        assert_near(status.stealth, 0.1, 0.001);
        assert_eq!(status.squad_leader, Some(squad.leader));
        let mates = w.sim.squadmates(squad.privates[0]);
        assert_eq!(mates, [squad.leader, squad.privates[1]]);
    }
}

#[test]
fn squadmates_check_in_every_second_and_every_three_in_panic() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 3);
    w.order(squad.leader, Order::GoTo(at(300, 0)));
    w.run(2.0);
    let man = squad.privates[2];
    assert_near(check_ins(&mut w, man, 12.0).len() as f32, 12.0, 1.0);

    w.kill(squad.leader);
    w.until(4.0, |w| w.status(man).panicked);
    w.run(1.5);
    assert_near(check_ins(&mut w, man, 12.0).len() as f32, 4.0, 1.0);
}

#[test]
fn check_ins_are_not_radio_and_a_missed_one_raises_nothing() {
    let mut w = open_field().tuned(|p| p.roll_call_interval = 0.0);
    let squad = w.squad(leader(at(0, 0)), 3);
    w.run(5.0);
    w.abduct(squad.privates[2]);
    w.throughout(30.0, everyone_patrols);
    assert_eq!(w.log.radio().count(), 0);
    assert_eq!(
        w.status(squad.leader).aggression,
        Profile::default().aggression
    );
}

#[test]
fn learning_of_the_leaders_death_starts_a_panic_that_promotion_ends() {
    let (mut w, base) = base();
    let men = &base.bravo.privates;
    let calm_hiding = w.status(men[1]).hiding;
    w.kill(base.bravo.leader);
    w.until(4.0, |w| men.iter().all(|&man| w.status(man).panicked));
    w.run(0.5);
    let panicked_hiding = w.status(men[1]).hiding;

    w.until(12.0, |w| w.status(men[0]).rank == Rank::Leader);
    w.until(1.5, |w| men.iter().all(|&man| !w.status(man).panicked));
    w.run(1.5);
    assert_less(calm_hiding, w.status(men[1]).hiding);
    assert_less(w.status(men[1]).hiding, panicked_hiding);
    let changed = |event: &UnitEvent| matches!(event, UnitEvent::PanicChanged(_));
    assert_eq!(w.log.times(men[1], changed).len(), 2);
}

#[test]
fn a_leaders_death_that_nobody_knows_of_starts_no_panic() {
    let (mut w, base) = base();
    w.abduct(base.bravo.leader);
    w.throughout(40.0, |w| !w.status(base.bravo.privates[1]).panicked);
}

#[test]
fn with_nobody_promoted_panic_fades_after_twenty_seconds() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 2);
    w.kill(squad.leader);
    w.until(4.0, |w| w.status(squad.privates[0]).panicked);
    assert_near(
        w.until(30.0, |w| !w.status(squad.privates[0]).panicked),
        20.0,
        0.5,
    );
    w.throughout(60.0, |w| !w.status(squad.privates[0]).panicked);
}

#[test]
fn formation_breaks_in_panic() {
    let mut w = open_field().tuned(|p| p.search_time = 0.0);
    let squad = w.squad(leader(at(0, 0)).route(&[at(200, 0), at(0, 0)]), 4);
    w.run(5.0);
    let width = |w: &World| {
        let centre = squad.privates.iter().map(|&m| w.position(m)).sum::<Vec3>() / 4.0;
        mean(squad.privates.iter().map(|&man| w.distance(man, centre)))
    };
    let in_formation = width(&w);
    w.kill(squad.leader);
    w.until(15.0, |w| width(w) > in_formation * 1.5);
}

#[test]
fn each_known_loss_costs_a_tenth_of_aggression_once() {
    let mut w = open_field();
    let squad = w.squad(leader(at(0, 0)), 5);
    let mut before = w.status(squad.leader);
    for (&victim, expected) in squad.privates.iter().zip([0.5, 0.4, 0.3]) {
        kill_in_view(&mut w, victim, squad.leader);
        w.run(10.0);
        let after = w.status(squad.leader);
        assert_near(after.aggression, expected, 0.001);
        assert_near(w.status(squad.privates[4]).aggression, expected, 0.001);
        assert!(after.hiding > before.hiding && after.stealth > before.stealth);
        before = after;
    }
}

#[test]
fn aggression_stops_at_zero() {
    let mut w = open_field().tuned(|p| p.aggression = 0.15);
    let squad = w.squad(leader(at(0, 0)), 3);
    for &victim in &squad.privates {
        kill_in_view(&mut w, victim, squad.leader);
    }
    assert_eq!(w.status(squad.leader).aggression, 0.0);
}

fn aggression_against(friends: usize, seen: i32, unseen: i32) -> f32 {
    let mut w = open_field().profile(charger());
    let squad = w.squad(leader(at(0, 0)), friends);
    for index in 0..seen + unseen {
        let enemy = w.intruder(at(14, index - 2));
        if index >= seen {
            w.vanish(enemy);
        }
    }
    w.run(6.0);
    w.status(squad.leader).aggression
}

#[test]
fn many_are_bold_and_the_outnumbered_are_not() {
    let base = rifleman().aggression;
    assert_less(base, aggression_against(4, 1, 0));
    assert_less(aggression_against(0, 4, 0), base);
}

#[test]
fn the_odds_count_only_enemies_that_he_knows_of() {
    assert_eq!(aggression_against(2, 1, 5), aggression_against(2, 1, 0));
}

#[test]
fn aggression_comes_back_when_the_odds_do() {
    let mut w = open_field().profile(charger());
    let guard = w.add(private(at(0, 0)));
    let enemies = [-2, 0, 2].map(|z| w.intruder(at(14, z)));
    w.until(6.0, |w| {
        w.status(guard).aggression < rifleman().aggression - 0.1
    });
    for enemy in enemies {
        w.kill(enemy);
    }
    w.until(6.0, |w| w.status(guard).aggression == rifleman().aggression);
}

#[test]
fn the_last_man_of_a_squad_hides() {
    let mut w = World::new(with_scattered_cover(Level::open(), -8, 8)).profile(rifleman());
    let squad = w.squad(leader(at(-3, 0)), 4);
    for &victim in &squad.privates {
        kill_in_view(&mut w, victim, squad.leader);
    }
    for z in [-2, 2] {
        let enemy = w.intruder(at(22, z));
        w.tip_off(squad.leader, enemy);
    }
    w.until(20.0, |w| {
        w.status(squad.leader).crouching && w.status(squad.leader).in_cover
    });
}

/// How long a sentry takes to notice an enemy soldier of this stealth who crosses his view.
fn time_to_notice(stealth: f32) -> f32 {
    let mut w = open_field();
    let sentry = w.add(private(at(0, 0)));
    let scout = w.add(private(at(8, 0)).side(INTRUDERS));
    w.tune(scout, |p| p.stealth = stealth);
    w.until(20.0, |w| w.state(sentry) == Attack)
}

#[test]
fn a_stealthy_man_is_harder_to_see() {
    assert_less(time_to_notice(0.0) * 1.2, time_to_notice(0.8));
}

#[test]
fn a_stealthy_man_runs_more_quietly() {
    let is_heard = |stealth: f32| {
        let mut w = open_field().tuned(|p| p.sight_range = 0.0);
        let sentry = w.add(private(at(0, 4)));
        let runner = w.add(private(at(-20, 0)).side(INTRUDERS));
        w.tune(runner, |p| p.stealth = stealth);
        w.order(runner, Order::GoTo(at(20, 0)));
        w.within(20.0, |w| w.state(sentry) == Investigate).is_some()
    };
    assert!(is_heard(0.0) && !is_heard(0.9));
}

#[test]
fn a_stealthy_man_approaches_more_slowly() {
    let approach = |stealth: f32| {
        let mut w = open_field().tuned(|p| p.stealth = stealth);
        let (guard, enemy) = (w.add(private(at(0, 0))), w.intruder(at(40, 0)));
        w.tip_off(guard, enemy);
        w.until(60.0, |w| w.position(guard).x > 30.0)
    };
    assert_less(approach(0.0) * 1.15, approach(0.9));
}

#[test]
fn a_loss_is_passed_on_at_a_check_in() {
    let mut w = World::new(Level::open().wall(at(-30, 4), at(30, 5))).tuned(|p| {
        (p.odds_weight, p.shout_range, p.roll_call_interval) = (0.0, 0.0, 600.0);
    });
    let chief = w.add(leader(at(0, 20)));
    let [witness, victim] = [at(0, 0), at(4, 0)].map(|place| w.add(private(place).under(chief)));
    w.edit(witness, |spec| spec.radio_enabled = false);
    w.run(2.0);
    let before = w.status(chief).aggression;
    w.kill(victim);
    w.run(5.0);
    assert_near(w.status(chief).aggression, before - 0.1, 0.001);
}

#[test]
fn a_loss_is_passed_on_by_radio() {
    let mut w = open_field().tuned(|p| p.odds_weight = 0.0);
    let chief = w.add(leader(at(0, 100)));
    let [_witness, victim] = [at(0, 0), at(4, 0)].map(|place| w.add(private(place).under(chief)));
    w.run(2.0);
    let before = w.status(chief).aggression;
    w.kill(victim);
    w.run(3.0);
    assert_near(w.status(chief).aggression, before - 0.1, 0.001);
}
