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
