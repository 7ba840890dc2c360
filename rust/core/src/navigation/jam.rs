//! Letting a man out of a jam. Without this, a stream of those who outrank him could keep him in a
//! corner for as long as it lasted.

use glam::Vec3;

use crate::Time;
use crate::agent::Agent;

/// Seconds for which he lets others go first.
const PATIENCE: f32 = 4.0;
/// This far from where it began, he is out of it.
const CLEAR_OF_IT: f32 = 3.0;

/// A place that he is trying to get away from.
#[derive(Clone, Copy)]
pub struct Jam {
    pub(super) place: Vec3,
    /// From this time he goes before other travellers.
    pub(super) overdue_at: Time,
}

impl Jam {
    pub fn in_a_crowd(me: Agent) -> Self {
        Self {
            place: me.position(),
            overdue_at: me.after(PATIENCE),
        }
    }

    /// Those who wait for a link let him off it first.
    pub fn off_a_link(me: Agent) -> Self {
        Self {
            place: me.position(),
            overdue_at: me.now,
        }
    }

    pub fn is_overdue(&self, now: Time) -> bool {
        self.overdue_at <= now
    }

    /// One who is overdue keeps his right of way to the end of the crowd, or he would be pushed back in.
    pub fn lasts(&self, me: Agent, is_crowded: bool) -> bool {
        self.place.distance(me.position()) < CLEAR_OF_IT || (is_crowded && self.is_overdue(me.now))
    }
}
