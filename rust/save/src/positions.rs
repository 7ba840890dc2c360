//! Position queries.

use serde::{Deserialize, Serialize};

use crate::{Number, Time, Vec3};

/// A unit's open and lately answered queries.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Positions {
    pub inquiries: Vec<Inquiry>,
    pub asked: u32,
}

/// One query's spots, under test.
#[derive(Clone, Serialize, Deserialize)]
pub struct Inquiry {
    pub asker: PositionAsker,
    pub number: u32,
    pub tests: Tests,
    pub start: Vec3,
    pub enemy: Option<Vec3>,
    pub trials: Vec<Trial>,
    pub paths_left: u32,
    pub settled_at: Option<Time>,
    pub is_collected: bool,
}

/// One spot, and how it has fared.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    pub spot: Vec3,
    pub verdict: Verdict,
    pub score: Number,
    pub walk: Number,
}

/// The part of a query that the engine's answers are held against.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tests {
    pub concealment: Demand,
    pub line_of_fire: Demand,
    pub preference_bonus: Number,
    pub min_walk: Number,
    pub max_walk: Number,
    pub walk_weight: Number,
    pub enemy_clearance: Number,
    pub wanted: u32,
}

/// What a query is for.
#[derive(Clone, Serialize, Deserialize)]
pub enum PositionAsker {
    Game(u64),
    Cover,
    Refuge,
    Siege,
    Escape,
}

/// How far a spot's tests have got.
#[derive(Clone, Serialize, Deserialize)]
pub enum Verdict {
    AwaitsSight,
    Unmeasured,
    AwaitsPath,
    Passed,
    Failed,
}

/// How much a test of sight matters.
#[derive(Clone, Serialize, Deserialize)]
pub enum Demand {
    Ignore,
    Prefer,
    Require,
}
