//! What perception gives to the rest of the pipeline.

use std::borrow::Cow;

use glam::Vec3;

use super::{Agent, Corpse, Report};
use crate::{BodyId, Source, UnitId};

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
    /// Something amiss, which he is the first to see.
    Evidence {
        find: super::Find,
        report: Report,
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

impl Stimulus {
    /// What he has found out for himself, if it is something new.
    pub fn own_report(&self, me: Agent) -> Option<Cow<'_, Report>> {
        match self {
            Self::Sighting {
                report,
                is_new: true,
            }
            | Self::Glimpse(report)
            | Self::Noise(report)
            | Self::Evidence { report, .. }
            | Self::Shot {
                unseen: Some(report),
                ..
            } => Some(Cow::Borrowed(report)),
            Self::AllyDead { corpse, .. } if !corpse.found_earlier => Some(Cow::Owned(
                Report::new(Source::Body, corpse.position, Some(me.id), me.now),
            )),
            _ => None,
        }
    }
}
