//! Crossing links, and going round blocked ways.

use serde::{Deserialize, Serialize};

use crate::{PathPoint, Time, Vec3};

/// A unit's dealings with a described link, which is known by its ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct Crossing {
    pub entry: Vec3,
    pub exit: Vec3,
    /// Where his feet were when he stepped on.
    pub start: Vec3,
    pub stage: CrossingStage,
    /// When he joined the queue, or was given his turn.
    pub since: Time,
}

/// How far a crossing has got.
#[derive(Clone, Serialize, Deserialize)]
pub enum CrossingStage {
    Approaching,
    Barred,
    Waiting,
    ClosingUp,
    Cleared,
    Entered,
    Held,
    Carried,
    Returning,
}

/// The blocked ways that a unit knows of.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Blockages {
    pub known: Vec<Blockage>,
    /// A goal to which he has found no way round them.
    pub hopeless: Option<Vec3>,
}

/// A link that could not be crossed, or a line across the way that something solid stands on.
#[derive(Clone, Serialize, Deserialize)]
pub struct Blockage {
    pub from: Vec3,
    pub to: Vec3,
    pub is_link: bool,
    pub tried_at: Time,
    pub until: Time,
}

/// Whether a unit is going round a blockage.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum WayRound {
    #[default]
    Direct,
    Seeking(RouteSearch),
    Following,
}

/// A search for a way round.
#[derive(Clone, Serialize, Deserialize)]
pub struct RouteSearch {
    pub end: Vec3,
    pub footholds: Vec<Foothold>,
    pub untried: Vec<Leg>,
    pub failed: Vec<Leg>,
    pub asked: u32,
}

/// A place that a search has found a clear way to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Foothold {
    pub place: Vec3,
    pub way: Vec<PathPoint>,
}

/// A path for a search to ask for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Leg {
    /// The index of a foothold.
    pub from: u32,
    pub to: Vec3,
    pub beyond: Option<Vec3>,
}
