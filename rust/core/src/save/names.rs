//! Turning handles into names and back.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use slotmap::KeyData;

use super::Saved;
use crate::ids::SquadId;
use crate::{BodyId, Faction, ObjectiveId, UnitId};

/// The names that last from one run to the next. What has none is left out of a save.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SaveIds {
    /// Each unit's name.
    pub units: BTreeMap<UnitId, String>,
    /// Each body's name. A unit's body may share his.
    pub bodies: BTreeMap<BodyId, String>,
    /// Each objective's name.
    pub objectives: BTreeMap<ObjectiveId, String>,
    /// Each faction's name.
    pub factions: BTreeMap<Faction, String>,
}

impl SaveIds {
    /// A name that two things of one kind share, which would confuse them in a save.
    pub fn duplicate(&self) -> Option<&str> {
        fn within<K>(names: &BTreeMap<K, String>) -> Option<&str> {
            let mut seen = BTreeSet::new();
            names
                .values()
                .map(String::as_str)
                .find(|&name| !seen.insert(name))
        }
        within(&self.units)
            .or_else(|| within(&self.bodies))
            .or_else(|| within(&self.objectives))
    }
}

pub struct Writer {
    units: BTreeMap<UnitId, String>,
    bodies: BTreeMap<BodyId, String>,
    objectives: BTreeMap<ObjectiveId, String>,
    factions: BTreeMap<Faction, String>,
    squads: BTreeMap<SquadId, String>,
}

impl Writer {
    pub fn new(ids: &SaveIds) -> Self {
        let SaveIds {
            units,
            bodies,
            objectives,
            factions,
        } = ids.clone();
        Self {
            units,
            bodies,
            objectives,
            factions,
            squads: BTreeMap::new(),
        }
    }
}

/// A name that nothing in the world has gets a handle to nothing, as if its owner were removed.
pub struct Reader {
    units: BTreeMap<String, UnitId>,
    bodies: BTreeMap<String, BodyId>,
    objectives: BTreeMap<String, ObjectiveId>,
    factions: BTreeMap<String, Faction>,
    pub squads: BTreeMap<String, SquadId>,
}

impl Reader {
    pub fn new(ids: &SaveIds) -> Self {
        fn invert<K: Copy>(names: &BTreeMap<K, String>) -> BTreeMap<String, K> {
            names.iter().map(|(&id, name)| (name.clone(), id)).collect()
        }
        Self {
            units: invert(&ids.units),
            bodies: invert(&ids.bodies),
            objectives: invert(&ids.objectives),
            factions: invert(&ids.factions),
            squads: BTreeMap::new(),
        }
    }

    /// Builds whichever live value is wanted from its record.
    pub fn load<T: Saved>(&mut self, record: T::Record) -> T {
        T::load(record, self)
    }
}

/// No world has enough of anything to reach these numbers, which count down from the top.
fn unused(count: usize) -> u32 {
    u32::MAX - 1 - count as u32
}

fn dangling<K: From<KeyData>>(count: usize) -> K {
    KeyData::from_ffi(u64::from(unused(count))).into()
}

macro_rules! named {
    ($($id:ty, $table:ident, $label:literal, $stranger:expr;)*) => {$(
        impl Saved for $id {
            type Record = String;

            fn save(&self, writer: &mut Writer) -> String {
                let count = writer.$table.len();
                writer.$table.entry(*self).or_insert_with(|| format!("<{} {count}>", $label)).clone()
            }

            fn load(name: String, reader: &mut Reader) -> Self {
                let count = reader.$table.len();
                *reader.$table.entry(name).or_insert_with(|| $stranger(count))
            }
        }
    )*};
}

named! {
    UnitId, units, "removed unit", dangling;
    BodyId, bodies, "removed body", dangling;
    ObjectiveId, objectives, "removed objective", dangling;
    SquadId, squads, "squad", dangling;
    Faction, factions, "faction", |count| Faction(unused(count));
}
