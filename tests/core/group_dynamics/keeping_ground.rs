//! Who waits for the enemy, and what makes him stop waiting.

use crate::prelude::*;

/// In sight of the origin, and beyond a rifle's range.
const OUT_OF_RANGE: Vec3 = Vec3::new(30.0, 0.0, 0.0);

fn facing_an_enemy(recruit: Recruit, enemy_at: Vec3) -> (World, UnitId, BodyId) {
    let mut w = open_field();
    let (man, enemy) = (w.add(recruit), w.intruder(enemy_at));
    w.root(man);
    w.until(10.0, |w| w.state(man) == Attack);
    (w, man, enemy)
}

fn rifle(recruit: Recruit) -> Recruit {
    recruit.profile(rifleman()).tuned(|p| p.sight_range = 80.0)
}

fn advances(w: &World, man: UnitId) -> bool {
    w.status(man).destination.is_some_and(|goal| goal.x > 5.0)
}

#[test]
fn a_free_rifleman_closes_on_an_enemy_out_of_range() {
    let (mut w, man, _) = facing_an_enemy(rifle(private(at(0, 0))), OUT_OF_RANGE);
    w.until(2.0, |w| advances(w, man));
}

#[test]
fn a_rifleman_who_keeps_a_post_lets_the_enemy_come_to_him_however_long_it_takes() {
    for recruit in [private(at(0, 0)), leader(at(0, 0))] {
        let (mut w, man, enemy) = facing_an_enemy(rifle(recruit.posted()), OUT_OF_RANGE);
        w.run(1.5);
        w.throughout(40.0, |w| !advances(w, man));
        w.teleport(enemy, at(20, 0));
        w.until(3.0, |w| !w.log.attacks(man, enemy).is_empty());
    }
}

#[test]
fn so_does_a_rifleman_who_is_ordered_to_hold() {
    let (mut w, man, _) = facing_an_enemy(rifle(private(at(0, 0))), OUT_OF_RANGE);
    w.order(man, Order::Hold);
    w.run(1.5);
    w.throughout(40.0, |w| !advances(w, man));
}

#[test]
fn a_timid_man_lies_in_wait_until_the_stalemate_makes_him_advance() {
    let timid = rifle(private(at(0, 0))).tuned(|p| p.hiding = 0.9);
    let (mut w, man, _) = facing_an_enemy(timid, OUT_OF_RANGE);
    w.run(1.5);
    w.throughout(20.0, |w| w.status(man).crouching && !advances(w, man));
    w.until(6.0, |w| advances(w, man));
}

#[test]
fn a_rifleman_in_panic_cowers_and_then_runs_for_the_rear_with_no_plan_and_does_not_fire() {
    let mut w = open_field().profile(rifleman());
    let squad = w.squad(leader(at(0, 0)), 2);
    let (man, enemy) = (squad.privates[0], w.intruder(at(8, 0)));
    w.until(5.0, |w| !w.log.attacks(man, enemy).is_empty());
    w.kill(squad.leader);
    w.until(4.0, |w| w.status(man).panicked);
    w.run(0.5);
    w.log.clear();
    w.throughout(1.8, |w| w.status(man).crouching && !w.is_moving(man));
    let before = w.distance(man, at(8, 0));
    w.run(0.4);
    w.run(1.2);
    assert_less(before + 3.0, w.distance(man, at(8, 0)));
    assert_eq!(w.log.attacks(man, enemy), []);
    assert_eq!(w.status(man).plan, Plan::None);
}

#[test]
fn a_man_who_cannot_reach_his_enemy_stakes_him_out_wanders_and_tries_again() {
    let mut w = World::new(Level::open().ditch(at(5, -400), at(9, 400)));
    let man = w.add(private(at(0, 0)));
    w.intruder(at(12, 0));
    let is_doing = |w: &World, phrase| w.sim.explain(man).contains(phrase);
    for phrase in ["lying in wait", "looking for a way", "lying in wait"] {
        w.until(10.0, |w| is_doing(w, phrase));
    }
}
