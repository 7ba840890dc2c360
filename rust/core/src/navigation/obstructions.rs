//! What may stop a path that the engine thinks is open: known blockages, and a man's bounds.

use glam::Vec3;

use super::blockages::{Blockage, Blockages};
use super::navigator::Navigator;
use crate::PathPoint;
use crate::agent::Agent;
use crate::terrain::Bounds;

pub enum Obstruction {
    Blockage(Blockage),
    /// The last place on the path where he may stand.
    Boundary(Vec3),
}

#[derive(Clone, Copy)]
pub struct Obstructions<'a> {
    pub blockages: &'a Blockages,
    pub bounds: Option<Bounds<'a>>,
}

impl<'a> Obstructions<'a> {
    pub fn of(me: Agent<'a>, navigator: &'a Navigator) -> Self {
        Self {
            blockages: &navigator.blockages,
            bounds: me.bounds(),
        }
    }

    pub fn on_leg(self, start: PathPoint, end: Vec3) -> Option<Obstruction> {
        if let Some(blockage) = self.blockages.on_leg(start, end) {
            return Some(Obstruction::Blockage(blockage));
        }
        let crossing = self.bounds?.trespass(start.position, end)?;
        // He cannot stop half way along a link.
        let last = if start.starts_link {
            start.position
        } else {
            crossing
        };
        Some(Obstruction::Boundary(last))
    }

    pub fn first_on(self, path: impl Iterator<Item = PathPoint> + Clone) -> Option<Obstruction> {
        (path.clone().zip(path.skip(1))).find_map(|(start, end)| self.on_leg(start, end.position))
    }
}
