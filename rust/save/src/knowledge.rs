//! What a unit has noticed and believes.

use serde::{Deserialize, Serialize};

use crate::{BodyName, FactionName, Number, Source, TargetKind, Time, UnitName, Vec3};

/// A target as it looked to the witness.
#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    pub body: BodyName,
    pub faction: FactionName,
    pub kind: TargetKind,
    pub facing: Vec3,
    #[serde(default = "height_of_a_man")]
    pub height: Number,
    #[serde(default)]
    pub footprint: Footprint,
    #[serde(default = "usual_priority")]
    pub priority: Number,
}

fn usual_priority() -> Number {
    1.0.into()
}

fn height_of_a_man() -> Number {
    1.8.into()
}

/// A body's outline. With none given, reach is counted to its middle.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Footprint {
    pub half_size: [Number; 2],
    pub radius: Number,
}

/// One observation, first hand or passed on.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub target: Option<Target>,
    pub position: Vec3,
    #[serde(default)]
    pub elevation: Number,
    pub velocity: Vec3,
    /// When it was observed. Passing it on never changes this.
    pub time: Time,
    pub source: Source,
    /// The name of the sense, if it is one of the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sense: Option<String>,
    pub confirmed: bool,
    pub witness: Option<UnitName>,
    pub relays: Vec<UnitName>,
    /// What it is worth after its hops, before distance and age.
    pub strength: Number,
    /// Where the witness stood, if he saw it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_from: Option<Vec3>,
    /// What it adds to a man's misgivings.
    #[serde(default)]
    pub oddness: Number,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_forged: bool,
}

/// What a unit believes about one target.
#[derive(Clone, Serialize, Deserialize)]
pub struct Contact {
    pub report: Report,
    /// When he last saw it clearly himself.
    pub seen_at: Time,
    /// Whether he has gained it and not yet lost it.
    pub held: bool,
    /// Whether, when he last saw it, little or nothing hid it.
    pub in_the_open: bool,
    /// For a turret: whether it has threatened him.
    pub menacing: bool,
    /// Whether he has since stood where it was, and found nothing.
    pub cold: bool,
}

/// The targets that a unit knows of, alive and dead.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Beliefs {
    pub contacts: Vec<Contact>,
    pub dead: Vec<(BodyName, Time)>,
}

/// How alert a unit is.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Awareness {
    pub level: Number,
    pub wary_until: Time,
    pub decayed_at: Time,
}

/// How near a unit is to noticing one target.
#[derive(Clone, Serialize, Deserialize)]
pub struct Meter {
    pub target: BodyName,
    pub fill: Number,
    pub grade: Grade,
    /// His awareness when the meter started, so that a glimpse does not hasten itself.
    pub keenness: Number,
    pub seen_at: Time,
}

/// All of a unit's detection meters.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Meters {
    pub meters: Vec<Meter>,
    pub drained_at: Time,
}

/// How well a target has been seen.
#[derive(Clone, Serialize, Deserialize)]
pub enum Grade {
    Unnoticed,
    Glimpsed { report_at: Option<Time> },
    Clear,
}
