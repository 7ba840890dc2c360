//! Fixtures and the chores done at them, tricks, and stolen radios.

use serde::{Deserialize, Serialize};

use crate::{BodyName, FactionName, Number, Percept, Pose, Time, UnitName, Vec3};

/// The evidence that has been noticed, and who has been pulled out of which hiding place.
#[derive(Default, Serialize, Deserialize)]
pub struct Fixtures {
    pub noticed: Vec<u64>,
    pub uncovered: Vec<(u64, BodyName)>,
}

/// A piece of evidence, as it looks.
#[derive(Clone, Serialize, Deserialize)]
pub struct Find {
    pub id: u64,
    pub position: Vec3,
    pub weight: Number,
    pub fix_time: Option<Number>,
}

/// Where a chore is done.
#[derive(Clone, Serialize, Deserialize)]
pub enum Site {
    Fixture(u64),
    Man(UnitName),
}

/// What is done there.
#[derive(Clone, Serialize, Deserialize)]
pub enum ChoreKind {
    SoundAlarm,
    Wake,
    Open,
    Fix,
    Pastime,
}

/// A short job at one place.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chore {
    pub kind: ChoreKind,
    pub site: Site,
    pub pose: Pose,
    pub duration: Number,
    pub begun_at: Option<Time>,
}

/// The chore that a man is on, and those that he has in mind.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Chores {
    pub current: Option<Chore>,
    pub owed: Vec<Chore>,
    pub owes_alarm: bool,
    pub shunned: Vec<(Site, Time)>,
    pub next_pastime: Option<Time>,
}

/// Who is seeing to which site, side by side.
#[derive(Default, Serialize, Deserialize)]
pub struct Bookings {
    pub sites: Vec<((FactionName, Site), Booking)>,
}

/// One man's hold on a site.
#[derive(Serialize, Deserialize)]
pub struct Booking {
    pub holder: UnitName,
    pub until: Time,
    pub begun_at: Option<Time>,
    pub done_at: Option<Time>,
}

/// A calm sentry's looking about.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lookout {
    pub gaze: Option<Vec3>,
    pub until: Time,
    pub options: Vec<Vec3>,
}

/// The slight signs that a man knows of: when each was, and its weight.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Misgivings {
    pub signs: Vec<(Time, Number)>,
}

/// A noise that may yet reach a man round corners.
#[derive(Serialize, Deserialize)]
pub struct Echo {
    pub percept: Percept,
    pub source: Vec3,
    pub range: Number,
    pub is_traced: bool,
}

/// An officer's doubts about voices on the radio.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Doubts {
    pub voices: Vec<(UnitName, Number)>,
    pub unproven: Option<(UnitName, Time)>,
}

/// The reinforcements that an officer has asked for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reserve {
    pub called: u32,
    pub called_at: Option<Time>,
    pub newest_man: Option<u32>,
}
