//! Things in a level that soldiers notice or use.

use serde::{Deserialize, Serialize};

use super::spec::Pose;
use crate::base::ids::{BodyId, Faction};

/// The engine's own number for a fixture. Saves hold it, so it should be the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FixtureId(pub u64);

/// A hiding place, a piece of evidence, an alarm or a pastime.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    /// Names it in events.
    pub id: FixtureId,
    /// What explanations call it.
    pub name: String,
    /// Where it is. A man at a pastime also faces as it does.
    pub pose: Pose,
    /// The only side that heeds it, if not all do.
    pub faction: Option<Faction>,
    /// Metres from which evidence is noticed, or from which a man comes to anything else.
    pub reach: f32,
    /// Seconds that a man spends at it.
    pub use_time: f32,
    /// What it is.
    pub kind: FixtureKind,
}

/// What a fixture is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum FixtureKind {
    /// It hides its `occupant` from sight. A search that passes it opens it with `search_chance`.
    HidingPlace {
        occupant: Option<BodyId>,
        search_chance: f32,
    },
    /// Something amiss. Its `weight` adds to a man's misgivings, and he puts it right if it `needs_fixing`.
    Evidence { weight: f32, needs_fixing: bool },
    /// A panel that, if it `works`, alerts the top officers and all within `siren_radius` metres.
    Alarm { works: bool, siren_radius: f32 },
    /// A place to idle, which then stays empty for `cooldown` seconds. Its `partner` draws a second man.
    Pastime {
        cooldown: f32,
        partner: Option<FixtureId>,
    },
}

impl Fixture {
    pub(crate) fn concerns(&self, faction: Faction) -> bool {
        self.faction.is_none_or(|only| only == faction)
    }

    /// As much of it as every soldier knows without looking.
    pub(crate) fn as_charted(&self) -> Option<Self> {
        let kind = match self.kind {
            FixtureKind::Evidence { .. } => return None,
            FixtureKind::HidingPlace { search_chance, .. } => FixtureKind::HidingPlace {
                occupant: None,
                search_chance,
            },
            FixtureKind::Alarm { siren_radius, .. } => FixtureKind::Alarm {
                works: true,
                siren_radius,
            },
            pastime @ FixtureKind::Pastime { .. } => pastime,
        };
        Some(Self {
            kind,
            ..self.clone()
        })
    }
}

/// Something that a unit did at a fixture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum FixtureEvent {
    /// He is at it, and has begun.
    UseStarted,
    /// He has finished, or if not `completed` was taken from it.
    UseEnded { completed: bool },
    /// He is the first to see this evidence.
    Noticed,
    /// He has put this evidence right.
    Fixed,
    /// He has found this body in the hiding place, which no longer hides it.
    Uncovered(BodyId),
    /// He has set off the alarm.
    Sounded,
    /// He has found that the alarm does not work.
    FoundSabotaged,
    /// He has given up on it, because no ground is near enough. That is a fault in the level.
    OutOfReach,
}
