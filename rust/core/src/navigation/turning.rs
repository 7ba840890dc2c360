//! Turning a body smoothly: toward what he looks at, or else along his path.

use glam::Vec3;

use super::Navigator;
use crate::agent::Agent;
use crate::base::geometry::{direction, flat_distance, right_of, turned};

const SAME_FACING: f32 = 1e-3;
/// He faces the point that is this far on along his path, and so starts to turn before a corner.
const LOOK_AHEAD: f32 = 1.2;
/// Seconds over which his course follows his path, so that a wobble in the path cancels out.
const COURSE_LAG: f32 = 0.12;
/// With a weaker course than this he is shuffling, and does not turn to face it.
const SHUFFLING: f32 = 0.3;
/// The least share of the remaining angle that he turns in a second.
const LEAST_GAIN: f32 = 5.0;
/// Radians a second that finish a turn which would otherwise only tail off.
const CREEP: f32 = 0.1;

/// Which way he wants to face.
#[derive(Clone, Copy)]
pub struct Gaze {
    pub direction: Vec3,
    /// Whether he is fighting, and so turns at full speed all the way.
    pub is_urgent: bool,
}

#[derive(Default)]
pub struct Turning {
    /// Where his path has lately led. It is longer the faster and the further he means to go.
    pub(super) course: Vec3,
    /// Radians a second, to the right.
    pub(super) rate: f32,
}

impl Turning {
    /// Follows his path for the `span` seconds in which he will move at `speed`.
    pub fn follow(&mut self, here: Vec3, navigator: &Navigator, speed: f32, span: f32) {
        let (ahead, distance) = point_ahead(here, navigator);
        let course = direction(here, ahead) * speed * distance / LOOK_AHEAD;
        self.course = match speed {
            0.0 => Vec3::ZERO,
            _ => self.course.lerp(course, span / (span + COURSE_LAG)),
        };
    }

    /// His facing after `delta` seconds.
    pub fn turn(&mut self, me: Agent, gaze: Option<Gaze>, delta: f32) -> Vec3 {
        let facing = me.facing();
        let least_course = SHUFFLING.min(me.profile.walk_speed / 2.0);
        let course = (self.course.length() > least_course).then_some(self.course);
        let wanted = (gaze.map(|gaze| gaze.direction).or(course)).and_then(Vec3::try_normalize);
        // A chord stands in for the angle, which would cost an arctangent for everyone in every step.
        let chord = wanted.map_or(0.0, |wanted| wanted.distance(facing));
        let Some(wanted) = wanted.filter(|_| chord > SAME_FACING) else {
            self.rate = 0.0;
            return facing;
        };
        let top_rate = me.profile.turn_speed_degrees.to_radians();
        let side = right_of(facing).dot(wanted);
        self.rate = match gaze.is_some_and(|gaze| gaze.is_urgent) {
            true => top_rate.copysign(side),
            false => self.eased_rate(chord.copysign(side), top_rate, delta),
        };
        if self.rate * side >= 0.0 && chord <= self.rate.abs() * delta {
            self.rate = (chord / delta).copysign(side);
            return wanted;
        }
        turned(facing, self.rate * delta)
    }

    /// A critically damped spring: he neither starts with a jerk nor overshoots.
    fn eased_rate(&self, angle: f32, top_rate: f32, delta: f32) -> f32 {
        let gain = top_rate.max(LEAST_GAIN);
        let wanted = (angle * gain + CREEP.copysign(angle)).clamp(-top_rate, top_rate);
        self.rate + (wanted - self.rate) * (4.0 * gain * delta).min(1.0)
    }
}

/// The point [`LOOK_AHEAD`] along his path, or its end or next link, and how far on that is.
fn point_ahead(here: Vec3, navigator: &Navigator) -> (Vec3, f32) {
    if let Some(exit) = navigator.link_exit {
        return (exit, LOOK_AHEAD);
    }
    let (mut from, mut covered) = (here, 0.0);
    for corner in &navigator.path {
        let length = flat_distance(from, corner.position);
        if covered + length >= LOOK_AHEAD {
            return (
                from.lerp(corner.position, (LOOK_AHEAD - covered) / length),
                LOOK_AHEAD,
            );
        }
        (from, covered) = (corner.position, covered + length);
        if corner.starts_link {
            break;
        }
    }
    (from, covered)
}
