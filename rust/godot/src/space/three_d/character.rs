//! Walking a CharacterBody3D.

use godot::classes::character_body_3d::MotionMode;
use godot::classes::{CharacterBody3D, KinematicCollision3D, PhysicsServer3D};
use godot::prelude::*;

use crate::precision::{to_engine, to_real};
use crate::space::{Footing, SlideMove};

/// Navigation meshes run over kerbs and stairs that `move_and_slide` takes for walls.
const HIGHEST_STEP: real = 0.55;
/// How far onto a step he is put, the least first. A capsule slips off the very edge.
const STEP_REACHES: [real; 2] = [0.15, 0.3];
const LOWEST_STEP: real = 0.02;

pub fn slide(mut body: Gd<CharacterBody3D>, step: SlideMove) -> Footing {
    // Disabling a body's processing takes it out of physics.
    if (PhysicsServer3D::singleton().body_get_space(body.get_rid())).is_invalid() {
        return step.footing;
    }
    // Nothing is a floor to a floating body, and he needs one. These settings are the game's to keep.
    let floats = body.get_motion_mode() != MotionMode::GROUNDED;
    let platform_layers = step.is_carried.then(|| body.get_platform_floor_layers());
    if floats {
        body.set_motion_mode(MotionMode::GROUNDED);
    }
    if step.is_carried {
        body.set_platform_floor_layers(0);
    }
    let footing = slide_grounded(&mut body, step);
    if floats {
        body.set_motion_mode(MotionMode::FLOATING);
    }
    if let Some(layers) = platform_layers {
        body.set_platform_floor_layers(layers);
    }
    footing
}

fn slide_grounded(body: &mut Gd<CharacterBody3D>, step: SlideMove) -> Footing {
    let was_on_floor = step.footing != Footing::Air;
    let mut velocity = to_engine(step.velocity);
    if step.falls {
        velocity.y = match was_on_floor {
            true => 0.0,
            false => body.get_velocity().y + body.get_gravity().y * to_real(step.delta),
        };
    }
    body.set_velocity(velocity);
    let collided = body.move_and_slide();

    let wanted = Vector3::new(velocity.x, 0.0, velocity.z);
    if collided && was_on_floor && body.is_on_wall() && !wanted.is_zero_approx() {
        let made_good = body.get_real_velocity().dot(wanted) / wanted.length_squared();
        if made_good < 0.7 {
            step_up(body, wanted.normalized());
        }
    }
    match body.is_on_floor() || (was_on_floor && step_down(body)) {
        false => Footing::Air,
        true if body.get_platform_velocity().is_zero_approx() => Footing::Floor,
        true => Footing::MovingFloor,
    }
}

/// Keeps his feet on a stair or slope that drops away faster than the engine snaps him to it.
/// Says whether there was anything within a step below him.
fn step_down(body: &mut Gd<CharacterBody3D>) -> bool {
    let drop = Vector3::DOWN * HIGHEST_STEP;
    let Some(contact) = body.move_and_collide_ex(drop).test_only(true).done() else {
        return false;
    };
    let landing = body.get_global_position() + contact.get_travel();
    body.set_global_position(landing);
    true
}

/// Puts him on top of what stopped him, if it is low and can be stood on.
fn step_up(body: &mut Gd<CharacterBody3D>, heading: Vector3) {
    let start = body.get_global_transform();
    let steepest = body.get_floor_max_angle().cos();
    let contact = KinematicCollision3D::new_gd();
    let mut sweep = |from: Transform3D, motion: Vector3| {
        let blocked = body.test_move_ex(from, motion).collision(&contact).done();
        let travel = if blocked {
            contact.get_travel()
        } else {
            motion
        };
        (from.translated(travel), blocked)
    };
    let (raised, _) = sweep(start, Vector3::UP * HIGHEST_STEP);
    let landing = STEP_REACHES.into_iter().find_map(|reach| {
        let (over, _) = sweep(raised, heading * reach);
        if over.origin.distance_to(raised.origin) < reach / 2.0 {
            return None;
        }
        let (landed, supported) = sweep(over, Vector3::DOWN * HIGHEST_STEP);
        let is_higher = landed.origin.y > start.origin.y + LOWEST_STEP;
        (supported && is_higher && contact.get_normal().y >= steepest).then_some(landed)
    });
    if let Some(landing) = landing {
        body.set_global_transform(landing);
    }
}
