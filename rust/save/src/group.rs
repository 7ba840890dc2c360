//! Morale and plans.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Number, Plan, PlanRole, Time, UnitName, Vec3};

/// How willing a unit is to fight.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Morale {
    pub aggression: Number,
    pub hiding: Number,
    pub stealth: Number,
    #[serde(default)]
    pub is_timid: bool,
    /// From -1, hopelessly outnumbered, through 0, even or no enemy, toward 1.
    pub odds: Number,
    /// The squadmates he knows to be dead.
    pub losses: Vec<UnitName>,
    /// The leader whose death he learned of and when, until someone replaces him.
    pub leader_lost: Option<(UnitName, Time)>,
    #[serde(default)]
    pub commander_lost: Option<(UnitName, Time)>,
    #[serde(default)]
    pub resolve: crate::Resolve,
}

/// What a unit gathered at his last check-in with his squad.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Team {
    pub centre: Option<Vec3>,
    /// Whether the squad has spread too far and is closing in.
    pub closing: bool,
    pub part: Part,
    pub shouted_at: Time,
    /// When he last learned that an enemy fell. The sounds of fighting before then are over.
    pub won_at: Time,
    /// The plan that he made, if he leads.
    pub briefing: Option<Briefing>,
    pub mates: Vec<UnitName>,
    #[serde(default)]
    pub places: Vec<Vec3>,
    pub allies_fighting: u32,
    pub next_check_in: Time,
    #[serde(default)]
    pub covers_until: Time,
    #[serde(default)]
    pub besiegers: u32,
}

/// The plan that a leader made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Briefing {
    pub plan: Plan,
    pub since: Time,
    /// The men it is for, the leader first. Every second one makes up a half.
    pub roster: Vec<UnitName>,
    pub flank: Vec3,
    pub mark: Option<BodyName>,
    #[serde(default)]
    pub is_imposed: bool,
    #[serde(default)]
    pub roles: Vec<crate::Casting>,
}

/// What a plan asks of one man.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Part {
    pub plan: Plan,
    pub role: PlanRole,
    /// When he took this role.
    pub since: Time,
    /// Where a flanker is bound.
    pub flank: Vec3,
    /// The enemy whom the leader wants shot first.
    pub mark: Option<BodyName>,
    #[serde(default)]
    pub is_imposed: bool,
    #[serde(default)]
    pub place: Option<Vec3>,
    #[serde(default)]
    pub is_in_place: bool,
}
