//! Navigation links that the game has described.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Faction;

/// The engine's own number for a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LinkId(pub u64);

/// A navigation link with rules. A path crosses it if a link's leg joins these two ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkSpec {
    /// Names it in events.
    pub id: LinkId,
    /// What it is, as a noun for explanations, such as "door".
    pub kind: String,
    /// Its two ends, in either order.
    pub ends: [Vec3; 2],
    /// How far from an end, in metres, the engine may have joined it to the mesh.
    pub reach: f32,
    /// Whether it turns everyone away.
    pub locked: bool,
    /// The sides that may use it. If empty, all may.
    pub factions: Vec<Faction>,
    /// How many may be on it at once, at least 1.
    pub capacity: u32,
    /// Metres from its end at which the first in the queue waits.
    pub queue_distance: f32,
    /// Whether a man who steps on it waits for
    /// [`Command::FinishCrossing`](crate::Command::FinishCrossing).
    pub scripted: bool,
    /// Seconds for which a man who could not cross it goes another way.
    pub retry_time: f32,
}

impl LinkSpec {
    /// The `kind` of a link that takes both hands to cross.
    pub const LADDER: &str = "ladder";
}

/// Something that a unit did at a described link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum LinkEvent {
    /// He is on it, with his feet at `from`, and they will be at `to` when he is across.
    Started { from: Vec3, to: Vec3 },
    /// He is off it, at the far end if he `succeeded`.
    Ended { succeeded: bool },
    /// He came up to it, and may not use it.
    Refused,
}

/// Any open navigation link, described or not, as a way by which someone may have gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// Its two ends, in either order.
    pub ends: [Vec3; 2],
    /// The navigation layers that it belongs to.
    pub layers: u32,
}
