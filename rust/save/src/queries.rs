//! Questions that the engine has yet to answer.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Line, Number, Percept, UnitName, Vec3};

/// The open queries, oldest first, and what is left of this step's budgets.
#[derive(Serialize, Deserialize)]
pub struct Queries {
    pub sights: Vec<OpenSight>,
    pub paths: Vec<OpenPath>,
    pub rays_left: u32,
    pub paths_left: u32,
}

/// A sight query that has no answer yet.
#[derive(Serialize, Deserialize)]
pub struct OpenSight {
    pub unit: UnitName,
    pub purpose: Purpose,
    pub lines: Vec<Line>,
    pub target: Option<BodyName>,
    pub floor: Number,
}

/// A path query that has no answer yet.
#[derive(Serialize, Deserialize)]
pub struct OpenPath {
    pub unit: UnitName,
    pub request: u32,
    /// If it tests a spot of a position query, that spot. `request` is then the query's number.
    #[serde(default)]
    pub trial: Option<u32>,
    /// If it is the way that a noise may take, that noise.
    #[serde(default)]
    pub echo: Option<crate::Echo>,
    pub from: Vec3,
    pub to: Vec3,
    pub layers: u32,
}

/// A unit's one batch of questions about the terrain, with the answers so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Probe {
    pub batch: u32,
    pub answers: Vec<Option<[bool; 4]>>,
}

/// What to do with the answer to a query.
#[derive(Serialize, Deserialize)]
#[allow(
    clippy::large_enum_variant,
    reason = "most queries are of the large kind"
)]
pub enum Purpose {
    /// The unit perceives this if any line is clear.
    Perceive(Percept),
    /// It is one part of a [`Probe`].
    Probe { batch: u32, index: u32 },
    /// It is the path that the unit's navigator knows by this number.
    Path { request: u32 },
    /// It tests one spot of a position query.
    Trial { inquiry: u32, index: u32 },
    /// It is one part of his weapon's own probe.
    Aim { batch: u32, index: u32 },
    /// It is a step in finding whether a noise reaches him round corners.
    Hear(crate::Echo),
}
