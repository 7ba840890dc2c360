//! Hunts, and the beliefs that searches go by.

use serde::{Deserialize, Serialize};

use crate::{Number, Pose, Report, Time, UnitName, Vec3};

/// The floor plans in use, and how many have ever been.
#[derive(Default, Serialize, Deserialize)]
pub struct Atlas {
    pub sheets: Vec<Sheet>,
    pub issued: u32,
}

/// One floor plan, which may not be drawn yet.
#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub id: u32,
    pub scope: Scope,
    pub ready_at: Time,
    pub used_at: Time,
    pub plan: Option<Vec<Cell>>,
}

/// What a floor plan is of.
#[derive(Serialize, Deserialize)]
pub struct Scope {
    pub origin: Vec3,
    pub reach: Number,
    pub layers: u32,
}

/// A cell's position, size, distance, parent, rank and neighbours. There are too many to name each field.
#[derive(Serialize, Deserialize)]
pub struct Cell(
    pub Vec3,
    pub Number,
    pub Number,
    pub u32,
    pub u32,
    pub Vec<u32>,
);

/// The enemy whom one man is searching for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Quarry {
    pub trail: Trail,
    pub reach: Number,
    pub plan: u32,
    pub belief: Option<Whereabouts>,
    pub knows_of: Time,
    pub companions: Vec<(UnitName, Vec3)>,
}

/// How an enemy was lost.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trail {
    pub place: Vec3,
    pub velocity: Vec3,
    pub seen_from: Option<Vec3>,
    pub time: Time,
}

/// Where he may be, for each cell of a plan.
#[derive(Clone, Serialize, Deserialize)]
pub struct Whereabouts {
    pub shares: Vec<Number>,
    pub known_at: Vec<u32>,
    pub front: u32,
    pub spread_at: Time,
}

/// Cells of a plan that have been looked at, each with the second.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cleared {
    pub plan: u32,
    pub cells: Vec<(u32, u32)>,
}

/// A squad's or a man's part in a hunt.
#[derive(Clone, Serialize, Deserialize)]
pub struct HuntOrder {
    pub report: Report,
    pub began: Time,
    pub until: Time,
    pub sector: Sector,
    pub way_out: Option<u32>,
    pub leaves_guard: bool,
    pub partner: Option<UnitName>,
}

/// A part of the ground, as shares of the chance that the enemy is on it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sector {
    pub from: Number,
    pub to: Number,
}

/// Where a search by the map has got to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sweep {
    pub goal: Option<(u32, Number)>,
    pub glance: Option<Vec3>,
    pub next_look: Time,
    pub beat: Option<(Sector, (u32, u32))>,
    pub is_beat_clear: bool,
    pub post: Option<Pose>,
    pub next_report: Time,
}

/// What led each man to what he perceived, the newest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Casebook {
    pub entries: Vec<CaseEntry>,
}

/// One thing perceived, and the report that its witness was acting on.
#[derive(Serialize, Deserialize)]
pub struct CaseEntry {
    pub report: Report,
    pub circumstance: Circumstance,
    pub prompt: Option<Report>,
}

/// What a witness was doing.
#[derive(Serialize, Deserialize)]
pub enum Circumstance {
    Routine,
    Responding,
    Searching,
    Hunting,
    Opening,
}
