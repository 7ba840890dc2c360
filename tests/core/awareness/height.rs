//! Seeing above and below, and which floor a sign belongs to.

use crate::prelude::*;

/// At `distance` from a standing man's eye, `degrees` above east.
fn above_east(degrees: f32, distance: f32) -> Vec3 {
    Vec3::Y * 1.6 + EAST.rotate_z(degrees.to_radians()) * distance
}

fn notices(w: &mut World, guard: UnitId, target: BodyId) -> bool {
    w.within(8.0, |w| {
        w.belief(guard, target).is_some_and(|belief| belief.visible)
    })
    .is_some()
}

fn rooted_guard(w: &mut World) -> UnitId {
    let guard = w.add(private(at(0, 0)));
    w.root(guard);
    guard
}

#[test]
fn a_calm_guard_sees_only_within_the_height_of_his_view() {
    for (height, degrees, is_seen) in [
        (90.0, 40.0, true),
        (90.0, 50.0, false),
        (90.0, 85.0, false),
        (40.0, 25.0, false),
        (180.0, 85.0, true),
    ] {
        let mut w = open_field().tuned(|p| p.vertical_angle_degrees = height);
        let (guard, target) = (rooted_guard(&mut w), w.intruder(above_east(degrees, 7.0)));
        assert_eq!(
            notices(&mut w, guard, target),
            is_seen,
            "{degrees} in {height}"
        );
    }
}

#[test]
fn the_view_follows_a_pitched_eye() {
    for (degrees, is_seen) in [(-85.0, true), (-60.0, true), (0.0, false)] {
        let mut w = open_field();
        let (guard, target) = (rooted_guard(&mut w), w.intruder(above_east(degrees, 9.0)));
        let facing = EAST.rotate_z(-70_f32.to_radians());
        w.sim.set_eye(
            guard,
            Some(Pose {
                position: Vec3::Y * 1.6,
                facing,
            }),
        );
        assert_eq!(notices(&mut w, guard, target), is_seen, "{degrees}");
    }
}

#[test]
fn a_guard_with_a_reason_looks_up_and_down() {
    let reasons: [fn(&mut World, UnitId, BodyId); 3] = [
        |w, _, target| w.noise(w.position(target), 30.0),
        |w, guard, target| w.hit(guard, target),
        |w, _, _| w.noise(at(0.5, 0), 30.0),
    ];
    for (degrees, give_reason) in [65.0, 85.0, -70.0]
        .into_iter()
        .flat_map(|d| reasons.map(|r| (d, r)))
    {
        let mut w = open_field();
        let (guard, target) = (rooted_guard(&mut w), w.intruder(above_east(degrees, 8.0)));
        assert!(!notices(&mut w, guard, target));
        give_reason(&mut w, guard, target);
        assert!(notices(&mut w, guard, target), "{degrees}");
    }
}

#[test]
fn a_rifleman_keeps_firing_at_a_man_overhead() {
    let mut w = open_field().profile(rifleman());
    let (guard, target) = (rooted_guard(&mut w), w.intruder(above_east(75.0, 9.0)));
    w.hit(guard, target);
    w.run(10.0);
    assert!(w.log.attacks(guard, target).len() >= 10);
}

/// The height of the first place that a guard on the ground makes for, under a floor at `storey`.
fn goal_height(storey: f32, alarm: impl FnOnce(&mut World, UnitId)) -> f32 {
    let mut w = open_field();
    let floor = |y: f32| GroundPolygon {
        corners: [(-20, -20), (20, -20), (20, 20), (-20, 20)]
            .map(|(x, z)| at(x, z).with_y(y + 0.25))
            .into(),
        layers: 1,
    };
    w.sim
        .set_ground(vec![floor(0.0), floor(storey), floor(2.0 * storey)]);
    let guard = w.add(private(at(0, 0)));
    alarm(&mut w, guard);
    w.until(4.0, |w| {
        w.status(guard).destination.is_some_and(|goal| goal.x > 5.0)
    });
    w.status(guard).destination.unwrap().y - 0.25
}

#[test]
fn a_sign_off_the_floor_belongs_to_the_floor_beneath_it() {
    for (storey, height, floor) in [
        (3.0, 2.5, 0.0),
        (3.0, 3.0, 3.0),
        (3.0, 5.4, 3.0),
        (5.0, 3.5, 0.0),
    ] {
        let position = at(9, 0).with_y(height);
        assert_near(
            goal_height(storey, |w, _| w.noise(position, 40.0)),
            floor,
            0.01,
        );
        let tip_off = |w: &mut World, guard| {
            let target = w.intruder(position);
            w.vanish(target);
            w.tip_off(guard, target);
        };
        assert_near(goal_height(storey, tip_off), floor, 0.01);
    }
    assert_near(
        goal_height(3.0, |w, _| _ = w.intruder(at(9, 0).with_y(2.2))),
        0.0,
        0.01,
    );
}

#[test]
fn the_engine_settles_a_noise_that_is_right_against_a_thin_ceiling() {
    let noise = Command::Noise {
        position: at(9, 0).with_y(2.9),
        elevation: 2.9,
        radius: 40.0,
        source: None,
    };
    assert_near(goal_height(3.0, |w, _| w.sim.apply(noise)), 0.0, 0.01);
}
