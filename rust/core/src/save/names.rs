//! Turning handles into names and back.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use slotmap::{Key, KeyData};

use super::Saved;
use crate::base::ids::SquadId;
use crate::{BodyId, Faction, ObjectiveId, Platform, UnitId};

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
    /// Each platform by name. If one that moves stands elsewhere when a save is loaded, what was
    /// on it is put there.
    #[serde(default)]
    pub platforms: BTreeMap<String, Platform>,
    /// Whether those are all the ground that there is.
    #[serde(default)]
    pub has_only_platforms: bool,
}

impl SaveIds {
    /// A name that two things of one kind share, which would confuse them in a save.
    pub fn duplicate(&self) -> Option<&str> {
        fn within<K>(names: &BTreeMap<K, String>) -> Option<&str> {
            let mut seen = FxHashSet::default();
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

/// The names of one kind of handle. Handles go in as numbers, so that one map type serves all.
type Names = FxHashMap<u64, String>;
type Handles = FxHashMap<String, u64>;

pub struct Writer {
    units: Names,
    bodies: Names,
    objectives: Names,
    factions: Names,
    squads: Names,
}

impl Writer {
    pub fn new(ids: &SaveIds) -> Self {
        Self {
            units: numbered(&ids.units).collect(),
            bodies: numbered(&ids.bodies).collect(),
            objectives: numbered(&ids.objectives).collect(),
            factions: numbered(&ids.factions).collect(),
            squads: Names::default(),
        }
    }
}

/// A name that nothing in the world has gets a handle to nothing, as if its owner were removed.
pub struct Reader {
    units: Handles,
    bodies: Handles,
    objectives: Handles,
    factions: Handles,
    squads: Handles,
}

impl Reader {
    pub fn new(ids: &SaveIds) -> Self {
        let invert = |(number, name)| (name, number);
        Self {
            units: numbered(&ids.units).map(invert).collect(),
            bodies: numbered(&ids.bodies).map(invert).collect(),
            objectives: numbered(&ids.objectives).map(invert).collect(),
            factions: numbered(&ids.factions).map(invert).collect(),
            squads: Handles::default(),
        }
    }

    /// Builds whichever live value is wanted from its record.
    pub fn load<T: Saved>(&mut self, record: T::Record) -> T {
        T::load(record, self)
    }

    /// Every faction that has been named so far, by the world or by the save.
    pub fn factions(&self) -> BTreeMap<String, Faction> {
        super::extended(
            self.factions
                .iter()
                .map(|(name, &number)| (name.clone(), Faction(number as u32))),
        )
    }

    /// Squads have no names in the world, so the chart gives them as it is loaded.
    pub fn name_squad(&mut self, name: String, squad: SquadId) {
        self.squads.insert(name, squad.number());
    }
}

trait Handle: Copy {
    fn number(self) -> u64;
}

fn numbered<K: Handle>(names: &BTreeMap<K, String>) -> impl Iterator<Item = (u64, String)> {
    names.iter().map(|(id, name)| (id.number(), name.clone()))
}

/// What has no name is given one, so that all mentions of it still agree.
fn name_of(number: u64, names: &mut Names, label: &str) -> String {
    let count = names.len();
    let name = names
        .entry(number)
        .or_insert_with(|| format!("<{label} {count}>"));
    name.clone()
}

/// An unknown name is given a number that counts down from the top, which no world reaches.
fn number_of(name: String, handles: &mut Handles) -> u64 {
    let unused = u32::MAX - 1 - handles.len() as u32;
    *handles.entry(name).or_insert(unused.into())
}

macro_rules! named {
    ($($id:ty, $table:ident, $label:literal;)*) => {$(
        impl Handle for $id {
            fn number(self) -> u64 {
                self.data().as_ffi()
            }
        }

        impl Saved for $id {
            type Record = String;

            fn save(&self, writer: &mut Writer) -> String {
                name_of(self.number(), &mut writer.$table, $label)
            }

            fn load(name: String, reader: &mut Reader) -> Self {
                KeyData::from_ffi(number_of(name, &mut reader.$table)).into()
            }
        }
    )*};
}

named! {
    UnitId, units, "removed unit";
    BodyId, bodies, "removed body";
    ObjectiveId, objectives, "removed objective";
    SquadId, squads, "squad";
}

impl Handle for Faction {
    fn number(self) -> u64 {
        self.0.into()
    }
}

impl Saved for Faction {
    type Record = String;

    fn save(&self, writer: &mut Writer) -> String {
        name_of(self.number(), &mut writer.factions, "faction")
    }

    fn load(name: String, reader: &mut Reader) -> Self {
        Self(number_of(name, &mut reader.factions) as u32)
    }
}
