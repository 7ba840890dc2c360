//! Aim and cover.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Time, Vec3};

/// A unit's choice of enemy, and the timing of his attacks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Weapon {
    /// The visible enemy whom he has chosen.
    pub foe: Option<BodyName>,
    pub fired_at: Time,
    pub hit_at: Time,
    pub last_attacker: Option<BodyName>,
    /// What he is aiming at, which may be an obstacle instead, and since when.
    pub aim: Option<(BodyName, Time)>,
    pub next_attack: Time,
    /// Since when a friend has stood in his line of fire.
    pub masked_since: Option<Time>,
    /// Since when he has been unable to get at his enemy.
    pub stalled_since: Option<Time>,
    #[serde(default)]
    pub warned: Option<(BodyName, Time)>,
    #[serde(default)]
    pub burst: u32,
    #[serde(default)]
    pub steadiness: Steadiness,
    #[serde(default)]
    pub turn: Option<Turn>,
}

/// What a unit has fired and thrown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Magazine {
    pub spent: u32,
    pub full_at: Option<Time>,
    pub is_withheld: bool,
    pub grenades_thrown: u32,
}

/// How far his aim has settled.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steadiness {
    pub target: Option<BodyName>,
    pub level: crate::Number,
    pub updated_at: Time,
}

/// His place among those who want to attack one target.
#[derive(Clone, Serialize, Deserialize)]
pub struct Turn {
    pub target: BodyName,
    pub is_held: bool,
    pub since: Time,
}

/// His covering fire and his next grenade.
#[derive(Clone, Serialize, Deserialize)]
pub struct Support {
    pub probe: crate::Probe,
    pub question: Option<AimQuestion>,
    pub clear_from: Option<Vec3>,
    pub next_line: Time,
    pub sitter: Option<(Vec3, Time)>,
    pub next_lob: Time,
    pub throw: Option<Throw>,
}

/// What that probe is finding out.
#[derive(Clone, Serialize, Deserialize)]
pub enum AimQuestion {
    Line(Vec3),
    Lobs(Vec<Lob>),
}

/// One way to throw a grenade.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lob {
    pub place: Vec3,
    pub flight_time: crate::Number,
}

/// The one that he has chosen, and when he lets go.
#[derive(Clone, Serialize, Deserialize)]
pub struct Throw {
    pub lob: Lob,
    pub at: Time,
}

/// The cover that a unit holds or is looking for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CoverUse {
    pub held: Option<Held>,
    pub question: Option<Question>,
    pub next_survey: Time,
    #[serde(default)]
    pub lingers_until: Time,
    pub shunned: Vec<(Vec3, Time)>,
}

/// A cover spot in use.
#[derive(Clone, Serialize, Deserialize)]
pub struct Held {
    pub spot: Vec3,
    pub firing_spot: Vec3,
    pub taken_at: Time,
    pub reached_at: Option<Time>,
    pub ducked: bool,
    pub switch_at: Time,
    pub next_check: Time,
    pub blind_checks: u32,
}

/// A cover spot under test, and the places to either side that he could step out to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Candidate {
    pub spot: Vec3,
    pub sides: [Vec3; 2],
}

/// What a unit's probe is finding out about cover.
#[derive(Clone, Serialize, Deserialize)]
pub enum Question {
    Survey(Vec<Candidate>),
    StillGood,
    Query,
}

/// Which side of each fighting distance he was last on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ranges {
    pub enemy: Option<BodyName>,
    pub is_in_range: bool,
    pub is_at_close_quarters: bool,
    pub is_point_blank: bool,
    pub is_clear: bool,
    pub has_closed: bool,
    pub steps_the_other_way: bool,
    pub flank_reached: Option<Vec3>,
}
