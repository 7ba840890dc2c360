//! What perception gives to the rest of the pipeline.

use glam::Vec3;

use super::{Corpse, Report};
use crate::{BodyId, UnitId};

/// Something that he has perceived, now believes, and may have to respond to.
pub enum Stimulus {
    /// A mobile enemy in clear view. `is_new` unless he already had him.
    Sighting {
        report: Report,
        is_new: bool,
    },
    /// An enemy half seen.
    Glimpse(Report),
    /// A glimpse that a second look did not turn into a sighting.
    UnresolvedGlimpse(Report),
    /// A noise, or any other faint sign that gives only a place.
    Noise(Report),
    /// `from` is a guess. With the attacker out of view, `unseen` reports that guess.
    Shot {
        from: Vec3,
        is_hit: bool,
        unseen: Option<Report>,
    },
    /// A turret that covers him or an obstacle in his way. Only a turret `is_threat`.
    Menace {
        report: Report,
        is_threat: bool,
        is_new: bool,
    },
    /// News from an ally's shout, or from the sight of his alarm.
    Warning {
        from: UnitId,
        report: Report,
    },
    /// What a camera, a script or someone who came for help has told him.
    Tip(Report),
    EnemyDead {
        body: BodyId,
        was_mobile: bool,
    },
    /// `fire` is his guess at where the shot came from, if he saw the man fall to someone unseen.
    AllyDead {
        corpse: Corpse,
        fire: Option<Report>,
    },
    /// One that he has noticed for himself.
    Hazard(super::Hazard),
    /// What an ally has called out.
    Word(super::Word),
    /// One of his men, whom he was calling on the radio.
    Squadmate {
        unit: UnitId,
        position: Vec3,
    },
}
