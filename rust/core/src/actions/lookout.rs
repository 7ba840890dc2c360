//! A calm sentry's looking about.

use glam::Vec3;

use super::actor::Actor;
use super::surveyor::Surveyor;
use crate::base::geometry::turned;
use crate::{Line, MAX_LINES, Time};

/// A wall nearer than this is not worth looking at.
const LEAST_VIEW: f32 = 3.0;
/// How long he holds a look.
const SHORTEST_LOOK: f32 = 2.5;
const LONGEST_LOOK: f32 = 6.0;

#[derive(Default)]
pub struct Lookout {
    pub(super) gaze: Option<Vec3>,
    pub(super) until: Time,
    /// The directions that he is waiting to hear about, the one that he would rather take first.
    pub(super) options: Vec<Vec3>,
}

impl Lookout {
    /// Turns his eyes from time to time, within his arc about `facing` if there is a view there.
    pub(super) fn look_about(&mut self, actor: &mut Actor, facing: Vec3, surveyor: &mut Surveyor) {
        let me = actor.me;
        if me.now >= self.until {
            let arc = me.profile.idle_look_degrees.to_radians();
            let within = [(); 3].map(|()| actor.random(-arc, arc));
            let side = if actor.rng.bool() { 1.0 } else { -1.0 };
            let beyond =
                [0.0, 0.25, -0.25, 0.375, 0.5].map(|share| share * side * std::f32::consts::TAU);
            self.options = within
                .into_iter()
                .chain(beyond)
                .map(|angle| turned(facing, angle))
                .collect();
            self.until = me.after(actor.random(SHORTEST_LOOK, LONGEST_LOOK));

            let from = me.position() + Vec3::Y * me.profile.eye_height;
            let lines = |ways: &[Vec3]| {
                ways.iter()
                    .map(|&way| Line {
                        from,
                        to: from + way * LEAST_VIEW,
                    })
                    .collect()
            };
            surveyor.ask(
                me,
                me.position().y,
                self.options.chunks(MAX_LINES).map(lines),
            );
        } else if let Some(answers) = surveyor.answers().filter(|_| !self.options.is_empty()) {
            let mut options = std::mem::take(&mut self.options)
                .into_iter()
                .zip(answers.into_iter().flatten());
            self.gaze = options
                .find(|&(_, is_blocked)| !is_blocked)
                .map(|(way, _)| way);
        }
        if let Some(gaze) = self.gaze {
            actor.keep_watch(gaze);
        }
    }
}
