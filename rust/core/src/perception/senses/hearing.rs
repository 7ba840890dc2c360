//! Who is near enough to hear a sound, and for whom a wall would make the difference.

use glam::Vec3;

use crate::agent::Soldier;
use crate::base::geometry::stagger;
use crate::{Line, SightQuery, Time};

/// Sound starts above low cover, which does not muffle it.
const SOUND_HEIGHT: f32 = 1.4;
const STRIDE_TIME: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Sound {
    pub position: Vec3,
    /// Its height above the floor.
    pub elevation: f32,
    /// How far a man of ordinary hearing hears it in the open.
    pub radius: f32,
}

pub enum Audibility {
    Unheard,
    Heard,
    /// Heard unless this line is blocked.
    IfClear(SightQuery),
}

impl Sound {
    pub fn on_the_floor(position: Vec3, radius: f32) -> Self {
        Self {
            position,
            elevation: 0.0,
            radius,
        }
    }

    pub fn audibility(self, listener: &Soldier) -> Audibility {
        let (profile, feet) = (&listener.spec.profile, listener.pose.position);
        let (distance, range) = (feet.distance(self.position), self.radius * profile.hearing);
        let is_in_range = distance < range;
        if !is_in_range || !listener.is_afield() {
            return Audibility::Unheard;
        }
        if distance < range * profile.wall_muffling {
            return Audibility::Heard;
        }
        let line = Line {
            from: feet + Vec3::Y * profile.eye_height,
            to: self.position + Vec3::Y * (SOUND_HEIGHT - self.elevation).max(0.0),
        };
        Audibility::IfClear(SightQuery::new([line], None, feet.y))
    }
}

/// Whether a man at `speed` is running, and his foot came down in the last `delta` seconds.
pub fn takes_step(runner: &Soldier, speed: f32, delta: f32, now: Time) -> bool {
    let stride = |time: Time| (time / STRIDE_TIME + f64::from(stagger(runner.serial))) as i64;
    runner.is_afield()
        && speed > runner.spec.profile.walk_speed * 1.5
        && stride(now) != stride(now - f64::from(delta))
}
