//! The companion preset.

use crate::prelude::*;

/// A player who faces east, and a companion who follows him.
fn pair(start: Vec3) -> (World, BodyId, UnitId) {
    let mut w = open_field();
    let player = w.target(TargetKind::Mobile, at(0, 0), EAST);
    let friend = w.add(
        private(start)
            .side(INTRUDERS)
            .profile(Preset::Companion.profile()),
    );
    w.order(friend, Order::Follow(at(0, 0)));
    (w, player, friend)
}

fn follow(
    w: &mut World,
    player: BodyId,
    friend: UnitId,
    seconds: f32,
    mut check: impl FnMut(&World),
) {
    w.watch(seconds, |w| {
        w.show_followed(friend, player);
        check(w);
    });
}

#[test]
fn he_keeps_behind_the_player_and_sneaks_when_he_does() {
    let (mut w, player, friend) = pair(at(-3, 0));
    w.walk(player, &[at(200, 0)], 4.5);
    follow(&mut w, player, friend, 8.0, |w| {
        assert_near(w.position(player).x - w.position(friend).x, 4.0, 3.0)
    });
    w.edit_body(player, |body| body.height = 1.0);
    w.walk(player, &[at(200, 0)], 1.5);
    follow(&mut w, player, friend, 4.0, |_| {});
    assert!(w.status(friend).crouching);
    assert_near(w.position(player).x - w.position(friend).x, 3.0, 2.0);
    w.edit_body(player, |body| body.height = 1.8);
    follow(&mut w, player, friend, 0.3, |_| {});
    assert!(!w.status(friend).crouching);
}

#[test]
fn he_holds_fire_on_a_guard_until_they_are_found() {
    let (mut w, player, friend) = pair(at(-2, 1));
    let guard = w.add(private(at(12, 0)).profile(rifleman()));
    let body = guard.body(&w);
    follow(&mut w, player, friend, 15.0, |w| {
        assert_eq!(w.log.attacks(friend, body), [])
    });
    assert!(w.belief(friend, guard).unwrap().visible);
    w.noise(at(6, 0), 10.0);
    follow(&mut w, player, friend, 5.0, |_| {});
    assert!(w.state(guard) == Attack && !w.log.attacks(friend, body).is_empty());
}

#[test]
fn in_a_fight_he_gets_out_of_the_players_line_of_fire_and_stays_near_him() {
    let (mut w, player, friend) = pair(at(5, 0.2));
    let guard = w.add(private(at(28, 0)).profile(rifleman()).facing(WEST));
    w.root(guard);
    w.hit(friend, guard);
    follow(&mut w, player, friend, 3.0, |_| {});
    follow(&mut w, player, friend, 20.0, |w| {
        let place = w.position(friend);
        assert!(place.x < 0.0 || place.z.abs() > 0.8, "{place}");
        assert_less(gap(place, at(0, 0)), 11.0);
    });
    assert!(!w.log.attacks(friend, guard.body(&w)).is_empty());
}
