//! What a unit believes can kill him, and what he does about it.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Number, Time, UnitName, Vec3};

/// The dangers that a unit knows of.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dangers {
    pub casualties: Casualties,
    pub hazards: Hazards,
    pub fire: UnderFire,
}

/// Where allies were hit, newest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Casualties {
    pub known: Vec<Casualty>,
}

/// The last place at which one ally was hit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Casualty {
    pub body: BodyName,
    pub position: Vec3,
    pub onward: Vec3,
    pub time: Time,
    pub fell: bool,
    pub is_crossed: bool,
    pub recalled_at: Time,
}

/// The hazards that exist, or that one unit knows of.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hazards {
    pub active: Vec<Hazard>,
}

/// A grenade, a fire or the like.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hazard {
    pub position: Vec3,
    pub radius: Number,
    pub until: Time,
}

/// The shots that have lately come a unit's way.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UnderFire {
    pub incoming: Option<Incoming>,
    pub heard: Option<(Vec3, Time)>,
    /// When his suppression will have worn off.
    pub steady_at: Time,
}

/// Fire from someone unseen.
#[derive(Clone, Serialize, Deserialize)]
pub struct Incoming {
    pub origin: Vec3,
    pub place: Vec3,
    pub began: Time,
    pub time: Time,
    pub shots: u32,
    pub is_traced: bool,
}

/// Something that allies act on when they hear it.
#[derive(Clone, Serialize, Deserialize)]
pub enum Word {
    Hazard(Hazard),
    CoverMe(Time),
    CommanderDead(UnitName),
}

/// A word that is heard if the speaker lives to finish it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cry {
    pub speaker: UnitName,
    pub listener: Option<UnitName>,
    pub word: Word,
    pub ends: Time,
}

/// Ground that a unit would rather keep off.
#[derive(Clone, Serialize, Deserialize)]
pub struct Deterrent {
    pub centre: Vec3,
    pub radius: Number,
    pub caution: Caution,
}

/// How much trouble he takes to keep off it.
#[derive(Clone, Serialize, Deserialize)]
pub enum Caution {
    Skirt,
    GoRound,
    KeepOut,
}

/// A deterrent that he has no room to step round.
#[derive(Clone, Serialize, Deserialize)]
pub struct Choke {
    pub centre: Vec3,
    pub goal: Vec3,
    pub is_only_way: bool,
}

/// A wait for an enemy whom he cannot get at.
#[derive(Clone, Serialize, Deserialize)]
pub struct Siege {
    pub choke: Option<Vec3>,
    pub enemy: Vec3,
    pub began: Time,
}

/// Where he waits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Vigil {
    pub post: Option<Vec3>,
    pub watched: Vec3,
    pub chosen_at: Option<Time>,
}

/// Whether a unit is still in the fight.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Resolve {
    #[default]
    Steady,
    Routed,
    Surrendered,
}
