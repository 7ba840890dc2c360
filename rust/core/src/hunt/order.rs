//! A squad's or a man's part in a hunt.

use crate::base::geometry::lerp;
use crate::base::ids::since;
use crate::perception::Report;
use crate::{Time, UnitId};

#[derive(Clone, Debug)]
pub struct HuntOrder {
    /// The last sighting, which everyone on the hunt works from.
    pub report: Report,
    pub began: Time,
    pub until: Time,
    pub sector: Sector,
    /// Which of the ways out to watch, counted from the largest.
    pub way_out: Option<usize>,
    /// For a squad: whether it is to leave a man at its post.
    pub leaves_guard: bool,
    /// For a man: whom he covers.
    pub partner: Option<UnitId>,
}

impl HuntOrder {
    /// How far through it is, from 0 to 1.
    pub fn progress(&self, now: Time) -> f32 {
        (since(self.began, now) / since(self.began, self.until).max(f32::EPSILON)).clamp(0.0, 1.0)
    }
}

/// A part of the ground, as shares of the chance that the enemy is on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sector {
    pub from: f32,
    pub to: f32,
}

impl Sector {
    pub const WHOLE: Self = Self { from: 0.0, to: 1.0 };

    /// One of `count` equal parts of it.
    pub fn part(self, index: usize, count: usize) -> Self {
        let at = |index: usize| lerp(self.from, self.to, index as f32 / count.max(1) as f32);
        Self {
            from: at(index),
            to: at(index + 1),
        }
    }
}
