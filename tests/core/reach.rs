//! What a blow can reach: bodies of any size, above and below him, and wherever his eye points.

use squad_ai_core::glam::Vec2;

use crate::prelude::*;

fn strikes(w: &mut World, guard: UnitId, target: BodyId) -> bool {
    w.within(12.0, |w| !w.log.attacks(guard, target).is_empty())
        .is_some()
}

/// Whether a guard who cannot move strikes a body of this shape.
fn reaches(position: Vec3, facing: Vec3, shape: impl FnOnce(&mut BodySpec)) -> bool {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    w.root(guard);
    let target = w.target(TargetKind::Mobile, position, facing);
    w.edit_body(target, shape);
    w.tip_off(guard, target);
    strikes(&mut w, guard, target)
}

#[test]
fn an_ordinary_target_on_level_ground_is_reached_at_the_attack_range() {
    for (radius, height) in [(0.2, 0.4), (0.4, 1.8), (0.5, 2.2)] {
        let shape = |spec: &mut BodySpec| (spec.footprint.radius, spec.height) = (radius, height);
        assert!(reaches(at(1.19, 0), WEST, shape));
        assert!(!reaches(at(1.21, 0), WEST, shape));
    }
}

#[test]
fn reach_counts_to_the_side_of_a_wide_body() {
    for radius in [0.8, 1.5, 4.0] {
        let shape = |spec: &mut BodySpec| spec.footprint.radius = radius;
        assert!(reaches(at(radius + 0.65, 0), WEST, shape));
        assert!(!reaches(at(radius + 0.75, 0), WEST, shape));
    }
}

#[test]
fn a_long_body_is_reached_further_from_its_middle_at_its_end_than_at_its_side() {
    let truck = |spec: &mut BodySpec| {
        spec.footprint = Footprint {
            half_size: Vec2::new(1.0, 3.0),
            radius: 0.0,
        };
    };
    assert!(reaches(at(3.6, 0), WEST, truck));
    assert!(!reaches(at(3.6, 0), NORTH, truck));
    assert!(reaches(at(1.6, 0), NORTH, truck));
}

#[test]
fn a_blow_reaches_up_to_the_feet_and_down_to_the_head() {
    let at_height = |y: f32| reaches(at(1, 0).with_y(y), WEST, |_| {});
    assert!([0.5, 1.4, 2.0, -1.0, -2.4].into_iter().all(at_height));
    assert!(![2.3, -2.6].into_iter().any(at_height));
}

#[test]
fn a_low_crate_gives_no_immunity() {
    for (half_width, height) in [(0.3, 0.4), (0.5, 0.8), (0.5, 1.3), (0.75, 0.6), (1.2, 0.6)] {
        let corner = at(half_width, half_width);
        let level = Level::open().block(at(8, 0) - corner, at(8, 0) + corner, height);
        let mut w = World::new(level);
        let (guard, player) = (
            w.add(private(at(0, 2))),
            w.intruder(at(8, 0).with_y(height)),
        );
        assert!(strikes(&mut w, guard, player), "{half_width} by {height}");
    }
}

#[test]
fn a_body_that_stays_upright_aims_with_its_eye() {
    for bearing in [WEST, NORTH, SOUTH] {
        let mut w = open_field().profile(rifleman());
        let guard = w.add(private(at(0, 0)));
        let (body, target) = (guard.body(&w), w.intruder(bearing * 8.0));
        w.root(guard);
        w.noise(bearing * 8.0, 20.0);
        w.watch(5.0, |w| {
            let look = w.sim.motion(guard).unwrap().facing;
            w.sim.set_pose(
                body,
                Pose {
                    position: at(0, 0),
                    facing: EAST,
                },
            );
            w.sim.set_eye(
                guard,
                Some(Pose {
                    position: Vec3::Y * 1.6,
                    facing: look,
                }),
            );
        });
        assert!(w.log.attacks(guard, target).len() >= 3, "{bearing}");
    }
}

#[test]
fn circling_him_at_arms_length_does_not_stop_his_blows() {
    for (speed, radius) in [(2.0, 0.85), (3.4, 0.85), (4.0, 1.0), (4.4, 1.5)] {
        let mut w = open_field();
        w.tick_length = 1.0 / 60.0;
        let (guard, player) = (w.add(private(at(0, 0))), w.intruder(at(radius, 0)));
        w.watch(12.0, |w| {
            let offset = w.position(player) - w.position(guard);
            let outward = offset.normalize();
            let heading = outward.cross(Vec3::Y) + outward * (radius - offset.length()) * 4.0;
            w.teleport(
                player,
                w.position(player) + heading.normalize() * speed * w.tick_length,
            );
        });
        let blows = w.log.attacks(guard, player).len();
        assert!(blows >= 8, "{blows} blows at {speed} m/s and {radius} m");
    }
}
