//! Looks and percepts.

use serde::{Deserialize, Serialize};

use crate::{BodyName, Number, Report, Target, Time, UnitName, Vec3};

/// When a unit looks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Eyes {
    pub next_look: Time,
    pub last_look: Time,
    pub looks: u32,
}

/// A warning that is heard if the speaker lives to finish it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shout {
    pub speaker: UnitName,
    #[serde(default)]
    pub listener: Option<UnitName>,
    pub report: Report,
    pub ends: Time,
}

/// One look at a living enemy.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sighting {
    pub target: Target,
    pub position: Vec3,
    pub velocity: Vec3,
    pub time: Time,
    /// The look's worth in seconds of a plain view at half range.
    pub clarity: Number,
    /// The share of him that nothing hides. A glance cannot tell.
    pub exposure: Option<Number>,
    pub firing: bool,
    #[serde(default)]
    pub is_alarmed: bool,
}

/// An ally who can fight, as he was seen.
#[derive(Clone, Serialize, Deserialize)]
pub struct Helper {
    pub unit: UnitName,
    pub position: Vec3,
    pub seen_at: Time,
}

/// A fallen ally, as seen.
#[derive(Clone, Serialize, Deserialize)]
pub struct Corpse {
    pub body: BodyName,
    pub unit: Option<UnitName>,
    pub position: Vec3,
    pub just_fell: bool,
    pub found_earlier: bool,
    #[serde(default)]
    pub fell_at: Time,
    #[serde(default)]
    pub struck_from: Vec3,
}

/// Something that has reached a unit's senses.
#[derive(Clone, Serialize, Deserialize)]
pub enum Percept {
    Enemy(Sighting),
    FallenEnemy(BodyName),
    FallenAlly(Corpse),
    Squadmate {
        unit: UnitName,
        position: Vec3,
    },
    Noise {
        position: Vec3,
        #[serde(default)]
        elevation: Number,
        time: Time,
        #[serde(default)]
        is_shot: bool,
        #[serde(default)]
        travel: Vec3,
    },
    Evidence(crate::Find),
    /// `toward` is the direction of the attacker, or zero.
    Hit {
        attacker: Option<BodyName>,
        toward: Vec3,
    },
    /// An ally's shout, or the sight of his alarm.
    Warning {
        from: UnitName,
        report: Report,
    },
    Camera(Report),
    NearMiss {
        attacker: Option<BodyName>,
        toward: Vec3,
    },
    Hazard(crate::Hazard),
    Word(crate::Word),
    Sensed(Report),
    Helper {
        unit: UnitName,
        position: Vec3,
    },
}
