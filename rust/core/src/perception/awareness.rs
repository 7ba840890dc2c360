//! How alert a unit is.

use crate::base::ids::{after, since};
use crate::{Profile, Time};

#[derive(Default)]
pub struct Awareness {
    pub(super) level: f32,
    pub(super) wary_until: Time,
    pub(super) decayed_at: Time,
}

impl Awareness {
    pub fn level(&self) -> f32 {
        self.level
    }

    /// Stimuli combine by maximum. A sum would let an echo alarm more than its source.
    pub fn raise_to(&mut self, level: f32) {
        self.level = self.level.max(level.min(1.0));
    }

    pub fn stay_wary(&mut self, profile: &Profile, now: Time) {
        self.wary_until = after(profile.wary_time, now);
    }

    pub fn decay(&mut self, profile: &Profile, now: Time) {
        let floor = if now < self.wary_until {
            profile.wary_awareness
        } else {
            0.0
        };
        let decayed = self.level - profile.awareness_decay * since(self.decayed_at, now);
        self.level = decayed.max(floor.min(self.level));
        self.decayed_at = now;
    }
}
