use crate::prelude::*;

fn range() -> World {
    open_field().profile(charger())
}

#[test]
fn a_rifleman_closes_to_range_and_no_further_than_he_needs() {
    let mut w = range();
    let (guard, enemy) = (w.add(private(at(0, 0))), w.intruder(at(30, 0)));
    w.until(15.0, |w| !w.log.attacks(guard, enemy).is_empty());
    assert_less(w.distance(guard, at(30, 0)), charger().attack_range + 0.01);
    w.throughout(10.0, |w| w.distance(guard, at(30, 0)) > 8.0);
}

#[test]
fn he_fires_after_his_reaction_time_and_then_at_his_interval() {
    let mut w = range().tuned(|p| (p.reaction_time, p.attack_interval) = (1.5, 0.5));
    let guard = w.add(private(at(0, 0)));
    let enemy = show_intruder(&mut w, guard);
    assert_near(
        w.until(3.0, |w| !w.log.attacks(guard, enemy).is_empty()),
        1.5,
        0.3,
    );
    w.run(10.0);
    assert_near(w.log.attacks(guard, enemy).len() as f32, 21.0, 1.0);
}

#[test]
fn he_holds_his_fire_once_the_target_is_out_of_sight() {
    let mut w = World::new(Level::open().cell(at(10, 6), 1.0)).profile(charger());
    let guard = w.add(private(at(0, 0)));
    let enemy = show_intruder(&mut w, guard);
    w.run(2.0);
    w.teleport(enemy, at(10, 6));
    w.run(0.4);
    w.log.clear();
    w.run(10.0);
    assert!(w.log.attacks(guard, enemy).is_empty());
}

#[test]
fn he_never_fires_through_a_friend() {
    let mut w = range();
    let (guard, friend) = (w.add(private(at(0, 0))), w.add(private(at(5, 0))));
    w.root(guard);
    w.root(friend);
    let enemy = show_intruder(&mut w, guard);
    w.run(5.0);
    assert!(w.log.attacks(guard, enemy).is_empty());
    assert!(!w.log.attacks(friend, enemy).is_empty());
}

#[test]
fn he_steps_aside_when_a_friend_is_in_the_way() {
    let mut w = range();
    let (guard, friend) = (w.add(private(at(0, 0))), w.add(private(at(5, 0))));
    w.root(friend);
    let enemy = show_intruder(&mut w, guard);
    w.until(6.0, |w| !w.log.attacks(guard, enemy).is_empty());
}

#[test]
fn he_chooses_the_nearer_enemy_and_then_the_next() {
    let mut w = range();
    let guard = w.add(private(at(0, 0)));
    let (far, near) = (w.intruder(at(16, 2)), w.intruder(at(7, -1)));
    w.run(3.0);
    assert_eq!(w.status(guard).attack_target, Some(near));
    w.kill(near);
    w.until(3.0, |w| !w.log.attacks(guard, far).is_empty());
}

#[test]
fn he_keeps_his_target_when_another_is_only_a_little_nearer() {
    let mut w = range();
    let guard = w.add(private(at(0, 0)));
    let first = show_intruder(&mut w, guard);
    let second = w.intruder(at(11, 2));
    w.walk(second, &[at(8.5, 2), at(11, 2)].repeat(10), 3.0);
    w.run(0.3);
    w.throughout(10.0, |w| w.status(guard).attack_target == Some(first));
}

#[test]
fn soldiers_are_each_others_targets() {
    let mut w = range().armed();
    let red = w.squad(leader(at(0, 0)), 3);
    let blue = w.add(private(at(18, 0)).facing(WEST).side(INTRUDERS));
    w.until(30.0, |w| w.state(blue) == Dead);
    w.until(CALM_DOWN, |w| w.all(&w.living(&red.men()), Patrol));
}

#[test]
fn of_two_enemies_he_prefers_the_one_who_has_just_hit_him() {
    let mut w = open_field().profile(charger());
    let guard = w.add(private(at(0, 0)));
    w.root(guard);
    let [first, near, shooter] = [at(5, 0), at(12, -1), at(14, 1)].map(|place| w.intruder(place));
    w.run(4.0);
    assert_eq!(w.status(guard).attack_target, Some(first));
    assert!(w.belief(guard, near).is_some_and(|it| it.visible));
    w.hit(guard, shooter);
    w.kill(first);
    w.run(1.0);
    assert_eq!(w.status(guard).attack_target, Some(shooter));
}
