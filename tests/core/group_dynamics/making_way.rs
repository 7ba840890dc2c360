//! Making way for a friendly player.

use crate::prelude::*;

/// Walks the player toward `goal`, stopping at any soldier as a solid body would.
fn push_through(w: &mut World, player: BodyId, goal: Vec3, speed: f32, limit: f32) {
    let began = w.now();
    while w.distance(player, goal) > 0.1 {
        let here = w.position(player);
        let next = here.move_towards(goal, speed * TICK);
        let is_clear = |&man: &UnitId| w.distance(man, next) > 0.8_f32.min(w.distance(man, here));
        if w.units().iter().all(is_clear) {
            w.teleport(player, next);
        }
        let (unit, position) = (w.units()[0], w.position(player));
        w.sim.apply(Command::MoveFollowed {
            body: None,
            unit,
            position,
        });
        w.tick();
        assert!(w.now() - began < limit, "he is still at {here}");
    }
}

fn friendly_player(w: &mut World, position: Vec3) -> BodyId {
    let player = w.intruder(position);
    w.edit_body(player, |spec| spec.faction = GUARDS);
    player
}

#[test]
fn followers_let_the_player_out_of_a_dead_end() {
    for (half_width, followers, speed) in [
        (0.8, 0, 3.4),
        (0.6, 0, 1.2),
        (0.8, 2, 3.4),
        (1.0, 3, 5.5),
        (0.7, 1, 2.0),
    ] {
        let level = Level::open()
            .wall(at(0, half_width), at(16, 3))
            .wall(at(0, -half_width), at(16, -3))
            .wall(at(16, -3), at(17, 3));
        let mut w = World::new(level);
        let (squad, player) = (
            w.squad(leader(at(-6, 0)), followers),
            friendly_player(&mut w, at(-3, 0)),
        );
        w.order(squad.leader, Order::Follow(at(-3, 0)));
        push_through(&mut w, player, at(15, 0), 3.0, 10.0);
        w.run(6.0);
        assert!(
            w.position(squad.leader).x > 8.0,
            "he followed the player in"
        );
        push_through(
            &mut w,
            player,
            at(-3, 0),
            speed,
            18.0 / speed.min(4.5) + 3.0,
        );
    }
}

#[test]
fn followers_back_out_round_bends() {
    for half_width in [0.7, 0.75, 0.9] {
        for (followers, speed) in [(0, 3.4), (1, 2.0), (2, 3.4), (4, 2.0), (4, 3.4), (3, 2.8)] {
            let (near, far) = (4.0 - half_width, 4.0 + half_width);
            // East to (4, 0), south to (4, 4), and east again to a dead end.
            let level = Level::open()
                .wall(at(-2, half_width), at(near, 8))
                .wall(at(-2, far), at(11, 8))
                .wall(at(-2, -3), at(11, -half_width))
                .wall(at(far, -3), at(11, near))
                .wall(at(10, -3), at(11, 8));
            let mut w = World::new(level);
            let (squad, player) = (
                w.squad(leader(at(-8, 0)), followers),
                friendly_player(&mut w, at(-5, 0)),
            );
            w.order(squad.leader, Order::Follow(at(-5, 0)));
            let stops = [at(-5, 0), at(4, 0), at(4, 4), at(9, 4)];
            for &stop in &stops[1..] {
                push_through(&mut w, player, stop, 2.0, 10.0);
            }
            w.run(6.0);
            for &stop in stops[..3].iter().rev() {
                push_through(&mut w, player, stop, speed, 9.0 / speed + 4.0);
            }
        }
    }
}

#[test]
fn a_sentry_steps_aside_and_goes_back_to_his_post() {
    let mut w = open_field();
    let (sentry, player) = (w.add(private(at(0, 0))), friendly_player(&mut w, at(-6, 0)));
    push_through(&mut w, player, at(6, 0), 3.4, 4.5);
    w.until(5.0, |w| w.distance(sentry, at(0, 0)) < 0.5);
}

#[test]
fn he_stays_put_for_a_player_who_only_walks_by() {
    let mut w = open_field();
    let (sentry, player) = (
        w.add(private(at(0, 0))),
        friendly_player(&mut w, at(-6, 1.2)),
    );
    w.walk(player, &[at(6, 1.2)], 3.4);
    w.throughout(5.0, |w| w.position(sentry) == at(0, 0));
}
