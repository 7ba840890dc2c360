//! Grenades, fires and the like: the game's list of them, and each man's.

use glam::Vec3;

use crate::Time;

/// Two reports this near are of one hazard, so that a game may renew it in every frame.
const SAME_PLACE: f32 = 0.5;
/// An end that has moved less than this is not worth another look.
const SAME_END: Time = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    pub position: Vec3,
    pub radius: f32,
    pub until: Time,
}

impl Hazard {
    fn is_same_as(&self, other: &Self) -> bool {
        self.position
            .distance(other.position)
            .max((self.radius - other.radius).abs())
            < SAME_PLACE
    }
}

#[derive(Default)]
pub struct Hazards {
    pub(super) active: Vec<Hazard>,
}

impl Hazards {
    pub fn active(&self) -> &[Hazard] {
        &self.active
    }

    pub fn holds(&self, hazard: &Hazard) -> bool {
        (self.active.iter())
            .any(|it| it.is_same_as(hazard) && (it.until - hazard.until).abs() < SAME_END)
    }

    /// Beyond `most`, the oldest is dropped.
    pub fn add(&mut self, hazard: Hazard, most: usize) {
        self.active.retain(|it| !it.is_same_as(&hazard));
        self.active
            .drain(..self.active.len().saturating_sub(most - 1));
        self.active.push(hazard);
    }

    pub fn forget_spent(&mut self, now: Time) {
        self.active.retain(|hazard| now < hazard.until);
    }
}
