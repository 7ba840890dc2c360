//! One man's share of an order from the game.

use glam::Vec3;

use crate::{Order, Pose, UnitId};

#[derive(Clone, Debug)]
pub struct StandingOrder {
    pub order: Order,
    /// The unit whom the game ordered: himself or an officer above him.
    pub given_to: UnitId,
    /// His number among those who got it.
    pub ordinal: usize,
    /// Where he stood then.
    pub start: Pose,
    /// Where the middle of the whole command was then.
    pub centre: Vec3,
    pub completed: bool,
}

impl StandingOrder {
    pub fn new(order: Order, given_to: UnitId, ordinal: usize, start: Pose, centre: Vec3) -> Self {
        Self {
            order,
            given_to,
            ordinal,
            start,
            centre,
            completed: false,
        }
    }
}
