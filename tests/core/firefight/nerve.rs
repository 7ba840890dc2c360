//! The death of a commander, and men who break.

use crate::prelude::*;

fn army() -> (World, UnitId, [Squad; 2]) {
    let mut w = open_field().profile(rifleman());
    let hq = w.add(commander(at(8, 0)));
    let squads = [at(0, 0), at(0, 200)].map(|place| w.squad(leader(place).under(hq), 2));
    w.run(1.0);
    (w, hq, squads)
}

#[test]
fn word_of_the_commanders_death_shakes_the_whole_force_for_a_time() {
    let (mut w, hq, squads) = army();
    let men = [squads[0].men(), squads[1].men()].concat();
    w.kill(hq);
    w.until(3.0, |w| {
        men.iter().all(|&man| w.status(man).aggression < 0.3)
    });
    assert!(
        w.sim
            .explain(squads[1].privates[0])
            .contains("shaken by his commander's death")
    );
    assert_eq!(
        callouts(&w, squads[1].leader, Callout::CommanderDown).len(),
        1
    );
    w.until(45.0, |w| {
        men.iter().all(|&man| w.status(man).aggression > 0.59)
    });
}

#[test]
fn it_shakes_nobody_who_has_not_learned_of_it() {
    let (mut w, hq, squads) = army();
    for man in squads[1].men() {
        w.edit(man, |spec| spec.radio_enabled = false);
    }
    w.kill(hq);
    w.throughout(20.0, |w| w.status(squads[1].leader).aggression > 0.59);

    let (mut w, hq, squads) = army();
    w.abduct(hq);
    w.throughout(20.0, |w| w.status(squads[0].leader).aggression > 0.59);
}

#[test]
fn in_a_fight_they_stop_firing_and_duck() {
    let (mut w, hq, squads) = army();
    let enemy = w.intruder(at(20, 3));
    w.until(8.0, |w| !w.log.attacks(squads[0].leader, enemy).is_empty());
    w.teleport(hq, w.position(squads[0].leader) + at(3, 1));
    w.kill(hq);
    w.until(1.5, |w| {
        squads[0].men().iter().all(|&man| w.status(man).crouching)
    });
}

fn last_man(profile: Profile) -> (World, UnitId, BodyId) {
    let mut w = open_field().profile(profile);
    let (squad, enemy) = (w.squad(leader(at(0, 0)), 3), w.intruder(at(16, 0)));
    w.until(3.0, |w| w.state(squad.leader) == Attack);
    for man in squad.privates {
        w.teleport(man, w.position(squad.leader) + at(2, 1));
        w.kill(man);
        w.run(0.5);
    }
    (w, squad.leader, enemy)
}

#[test]
fn the_last_trooper_runs_and_surrenders_when_he_is_caught() {
    let (mut w, man, enemy) = last_man(trooper());
    w.until(3.0, |w| w.state(man) == State::Flee);
    w.root(man);
    w.teleport(enemy, w.position(man) + at(2.5, 0));
    w.until(4.0, |w| w.state(man) == State::Surrendered);
    assert_eq!(callouts(&w, man, Callout::Surrender).len(), 1);
    w.log.clear();
    w.throughout(30.0, |w| w.state(man) == State::Surrendered);
    assert_eq!(
        (w.log.attacks(man, enemy).len(), w.log.radio().count()),
        (0, 0)
    );

    w.teleport(enemy, FAR_AWAY);
    w.until(CALM_DOWN, |w| w.state(man) == Patrol);
}

#[test]
fn his_enemies_leave_a_prisoner_alone() {
    let (mut w, man, enemy) = last_man(trooper());
    w.root(man);
    w.teleport(enemy, w.position(man) + at(2.5, 0));
    let captor = w.add(
        private(w.position(man) + at(9, 2))
            .facing(WEST)
            .side(INTRUDERS)
            .profile(rifleman()),
    );
    w.until(6.0, |w| w.state(man) == State::Surrendered);
    w.run(1.0);
    w.log.clear();
    w.run(8.0);
    assert_eq!(w.log.attacks(captor, man.body(&w)), [0.0; 0]);
}

#[test]
fn a_rifleman_never_breaks_nor_does_a_trooper_with_orders() {
    for (profile, order) in [(rifleman(), None), (trooper(), Some(Order::Hold))] {
        let (mut w, man, _) = last_man(profile);
        w.order(man, order);
        w.run(1.0);
        w.throughout(10.0, |w| {
            !matches!(w.state(man), State::Flee | State::Surrendered)
        });
    }
}
