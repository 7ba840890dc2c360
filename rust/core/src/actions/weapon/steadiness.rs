//! Aim that starts wide, and settles while the target stays in view.

use crate::agent::Agent;
use crate::{BodyId, Time};

/// It fades at this share of the rate at which it is gained.
const FADE_RATE: f32 = 0.3;
/// The share of it that he keeps on turning to another target.
const KEPT_FOR_ANOTHER: f32 = 0.7;

#[derive(Default)]
pub struct Steadiness {
    pub(in crate::actions) target: Option<BodyId>,
    /// From 0, at first sight, to 1.
    pub(in crate::actions) level: f32,
    pub(in crate::actions) updated_at: Time,
}

impl Steadiness {
    /// The share of his first error that is left.
    pub(super) fn wideness(&self, me: Agent) -> f32 {
        if me.soldier.alive {
            1.0 - self.level
        } else {
            0.0
        }
    }

    /// It is slowly lost while he has nobody in view.
    pub(super) fn follow(&mut self, me: Agent, in_view: Option<BodyId>) {
        let elapsed = me.since(std::mem::replace(&mut self.updated_at, me.now));
        let change = elapsed.max(0.0) / me.profile.aim_settle_time;
        self.level = match in_view {
            None => (self.level - change * FADE_RATE).max(0.0),
            Some(_) if in_view == self.target => (self.level + change).min(1.0),
            Some(_) => self.level * KEPT_FOR_ANOTHER,
        };
        self.target = in_view.or(self.target);
    }
}
