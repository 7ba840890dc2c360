//! What the game's scripts have laid on a unit.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Plan, PlanRole, UnitName, Vec3};

/// A unit's forced plan, focus and behaviour.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Directives {
    pub plan: Option<Plan>,
    pub focus: Option<BodyName>,
    pub behavior: Option<Behavior>,
}

/// The behaviour that wants control of a unit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Behavior {
    pub claim: Claim,
    pub steering: Steering,
}

/// A behaviour's name, and what it outranks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Claim {
    pub name: String,
    pub level: ControlLevel,
}

/// What a behaviour has asked for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Steering {
    pub goal: Option<(Vec3, Pace)>,
    pub gaze: Option<Vec3>,
    pub crouches: bool,
    pub target: Option<BodyName>,
    pub holds_fire: bool,
    pub roles: Vec<Casting>,
}

/// One man's role in a plan of the game's own.
#[derive(Clone, Serialize, Deserialize)]
pub struct Casting {
    pub unit: UnitName,
    pub role: PlanRole,
    pub place: Option<Vec3>,
}

/// Where a behaviour stands among the claims on a unit.
#[derive(Clone, Serialize, Deserialize)]
pub enum ControlLevel {
    Patrol,
    Alarm,
    Order,
    Contact,
}

/// One of a profile's speeds.
#[derive(Clone, Serialize, Deserialize)]
pub enum Pace {
    Sneak,
    Walk,
    Run,
}

/// Why a unit did not get where he was sent.
#[derive(Clone, Serialize, Deserialize)]
pub enum OrderFailure {
    Unreachable,
    OutOfBounds,
    Blocked,
    Fallen,
    Lost,
}
