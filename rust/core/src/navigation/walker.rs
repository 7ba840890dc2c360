//! Someone who takes up room, as his neighbours see him for one step.

use glam::Vec3;

use super::give_way::Precedence;
use crate::base::geometry::{SAME_STOREY, flat, flat_distance};
use crate::{Faction, UnitId};

const BYSTANDER_RADIUS: f32 = 0.4;
/// Someone this close may be pinning him to a wall, even from behind.
pub const TOUCHING: f32 = 0.06;
/// The share of his radius by which a man in a heap overlaps another.
const HEAPED: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Walker {
    /// `None` for someone whom we do not move, and so cannot ask to give way.
    pub unit: Option<UnitId>,
    pub faction: Faction,
    /// Whether he is an enemy of the man whose neighbour he is.
    pub is_enemy: bool,
    pub place: Place,
    pub precedence: Precedence,
    pub position: Vec3,
    pub radius: f32,
    pub velocity: Vec3,
    /// The velocity he would have with nobody in his way.
    pub wish: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Ground,
    /// A described one. On a plain link he passes through everyone.
    Link,
    /// He is not here yet. This is the room that is kept for him at the far end of his link.
    Landing,
}

impl Walker {
    /// Someone whose wishes are unknown.
    pub fn bystander(faction: Faction, position: Vec3, velocity: Vec3) -> Self {
        Self {
            unit: None,
            faction,
            is_enemy: false,
            place: Place::Ground,
            precedence: Precedence::default(),
            position,
            radius: BYSTANDER_RADIUS,
            velocity,
            wish: Vec3::ZERO,
        }
    }

    /// Whether he is a friend whom we do not move.
    pub fn is_player(&self) -> bool {
        self.unit.is_none() && !self.is_enemy
    }

    /// Whether two soldiers overlap further than walking could have brought them.
    pub fn is_heaped_with(&self, other: &Self) -> bool {
        other.unit.is_some() && self.gap_to(other) < -HEAPED * self.radius
    }

    pub fn gap_to(&self, other: &Self) -> f32 {
        flat_distance(self.position, other.position) - self.radius - other.radius
    }

    /// Whether the gap between them is less than `gap`.
    pub fn is_within(&self, other: &Self, gap: f32) -> bool {
        let reach = self.radius + other.radius + gap;
        flat(self.position - other.position).length_squared() < reach * reach
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.is_within(other, TOUCHING)
    }

    pub fn is_heading_for(&self, other: &Self) -> bool {
        self.wish.dot(other.position - self.position) > 0.0
    }

    pub fn shares_storey(&self, other: &Self) -> bool {
        (self.position.y - other.position.y).abs() < SAME_STOREY
    }
}

pub fn allies(walkers: &[Walker]) -> impl Iterator<Item = &Walker> + Clone {
    walkers.iter().filter(|walker| !walker.is_enemy)
}
