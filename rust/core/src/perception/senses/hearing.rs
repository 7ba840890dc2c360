//! Who is near enough to hear a sound, and for whom a wall would make the difference.

use glam::Vec3;

use crate::agent::Soldier;
use crate::base::geometry::stagger;
use crate::perception::Percept;
use crate::terrain::Ground;
use crate::{Line, MAX_LINES, PathPoint, SightQuery, Time};

/// Sound starts above low cover, which does not muffle it.
const SOUND_HEIGHT: f32 = 1.4;
const STRIDE_TIME: f64 = 0.6;
/// A path that ends further than this from a noise does not lead to it.
const OFF_THE_MESH: f32 = 1.5;
/// A bend this near to the listener tells him nothing.
const NO_CORNER: f32 = 1.0;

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

/// A noise that may yet reach a man round corners, if the straight line to him is blocked.
#[derive(Clone)]
pub struct Echo {
    pub percept: Percept,
    /// The floor under the noise.
    pub source: Vec3,
    /// The longest way that it carries.
    pub range: f32,
    /// Whether its way has been found, and only the doors on it are left to test.
    pub is_traced: bool,
}

impl Echo {
    /// Takes the path from the listener to the noise. If that is short enough, the noise now comes
    /// from the last corner in his view, and this gives the lines through the links on it, which must all be clear.
    pub fn trace(&mut self, path: &[PathPoint], ground: &Ground) -> Option<Vec<Line>> {
        let length: f32 = path
            .windows(2)
            .map(|leg| leg[0].position.distance(leg[1].position))
            .sum();
        if length > self.range || path.last()?.position.distance(self.source) > OFF_THE_MESH {
            return None;
        }
        let is_in_view = |it: &&PathPoint| {
            it.position.distance(path[0].position) < NO_CORNER
                || ground.is_open_between(path[0].position, it.position)
        };
        // The first bend of a path is always in view, even if rounding says otherwise.
        let corner = path
            .iter()
            .skip(2)
            .take_while(is_in_view)
            .last()
            .or(path.get(1))?;
        if let Percept::Noise {
            position,
            elevation,
            travel,
            ..
        } = &mut self.percept
        {
            (*position, *elevation, *travel) = (corner.position, 0.0, Vec3::ZERO);
        }
        self.is_traced = true;
        let [from, to] = [0, 1]
            .map(|end| move |leg: &[PathPoint]| leg[end].position + Vec3::Y * SOUND_HEIGHT / 2.0);
        Some(
            path.windows(2)
                .filter(|leg| leg[0].starts_link)
                .map(|leg| Line {
                    from: from(leg),
                    to: to(leg),
                })
                .take(MAX_LINES)
                .collect(),
        )
    }
}

/// Whether a man at `speed` is running, and his foot came down in the last `delta` seconds.
pub fn takes_step(runner: &Soldier, speed: impl FnOnce() -> f32, delta: f32, now: Time) -> bool {
    let stride = |time: Time| (time / STRIDE_TIME + f64::from(stagger(runner.serial))) as i64;
    // Everyone is asked in every step, so the test that reads least of him comes first.
    stride(now) != stride(now - f64::from(delta))
        && runner.is_afield()
        && speed() > runner.spec.profile.walk_speed * 1.5
}
