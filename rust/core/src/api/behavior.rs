//! How a behaviour of the game's own takes control of a soldier, and steers him.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{BodyId, Pace, PlanRole, UnitId};

/// Where a behaviour stands among the claims on a soldier, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ControlLevel {
    /// Above his patrol or post.
    Patrol,
    /// Above a hunch, an officer's call and an order to attack.
    Alarm,
    /// Above the game's orders and objectives.
    Order,
    /// Above his own fight or flight.
    Contact,
}

/// A behaviour's wish for control.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// Tells it from his other behaviours, and is what explanations call it.
    pub name: String,
    /// What it outranks.
    pub level: ControlLevel,
}

/// One instruction from the behaviour that is in control. Each stands until the next of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum Steer {
    /// Go there, or with `None` stop.
    Go(Option<(Vec3, Pace)>),
    /// Face that place, or with `None` the way that he goes.
    Face(Option<Vec3>),
    /// Crouch, or stand.
    Crouch(bool),
    /// Attack this body whenever he can, whatever his rules, or with `None` choose for himself.
    Attack(Option<BodyId>),
    /// Attack nobody, or stop holding back.
    HoldFire(bool),
    /// Give `unit`, who is in his squad, a role to play at `place`. [`PlanRole::None`] takes it back.
    Role {
        unit: UnitId,
        role: PlanRole,
        place: Option<Vec3>,
    },
}

/// How the journey that a behaviour asked for stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Journey {
    /// Where it asked him to go.
    pub goal: Vec3,
    /// Whether he has stopped: there, or as near as he can get.
    pub is_over: bool,
    /// Why he stopped short, if he did.
    pub failure: Option<OrderFailure>,
}

/// Why a man did not get where he was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderFailure {
    /// No path leads there.
    Unreachable,
    /// It is outside his zone, or forbidden to him.
    OutOfBounds,
    /// Something is in the way. He keeps trying.
    Blocked,
    /// He was killed or knocked out.
    Fallen,
    /// What he followed is gone.
    Lost,
}
