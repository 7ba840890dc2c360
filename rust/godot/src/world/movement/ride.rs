//! Keeping a body on ground that moves, unless something else does.
//!
//! A body may be a child of its deck, or be moved by the engine or a script. Nothing says which, so
//! it is judged by where the body turns out to be.

use squad_ai_core::{Shift, Vec3};

/// Seconds for which he counts as riding after a move. Ground may not move in every frame.
const RIDE_LASTS: f32 = 0.25;
/// A body is at one of two places if it is nearer than this share of the way between them.
const NEAR: f32 = 0.3;

#[derive(Default)]
pub struct Rider {
    /// Whether the ground was leaving him behind when that was last clear.
    is_left_behind: Option<bool>,
    seconds_left: f32,
}

/// One frame of a body's movement.
pub struct Stride {
    pub from: Vec3,
    pub to: Vec3,
    /// The step that he meant to take.
    pub wanted: Vec3,
}

impl Rider {
    pub fn is_riding(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub fn advance_clock(&mut self, delta: f32) {
        self.seconds_left -= delta;
    }

    /// `None` while nothing has shown whether he needs it.
    pub fn needs_carrying(&mut self, stride: &Stride, shift: &Shift) -> Option<bool> {
        self.seconds_left = RIDE_LASTS;
        let verdict = stride.is_left_behind(shift.place(stride.from) - stride.from);
        if shift.is_jump_at(stride.from) {
            return Some(verdict == Some(true));
        }
        self.is_left_behind = verdict.or(self.is_left_behind);
        self.is_left_behind
    }
}

impl Stride {
    /// `None` if it could be either. He may have taken his step, or have been stopped.
    fn is_left_behind(&self, ground_step: Vec3) -> Option<bool> {
        let step = self.to - self.from;
        let misfit = |carried: Vec3| {
            step.distance(carried)
                .min(step.distance(carried + self.wanted))
        };
        let (left, carried, near) = (
            misfit(Vec3::ZERO),
            misfit(ground_step),
            ground_step.length() * NEAR,
        );
        ((left < near) != (carried < near)).then_some(left < near)
    }
}
