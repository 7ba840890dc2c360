//! The core's numbers for a game's faction names.

use godot::prelude::*;
use indexmap::IndexSet;
use squad_ai_core::Faction;

#[derive(Default)]
pub struct Factions {
    names: IndexSet<StringName>,
}

impl Factions {
    pub fn find(&self, name: &StringName) -> Option<Faction> {
        (self.names.get_index_of(name)).map(|index| Faction(index as u32))
    }

    pub fn number(&mut self, name: &StringName) -> Faction {
        Faction(self.names.insert_full(name.clone()).0 as u32)
    }

    pub fn listed(&self) -> impl Iterator<Item = (Faction, String)> {
        ((0..).map(Faction)).zip(self.names.iter().map(StringName::to_string))
    }

    /// For properties where an empty name means every faction.
    pub fn number_if_named(&mut self, name: &StringName) -> Option<Faction> {
        (!name.is_empty()).then(|| self.number(name))
    }
}
