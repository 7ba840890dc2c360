//! The core's numbers for a game's faction names.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::Faction;

#[derive(Default)]
pub struct Factions {
    numbers: IndexMap<StringName, Faction>,
}

impl Factions {
    pub fn find(&self, name: &StringName) -> Option<Faction> {
        self.numbers.get(name).copied()
    }

    pub fn number(&mut self, name: &StringName) -> Faction {
        let next = Faction(self.numbers.len() as u32);
        *self.numbers.entry(name.clone()).or_insert(next)
    }

    /// Takes the number that a load gave to a faction which the level has yet to name.
    pub fn adopt(&mut self, name: &str, faction: Faction) {
        self.numbers.entry(name.into()).or_insert(faction);
    }

    pub fn listed(&self) -> impl Iterator<Item = (Faction, String)> {
        self.numbers
            .iter()
            .map(|(name, &faction)| (faction, name.to_string()))
    }

    /// For properties where an empty name means every faction.
    pub fn number_if_named(&mut self, name: &StringName) -> Option<Faction> {
        (!name.is_empty()).then(|| self.number(name))
    }
}
