//! Shot at by someone unseen, or by someone out of reach.

use crate::prelude::*;

fn field() -> World {
    World::new(with_scattered_cover(Level::open(), -8, 24)).profile(rifleman())
}

#[test]
fn a_hit_a_near_miss_and_a_falling_mate_each_send_him_to_cover_on_the_far_side_from_the_gun() {
    let shots: [fn(&mut World, &Squad, BodyId); 3] = [
        |w, squad, gun| w.hit(squad.privates[0], gun),
        |w, squad, gun| w.near_miss(squad.privates[0], gun),
        |w, squad, gun| w.shoot(gun, squad.leader, 100.0, 0.0),
    ];
    for shot in shots {
        let mut w = field().tuned(|p| p.panic_time = 0.0);
        let (squad, gun) = (w.squad(leader(at(-2, 1)), 1), w.intruder(at(90, 0)));
        let man = squad.privates[0];
        w.run(1.0);
        shot(&mut w, &squad, gun);
        w.until(3.5, |w| w.status(man).in_cover && w.status(man).crouching);
        assert!(!w.has_shot(gun, man));
        assert_eq!(w.belief(man, gun), None);
        assert_eq!(callouts(&w, man, Callout::UnderFire).len(), 1);
        w.until(CALM_DOWN, everyone_patrols);
    }
}

#[test]
fn each_near_miss_narrows_the_bearing() {
    let mut w = open_field();
    let men = [-6, -3, 3, 6].map(|z| w.add(private(at(0, 30 * z)).posted()));
    let guns = men.map(|man| w.intruder(w.position(man) + at(0, 80)));
    men.iter().for_each(|&man| w.root(man));
    let mut errors = Vec::new();
    for _ in 0..4 {
        men.iter()
            .zip(guns)
            .for_each(|(&man, gun)| w.near_miss(man, gun));
        w.run(1.0);
        errors.push(mean(men.map(|man| {
            (w.sim.motive(man).unwrap().position - w.position(man)).angle_between(SOUTH)
        })));
    }
    assert_less(0.1, errors[0]);
    assert_less(errors[3], errors[0] / 2.0);
}

#[test]
fn a_friends_miss_is_nothing_to_him() {
    let mut w = open_field();
    let (man, friend) = (w.add(private(at(0, 0))), w.add(private(at(-9, 0))));
    w.near_miss(man, friend);
    w.throughout(2.0, |w| w.state(man) == Patrol);
}

#[test]
fn the_bold_bound_toward_a_silent_sniper_until_they_see_him_and_the_timid_withdraw() {
    for (hiding, advances) in [(0.25, true), (0.9, false)] {
        let mut w = field().tuned(|p| p.hiding = hiding);
        let (man, gun) = (w.add(private(at(6, 0))), w.intruder(at(62, 0)));
        for _ in 0..6 {
            w.near_miss(man, gun);
            w.run(3.0);
        }
        assert_eq!(w.belief(man, gun).is_some(), advances);
        assert_eq!(w.position(man).x > 8.0, advances);
    }
}

/// An enemy on an island, behind a wall that he can step out from.
fn moat(profile: Profile) -> (World, UnitId, BodyId) {
    let level = Level::open()
        .ditch(at(10, -400), at(16, 400))
        .wall(at(18, 2), at(18.5, 8))
        .wall(at(-6, 3), at(-5, 9));
    let mut w = World::new(level).profile(profile);
    let (man, enemy) = (w.add(private(at(4, 0))), w.intruder(at(19, 0)));
    w.until(3.0, |w| w.state(man) == Attack);
    (w, man, enemy)
}

#[test]
fn a_man_with_no_gun_backs_away_from_an_armed_enemy_whom_he_cannot_reach() {
    let (mut w, man, enemy) = moat(Profile::default());
    w.run(4.0);
    assert_less(w.distance(man, w.position(enemy)), 10.0);
    w.sim.apply(Command::Shot { body: enemy });
    w.run(4.0);
    w.throughout(25.0, |w| {
        w.distance(man, w.position(enemy)) > 11.0 && w.status(man).suspicion == Suspicion::Alerted
    });
    w.hit(man, enemy);
    w.until(7.0, |w| !w.has_shot(enemy, man));
}

#[test]
fn he_goes_for_that_enemy_again_once_there_is_a_way() {
    let (mut w, man, enemy) = moat(Profile::default());
    w.sim.apply(Command::Shot { body: enemy });
    w.run(8.0);
    w.rebuild(Level::open());
    w.until(15.0, |w| !w.log.attacks(man, enemy).is_empty());
}

#[test]
fn a_rifleman_watches_where_that_enemy_hid_for_the_whole_siege_time() {
    let (mut w, man, enemy) = moat(rifleman());
    w.walk(enemy, &[at(19, 1.5), at(19, 5)], 2.0);
    w.run(3.0);
    w.vanish(enemy);
    w.run(14.0);
    w.throughout(25.0, |w| {
        w.state(man) != Patrol && w.facing(man).dot((at(19, 3) - w.position(man)).normalize()) > 0.8
    });
    w.until(20.0, |w| w.state(man) == Patrol);
}
