//! What the simulation asks of an engine.

use arrayvec::ArrayVec;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{BodyId, Ticket, UnitId};

/// Most lines in one [`SightQuery`].
pub const MAX_LINES: usize = 4;

/// A straight line through the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// Its start.
    pub from: Vec3,
    /// Its end.
    pub to: Vec3,
}

/// Which of these lines does the level block? Soldiers and mobile targets block none.
/// A line that starts inside a wall is blocked.
#[derive(Clone, Debug, PartialEq)]
pub struct SightQuery {
    /// Goes back with the answer.
    pub ticket: Ticket,
    /// The lines to test.
    pub lines: ArrayVec<Line, MAX_LINES>,
    /// The body being looked at, which never hides itself.
    pub target: Option<BodyId>,
    /// The height of the floor under the lines, for a flat world to tell low lines from high.
    pub floor: f32,
}

impl SightQuery {
    /// It gets its ticket when it is queued.
    pub(crate) fn new(
        lines: impl IntoIterator<Item = Line>,
        target: Option<BodyId>,
        floor: f32,
    ) -> Self {
        Self {
            ticket: Ticket::default(),
            lines: lines.into_iter().collect(),
            target,
            floor,
        }
    }
}

/// What is the way from one place to another?
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathQuery {
    /// Goes back with the answer.
    pub ticket: Ticket,
    /// Who asks.
    pub unit: UnitId,
    /// Where he is.
    pub from: Vec3,
    /// Where he wants to be.
    pub to: Vec3,
    /// The navigation layers he may use.
    pub layers: u32,
}

/// A corner of a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathPoint {
    /// Where it is, on the navigation mesh.
    pub position: Vec3,
    /// Whether the way from here to the next point is a navigation link.
    pub starts_link: bool,
}

impl PathPoint {
    /// A corner that starts no link.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            starts_link: false,
        }
    }
}

/// The answer to a [`PathQuery`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PathAnswer {
    /// The corners from start to end. The end is the nearest reachable place to the goal.
    Found(Vec<PathPoint>),
    /// There is no navigation mesh yet. The unit waits and asks again.
    NotReady,
}

impl PathAnswer {
    /// The corners, if there are any and all are finite.
    pub(crate) fn sound_points(&self) -> Option<&[PathPoint]> {
        let Self::Found(points) = self else {
            return None;
        };
        let is_sound = !points.is_empty() && points.iter().all(|point| point.position.is_finite());
        is_sound.then_some(points)
    }
}
