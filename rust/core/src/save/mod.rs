//! The means of converting live state to and from the records of a save.
//!
//! The format itself is the `squad-ai-save` crate, here called [`schema`]. Each layer's
//! `saved.rs` maps its own types to those records, and the simulation puts them together.

pub(crate) mod carry;
mod declare;
mod names;
mod part;
mod read;
mod specs;
mod values;

pub(crate) use carry::{Carrier, Carry, Shifts, carried, carry_field, placeless};
pub(crate) use declare::{Saved, Section, choice, record, section};
pub use names::SaveIds;
pub(crate) use names::{Reader, Writer};
pub(crate) use part::{Part, part};
pub use read::SavedGame;
pub(crate) use squad_ai_save as schema;
pub(crate) use values::extended;

use std::collections::BTreeMap;

use crate::{Faction, Pose, UnitId};

/// What the engine must know after a load.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loaded {
    /// Where to put each unit's body.
    pub poses: Vec<(UnitId, Pose)>,
    /// What the save has and the world lacks. It counts as removed.
    pub missing: Vec<String>,
    /// What the world has and the save lacks. It starts afresh.
    pub added: Vec<String>,
    /// Every faction by name, with those that only the save knows of, such as one under a truce.
    pub factions: BTreeMap<String, Faction>,
}
