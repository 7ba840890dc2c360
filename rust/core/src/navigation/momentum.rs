//! What a body's weight and build allow: speeding up, braking, cornering and side-stepping.

use glam::Vec3;

use super::Navigator;
use crate::Profile;
use crate::agent::Agent;
use crate::base::geometry::{direction, flat, flat_distance, lerp};

/// He plans to brake at this share of his acceleration, which leaves some in hand.
const PLANNED_BRAKING: f32 = 0.6;
/// He stops harder than he starts.
const HARD_BRAKING: f32 = 1.5;
/// He is down to a walk this far before a link that will halt him.
const STEPPING_ON: f32 = 0.4;

/// His wish, slowed for the way that he faces and for what lies ahead on his path.
pub fn pace(me: Agent, navigator: &Navigator, wish: Vec3) -> Vec3 {
    let (profile, mut most) = (me.profile, f32::INFINITY);
    if profile.strafe_speed_share < 1.0 || profile.back_speed_share < 1.0 {
        let forward = wish.normalize_or_zero().dot(me.facing());
        most = wish.length().max(profile.run_speed) * speed_share(profile, forward);
    }
    if profile.acceleration > 0.0 {
        most = most.min(approach_speed(me, navigator, wish.length()));
    }
    wish.clamp_length_max(most)
}

/// As near to `wanted` as he can get from `present` in `span` seconds.
pub fn accelerate(profile: &Profile, present: Vec3, wanted: Vec3, span: f32) -> Vec3 {
    let present = flat(present);
    let is_braking = wanted.dot(present) < present.length_squared();
    present.move_towards(wanted, most_change(profile, is_braking, span))
}

/// The same for a man who cannot turn, as on a link.
pub fn change_speed(profile: &Profile, present: f32, wanted: f32, span: f32) -> f32 {
    let most = most_change(profile, wanted < present, span);
    wanted.max(present - most).min(present + most)
}

fn most_change(profile: &Profile, is_braking: bool, span: f32) -> f32 {
    match profile.acceleration {
        0.0 => f32::INFINITY,
        rate if is_braking => rate * HARD_BRAKING * span,
        rate => rate * span,
    }
}

/// `forward` is the cosine of the angle between his facing and his way.
fn speed_share(profile: &Profile, forward: f32) -> f32 {
    let straight = if forward < 0.0 {
        profile.back_speed_share
    } else {
        1.0
    };
    lerp(profile.strafe_speed_share, straight, forward * forward)
}

/// The most from which he can slow enough for his next corner, a door, and the end of his path.
fn approach_speed(me: Agent, navigator: &Navigator, speed: f32) -> f32 {
    let braking = 2.0 * PLANNED_BRAKING * me.profile.acceleration;
    let (mut from, mut covered, mut most) = (me.position(), 0.0, speed);
    for (index, corner) in navigator.path.iter().enumerate() {
        covered += flat_distance(from, corner.position);
        if braking * covered > speed * speed {
            break;
        }
        if corner.starts_link && navigator.crossing.is_some_and(|it| it.halts) {
            let (walk, run_up) = (me.profile.walk_speed, (covered - STEPPING_ON).max(0.0));
            return most.min((walk * walk + braking * run_up).sqrt());
        }
        let there = navigator.path.get(index + 1).map_or(0.0, |next| {
            let onward = direction(corner.position, next.position);
            let straightness = direction(from, corner.position).dot(onward).max(0.0);
            (speed * straightness).max(me.profile.walk_speed)
        });
        most = most.min((there * there + braking * covered).sqrt());
        from = corner.position;
    }
    most
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heavy() -> Profile {
        Profile {
            acceleration: 10.0,
            strafe_speed_share: 0.7,
            back_speed_share: 0.5,
            ..Profile::default()
        }
    }

    #[test]
    fn he_is_fastest_ahead_and_slowest_backward() {
        assert_eq!(
            [1.0, 0.0, -1.0].map(|forward| speed_share(&heavy(), forward)),
            [1.0, 0.7, 0.5]
        );
    }

    #[test]
    fn he_stops_sooner_than_he_starts() {
        let run = Vec3::X * 4.0;
        assert_eq!(accelerate(&heavy(), Vec3::ZERO, run, 0.1), Vec3::X);
        assert_eq!(accelerate(&heavy(), run, Vec3::ZERO, 0.1), Vec3::X * 2.5);
        assert_eq!(accelerate(&Profile::default(), Vec3::ZERO, run, 0.1), run);
        assert_eq!(change_speed(&heavy(), 0.0, 4.0, 0.1), 1.0);
        assert_eq!(change_speed(&heavy(), 4.0, 0.0, 0.1), 2.5);
    }
}
