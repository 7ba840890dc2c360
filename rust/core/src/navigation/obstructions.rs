//! What may stop a path that the engine thinks is open: blockages, bounds and danger.

use glam::Vec3;

use super::blockages::Blockage;
use super::deterrents::{Caution, Deterrent};
use super::navigator::Navigator;
use crate::PathPoint;
use crate::agent::Agent;

pub enum Obstruction {
    Blockage(Blockage),
    /// The last place on the path where he may stand.
    Boundary(Vec3),
    Deterrent(Deterrent),
}

#[derive(Clone, Copy)]
pub struct Obstructions<'a> {
    me: Agent<'a>,
    navigator: &'a Navigator,
    least_caution: Caution,
}

impl<'a> Obstructions<'a> {
    /// It leaves out the deterrents that call for less than `least_caution`.
    pub fn of(me: Agent<'a>, navigator: &'a Navigator, least_caution: Caution) -> Self {
        Self {
            me,
            navigator,
            least_caution,
        }
    }

    pub fn on_leg(self, start: PathPoint, end: Vec3) -> Option<Obstruction> {
        if let Some(blockage) = self.navigator.blockages.on_leg(start, end) {
            return Some(Obstruction::Blockage(blockage));
        }
        if let Some(crossing) = self
            .me
            .bounds()
            .and_then(|it| it.trespass(start.position, end))
        {
            // He cannot stop half way along a link.
            return Some(Obstruction::Boundary(if start.starts_link {
                start.position
            } else {
                crossing
            }));
        }
        let mut deterrents = self.navigator.deterrents.iter().copied();
        deterrents
            .find(|it| it.caution >= self.least_caution && it.is_entered(self.me, start, end))
            .map(Obstruction::Deterrent)
    }

    pub fn first_on(self, path: impl Iterator<Item = PathPoint> + Clone) -> Option<Obstruction> {
        (path.clone().zip(path.skip(1))).find_map(|(start, end)| self.on_leg(start, end.position))
    }

    /// The first on the rest of his own path.
    pub fn ahead(self) -> Option<Obstruction> {
        let here = PathPoint::at(self.me.position());
        self.first_on(std::iter::once(here).chain(self.navigator.path.iter().copied()))
    }
}
