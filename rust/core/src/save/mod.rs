//! Saved games: versioned RON in which everything goes by the name that the engine gives it.
//!
//! The format is declared, field by field, in `format.rs` and in each domain's `saved.rs`. The
//! declarations must compile against the live types, so the format never drifts unnoticed.

mod declare;
mod format;
mod names;
mod values;

pub(crate) use declare::{Of, Saved, choice, record, section};
pub(crate) use format::{BodyState, Game, Memory, SavedUnit, Working, WorldState, WorldWorking};
pub use names::SaveIds;
pub(crate) use names::{Reader, Writer};

use crate::{Pose, UnitId};

/// What the engine must know after a load.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loaded {
    /// Where to put each unit's body.
    pub poses: Vec<(UnitId, Pose)>,
    /// What the save has and the world lacks. It counts as removed.
    pub missing: Vec<String>,
    /// What the world has and the save lacks. It starts afresh.
    pub added: Vec<String>,
}
