//! Slots, progress and duties.

use serde::{Deserialize, Serialize};

use crate::{FactionName, Number, ObjectiveName, Stance, Time, UnitName, Vec3};

/// The slots and progress of an objective.
#[derive(Serialize, Deserialize)]
pub struct Objective {
    pub completed: bool,
    pub holders: Vec<Option<UnitName>>,
    pub queue: Vec<UnitName>,
    /// Who was in the area at the last step.
    pub inside: Vec<UnitName>,
    /// The side of the units that have been sent to it.
    pub sent_side: Option<FactionName>,
    /// Seconds of the primary's work.
    pub work_done: Number,
    pub shown_progress: Number,
}

/// A unit's objectives, and his progress toward them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mission {
    /// The head of his chain of objectives: the one he was given, or the area he walked into.
    pub first: Option<ObjectiveName>,
    /// The first in that chain that is not done.
    pub objective: Option<ObjectiveName>,
    pub duty: Option<Duty>,
    pub stance: Stance,
    /// Until then he leaves alone an enemy whom he could not get at.
    pub cannot_reach_until: Time,
    pub stance_since: Time,
    pub wants_to_fight: bool,
    pub awaits_rebalance: bool,
    pub team_size: u32,
    pub ordinal: u32,
    pub waypoints_passed: u32,
    pub has_arrived: bool,
    pub next_cover_stop: Time,
    #[serde(default)]
    pub failure: Option<crate::OrderFailure>,
}

/// A unit's place at a trigger, and how far he has got with it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Duty {
    pub objective: ObjectiveName,
    /// `None` in the queue.
    pub slot: Option<u32>,
    pub may_fight: bool,
    pub tether: Number,
    pub post: Vec3,
    pub step: u32,
    /// Seconds spent on this step.
    pub spent: Number,
    pub busy: Busy,
    pub away: bool,
}

/// What a unit is doing about the current step of his role.
#[derive(Clone, Serialize, Deserialize)]
pub enum Busy {
    No,
    Timing,
    Working,
    Acting(String),
    RetryingAt(Time),
}
