//! One man's share of an order from the game.

use glam::Vec3;

use crate::base::geometry::{direction, flat_distance};
use crate::{Order, Pose, UnitId};

/// A charge's heading is taken over this distance, so that a shuffle does not swing his escort.
const STRIDE: f32 = 1.5;

/// What an escort sees of the one whom he follows.
#[derive(Clone, Copy, Debug)]
pub struct Charge {
    /// Where he was a stride ago.
    pub(super) last_step: Vec3,
    /// The way that he has been going.
    pub heading: Vec3,
    /// Which way he faces and how tall he stands, if he has a body.
    pub facing: Option<Vec3>,
    pub height: Option<f32>,
}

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
    pub charge: Option<Charge>,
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
            charge: None,
        }
    }

    /// `body` is the facing and the height of whoever stands at `position`.
    pub(super) fn move_followed(&mut self, position: Vec3, body: Option<(Vec3, f32)>) {
        let (facing, height) = body.unzip();
        let (last_step, heading) = match self.charge {
            Some(old) if flat_distance(old.last_step, position) < STRIDE => {
                (old.last_step, old.heading)
            }
            Some(old) => (position, direction(old.last_step, position)),
            None => (
                position,
                facing.unwrap_or(direction(self.centre, position).normalize_or(self.start.facing)),
            ),
        };
        self.charge = Some(Charge {
            last_step,
            heading,
            facing,
            height,
        });
        self.order = Order::Follow(position);
    }
}
