//! Those who do not fight.

use crate::prelude::*;

fn civilian(position: Vec3) -> Recruit {
    private(position)
        .profile(Preset::Civilian.profile())
        .named("Clerk")
}

#[test]
fn he_runs_from_an_enemy_hides_and_comes_back_when_it_is_quiet() {
    let mut w = World::new(Level::open().wall(at(-9, -4), at(-8, 4)));
    let clerk = w.add(civilian(at(0, 0)));
    let player = w.intruder(at(8, 0));
    w.until(3.0, |w| w.state(clerk) == State::Flee);
    w.until(10.0, |w| w.status(clerk).crouching);
    let eye = |place: Vec3| place + Vec3::Y * 1.5;
    assert!(
        w.level
            .blocks_line(eye(w.position(player)), eye(w.position(clerk)))
    );
    w.teleport(player, FAR_AWAY);
    w.until(45.0, |w| {
        w.state(clerk) == Patrol && w.distance(clerk, at(0, 0)) < 1.0
    });
    assert_eq!(w.log.attacks(clerk, player), []);
}

#[test]
fn he_fetches_a_guard_who_knows_only_what_he_was_told() {
    let mut w = World::new(Level::open().wall(at(-20, -10), at(-19, 10)));
    let guard = w.add(private(at(-35, 0)).facing(WEST));
    let clerk = w.add(civilian(at(0, 0)));
    let player = w.intruder(at(8, 0));
    w.until(3.0, |w| w.state(clerk) == State::Flee);
    w.teleport(player, FAR_AWAY);
    w.until(20.0, |w| w.belief(guard, player).is_some());
    assert_less(w.distance(clerk, w.position(guard)), 4.0);
    let belief = w.belief(guard, player).unwrap();
    assert_eq!((belief.witness, belief.first_hand), (Some(clerk), false));
    assert_at(belief.position, at(8, 0), 0.1);
    assert_less(6.0, belief.age);
    w.run(0.3);
    assert!(w.sim.explain(guard).contains("Clerk saw Intruder"));
    w.until(20.0, |w| w.distance(guard, at(8, 0)) < 4.0);
}

#[test]
fn he_tries_another_post_when_the_first_is_empty() {
    let mut w = open_field();
    let [gone, guard] = [at(-25, 0), at(-25, 40)].map(|post| w.add(private(post).facing(WEST)));
    let clerk = w.add(civilian(at(0, 0)));
    w.run(0.5);
    w.abduct(gone);
    let player = w.intruder(at(8, 0));
    w.until(12.0, |w| w.distance(clerk, at(-25, 0)) < 3.0);
    w.until(20.0, |w| w.belief(guard, player).is_some());
}

#[test]
fn he_does_not_run_past_the_enemy_for_help() {
    let mut w = open_field();
    w.add(private(at(45, 0)));
    let clerk = w.add(civilian(at(0, 0)));
    let player = w.intruder(at(8, 0));
    w.throughout(15.0, |w| w.distance(clerk, w.position(player)) > 5.0);
}

#[test]
fn a_slower_pursuer_never_catches_him_on_open_ground() {
    let mut w = open_field();
    let clerk = w.add(civilian(at(0, 0)));
    let player = w.intruder(at(10, 0));
    w.watch(40.0, |w| {
        let place = w.position(clerk);
        assert_less(1.5, w.distance(player, place));
        w.walk(player, &[place], 2.5);
    });
}

#[test]
fn flight_comes_before_an_order_which_he_then_finishes() {
    let mut w = open_field();
    let clerk = w.add(civilian(at(0, 0)));
    let player = w.intruder(at(25, 0));
    w.order(clerk, Order::GoTo(at(40, 0)));
    w.until(8.0, |w| w.state(clerk) == State::Flee);
    w.teleport(player, FAR_AWAY);
    w.until(60.0, |w| w.distance(clerk, at(40, 0)) < 2.0);
}
