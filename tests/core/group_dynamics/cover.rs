use crate::prelude::*;

const CROUCHING_CHEST: f32 = 0.8;

/// A cautious rifleman's world, with a box that gives cover from the east at each spot.
fn with_cover_at(spots: &[Vec3], settings: Settings) -> World {
    let level = spots.iter().fold(Level::open(), |level, &spot| {
        level.low_cover(spot + at(0.6, -0.8), spot + at(1, 0.8))
    });
    let needs_markers = !settings.geometry_cover;
    let mut w = World::with_settings(level, settings)
        .profile(rifleman())
        .tuned(|p| {
            (p.sight_range, p.attack_range, p.hiding) = (150.0, 100.0, 0.6);
        });
    if needs_markers {
        w.sim.set_cover_markers(spots);
    }
    w
}

fn markers_only() -> Settings {
    Settings {
        geometry_cover: false,
        ..Settings::default()
    }
}

#[track_caller]
fn chosen_cover(w: &mut World, unit: UnitId) -> Vec3 {
    w.until(15.0, |w| w.status(unit).cover.is_some());
    w.status(unit).cover.unwrap()
}

fn shelters(w: &World, spot: Vec3, threat: Vec3) -> bool {
    w.level
        .blocks_line(threat.with_y(1.6), spot.with_y(CROUCHING_CHEST))
}

#[test]
fn no_bias_takes_the_nearest_cover_and_half_bias_the_one_toward_the_enemy() {
    for (bias, expected) in [(0.0, at(-3, 0)), (0.5, at(5, 0))] {
        let mut w = with_cover_at(&[at(-3, 0), at(5, 0)], markers_only());
        let guard = w.add(private(at(0, 0)));
        w.tune(guard, |p| p.cover_bias = bias);
        w.root(guard);
        w.intruder(at(50, 0));
        assert_at(chosen_cover(&mut w, guard), expected, 0.3);
    }
}

#[test]
fn on_an_objective_the_levels_bias_draws_cover_toward_it() {
    for (objective_cover_bias, expected) in [(0.0, at(0, -3)), (0.5, at(0, 5))] {
        let settings = Settings {
            objective_cover_bias,
            ..markers_only()
        };
        let mut w = with_cover_at(&[at(0, -3), at(0, 5)], settings);
        let goal = place(&mut w, at(0, 50));
        let raider = w.add(private(at(0, 0)).bound_for(goal).tuned(|p| {
            (
                p.focus_angle_degrees,
                p.peripheral_angle_degrees,
                p.stuck_time,
            ) = (360.0, 360.0, 60.0);
        }));
        // A sole survivor would not stop for cover at all.
        let comrade = w.add(private(FAR_AWAY).bound_for(goal));
        w.root(comrade);
        w.root(raider);
        let enemy = w.intruder(at(30, 0));
        w.run(1.0);
        w.hit(raider, enemy);
        assert_at(chosen_cover(&mut w, raider), expected, 0.3);
    }
}

#[test]
fn a_marker_that_does_not_block_the_threat_is_passed_over() {
    let mut w = with_cover_at(&[at(0, 7)], markers_only());
    w.sim.set_cover_markers(&[at(1, 0), at(0, 7)]);
    let guard = w.add(private(at(0, 0)));
    w.intruder(at(30, 0));
    assert_at(chosen_cover(&mut w, guard), at(0, 7), 0.3);
}

#[test]
fn cover_comes_from_the_levels_geometry_with_no_set_up() {
    let mut w = with_cover_at(&[at(3, 4)], Settings::default());
    let guard = w.add(private(at(0, 0)));
    w.intruder(at(30, 0));
    w.until(15.0, |w| w.status(guard).in_cover);
    assert!(shelters(&w, w.position(guard), at(30, 0)));
}

#[test]
fn cover_follows_a_rebuilt_level() {
    let mut w = with_cover_at(&[at(3, 4)], Settings::default());
    let guard = w.add(private(at(0, 0)));
    w.intruder(at(30, 0));
    w.until(15.0, |w| w.status(guard).in_cover);
    w.rebuild(Level::open().low_cover(at(4, -3), at(5, -1)));
    w.until(15.0, |w| {
        w.status(guard).in_cover && shelters(w, w.position(guard), at(30, 0))
    });
}

#[test]
fn one_spot_is_reserved_by_one_man_until_he_dies() {
    let mut w = with_cover_at(&[at(3, 0)], markers_only());
    let men = [at(0, -2), at(0, 2)].map(|place| w.add(private(place)));
    w.intruder(at(30, 0));
    let holders = |w: &World| {
        men.into_iter()
            .filter(|&m| w.status(m).cover.is_some())
            .collect::<Vec<_>>()
    };
    w.until(10.0, |w| !holders(w).is_empty());
    w.throughout(6.0, |w| holders(w).len() == 1);
    let first = holders(&w)[0];
    w.kill(first);
    w.tick();
    w.until(10.0, |w| holders(w).len() == 1 && holders(w)[0] != first);
}

#[test]
fn nobody_outstays_the_longest_stay() {
    let mut w = with_cover_at(&[at(2, 0), at(4, 5)], markers_only()).tuned(|p| {
        (p.hiding, p.max_cover_time) = (1.0, 6.0);
    });
    let guard = w.add(private(at(0, 0)));
    w.intruder(at(30, 0));
    w.until(10.0, |w| w.status(guard).in_cover);
    let first = w.status(guard).cover;
    w.until(6.5, |w| w.status(guard).cover != first);
}

#[test]
fn he_ducks_behind_low_cover_and_stands_to_fire() {
    let mut w = with_cover_at(&[at(2, 0)], markers_only());
    let (guard, enemy) = (w.add(private(at(0, 0))), w.intruder(at(30, 0)));
    w.until(10.0, |w| {
        w.status(guard).in_cover && w.status(guard).crouching
    });
    w.log.clear();
    w.until(10.0, |w| !w.log.attacks(guard, enemy).is_empty());
    assert!(!w.status(guard).crouching);
}

#[test]
fn he_steps_out_from_behind_a_wall_to_fire() {
    let mut w = with_cover_at(&[], Settings::default());
    w.rebuild(Level::open().wall(at(3, 1), at(4, 4)));
    let (guard, enemy) = (w.add(private(at(0, -1))), w.intruder(at(30, 0)));
    w.until(10.0, |w| {
        w.status(guard).in_cover && shelters(w, w.position(guard), at(30, 0))
    });
    w.log.clear();
    w.until(10.0, |w| !w.log.attacks(guard, enemy).is_empty());
    assert!(
        !w.level
            .blocks_line(w.position(guard).with_y(1.5), at(30, 0).with_y(1.5))
    );
}

#[test]
fn he_leaves_cover_that_is_flanked() {
    let mut w = with_cover_at(&[at(2, 0)], markers_only()).tuned(|p| p.max_cover_time = 100.0);
    let (guard, enemy) = (w.add(private(at(0, 0))), w.intruder(at(15, 0)));
    w.tune(guard, |p| p.hiding = 0.9);
    w.until(10.0, |w| w.status(guard).in_cover);
    w.teleport(enemy, at(0, 10));
    w.hit(guard, enemy);
    w.until(4.0, |w| w.status(guard).cover.is_none());
}

#[test]
fn a_man_with_more_urge_to_hide_spends_longer_with_his_head_down() {
    let seconds_down = |hiding: f32| {
        let mut w =
            with_cover_at(&[at(2, 0), at(4, 5)], markers_only()).tuned(|p| p.hiding = hiding);
        let guard = w.add(private(at(0, 0)));
        w.intruder(at(30, 0));
        let mut seconds = 0.0;
        w.watch(60.0, |w| {
            seconds += TICK * f32::from(w.status(guard).crouching)
        });
        seconds
    };
    assert_less(seconds_down(0.1) * 1.5, seconds_down(0.9));
}

#[test]
fn a_man_who_attacks_by_touch_takes_no_cover() {
    let mut w = World::new(with_scattered_cover(Level::open(), 0, 16)).tuned(|p| p.hiding = 0.5);
    let guard = w.add(private(at(-3, 0)));
    let enemy = w.intruder(at(6, 0));
    w.until(10.0, |w| {
        assert_eq!(w.status(guard).cover, None);
        !w.log.attacks(guard, enemy).is_empty()
    });
}

/// A man in cover at (2, 0), with his enemy 30 m to the east.
fn in_cover(hiding: f32) -> (World, UnitId, BodyId) {
    let mut w = with_cover_at(&[at(2, 0)], markers_only())
        .tuned(|p| (p.hiding, p.max_cover_time) = (hiding, 100.0));
    let (guard, enemy) = (w.add(private(at(0, 0))), w.intruder(at(30, 0)));
    w.until(10.0, |w| w.status(guard).in_cover);
    (w, guard, enemy)
}

#[test]
fn a_hit_sends_a_cautious_man_down_at_once() {
    let (mut w, guard, enemy) = in_cover(0.55);
    w.log.clear();
    w.until(10.0, |w| !w.log.attacks(guard, enemy).is_empty());
    assert!(!w.status(guard).crouching);
    w.hit(guard, enemy);
    w.until(0.3, |w| w.status(guard).crouching);
}

#[test]
fn a_man_who_is_hit_with_his_head_down_leaves_and_does_not_come_straight_back() {
    let (mut w, guard, enemy) = in_cover(0.9);
    w.until(10.0, |w| w.status(guard).crouching);
    w.run(0.5);
    w.hit(guard, enemy);
    w.until(0.3, |w| w.status(guard).cover.is_none());
    w.throughout(4.0, |w| w.status(guard).cover.is_none());
    w.until(10.0, |w| w.status(guard).cover.is_some());
}

#[test]
fn the_urge_to_hide_lengthens_each_stay_below() {
    let stay_below = |hiding| {
        let (mut w, guard, _) = in_cover(hiding);
        w.until(15.0, |w| !w.status(guard).crouching);
        w.until(15.0, |w| w.status(guard).crouching);
        w.until(15.0, |w| !w.status(guard).crouching)
    };
    assert_less(2.0 * stay_below(0.2), stay_below(0.9));
}

#[test]
fn a_man_in_hiding_springs_up_at_an_enemy_who_comes_close() {
    let (mut w, guard, enemy) = in_cover(1.0);
    w.teleport(enemy, at(8, 0));
    w.tip_off(guard, enemy);
    w.run(2.0);
    w.throughout(6.0, |w| !w.status(guard).crouching);
}

#[test]
fn cover_that_cannot_be_walked_to_is_passed_over() {
    let mut w = with_cover_at(&[at(2, 3), at(2, -7)], markers_only());
    w.rebuild(w.level.clone().ditch(at(-400, 1), at(400, 2)));
    let guard = w.add(private(at(0, 0)));
    w.intruder(at(30, 0));
    assert_at(chosen_cover(&mut w, guard), at(2, -7), 0.3);
}
