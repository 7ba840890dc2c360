//! What command puts to the arbiter.

use glam::Vec3;
use smallvec::SmallVec;

use super::Tasking;
use crate::hunt::HuntOrder;
use crate::perception::Report;

/// What sets a man on a matter, weakest claim first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// The sound of an ally's fight.
    Gunfire,
    /// His own glimpse, noise, hit or found body.
    Hunch,
    /// A superior's order or an ally's warning.
    Told,
    /// His own clear sighting.
    Contact,
}

pub enum Proposal {
    /// Go after this.
    Pursue {
        cause: Cause,
        report: Report,
        tasking: Option<Tasking>,
    },
    /// Take this part in a hunt.
    Hunt(Box<HuntOrder>),
    /// Look there for a moment, whatever else you are doing.
    Glance(Vec3),
    /// This matter is closed.
    StandDown(Report),
    /// The last enemy that he knew of is dead, so there is no fight to run to.
    FightOver,
}

pub type Proposals = SmallVec<[Proposal; 2]>;
