//! Saving and loading, by names that stay the same from one run to the next.

mod names;

use std::collections::HashMap;

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{
    BodyId, Loaded, ObjectiveId, SaveIds, SavedGame, Simulation, TextError, UnitId,
};

use super::bodies::Bodies;
use super::factions::Factions;
use super::ground::Ground;
use super::objectives::Objectives;
use super::soldiers::Roster;
use super::targets::Targets;
use crate::mistakes::{Mistake, Warnings};
use crate::tree;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the director is not in a level with soldiers. Add it to the tree first")]
    NoWorld,
    #[error("two nodes are both saved as \"{0}\". Give each its own `save_id`")]
    DuplicateId(String),
    #[error(transparent)]
    Text(#[from] TextError),
}

/// What a save holds of one node.
#[derive(Default)]
pub struct Entry {
    save_id: GString,
    unit: Option<UnitId>,
    body: Option<BodyId>,
    objective: Option<ObjectiveId>,
}

type Entries = IndexMap<InstanceId, Entry>;

/// Every node that has something in the simulation.
pub fn entries(
    roster: &Roster,
    targets: &Targets,
    bodies: &Bodies,
    objectives: &Objectives,
) -> Entries {
    let soldiers = roster.iter().map(|(id, it)| (id, &it.config().save_id));
    let mut entries = Entries::new();
    for (id, save_id) in soldiers.chain(targets.save_ids()) {
        let entry = entries.entry(id).or_default();
        entry.save_id = save_id.clone();
        (entry.unit, entry.body) = (roster.unit_of(id), bodies.of_owner(id));
    }
    for (id, objective, save_id) in objectives.listed() {
        let entry = entries.entry(id).or_default();
        entry.objective = Some(objective);
        if let Some(save_id) = save_id {
            entry.save_id = save_id.clone();
        }
    }
    entries.retain(|_, it| it.unit.is_some() || it.body.is_some() || it.objective.is_some());
    entries
}

#[derive(Default)]
pub struct Saves {
    names: names::SaveNames,
    warnings: Warnings,
}

impl Saves {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    /// Notes that a node has joined, because one with a made-up name is saved by that order.
    pub fn enrol(&mut self, node: &Gd<Node>) {
        self.names.enrol(node);
    }

    pub fn prune(&mut self) {
        self.names.prune();
    }

    pub fn write(
        &mut self,
        entries: &Entries,
        factions: &Factions,
        ground: &Ground,
        simulation: &Simulation,
    ) -> Result<String, SaveError> {
        let numbered = self.names.numbered(&without_save_id(entries));
        let text = simulation.save_state(&save_ids(entries, &numbered, factions, ground)?);
        self.names.note_save(&text);
        if let Some(&first) = entries.keys().find(|id| numbered.contains_key(id)) {
            self.warnings.warn_for_all(first, Mistake::MadeUpName);
        }
        Ok(text)
    }

    /// On an error, the simulation is as it was.
    pub fn read(
        &mut self,
        text: &str,
        entries: &Entries,
        factions: &mut Factions,
        ground: &Ground,
        simulation: &mut Simulation,
    ) -> Result<Loaded, SaveError> {
        let game = SavedGame::read(text.as_bytes())?;
        let matches = (self.names).match_up(&without_save_id(entries), text, &game.names());
        let ids = save_ids(entries, &matches.names, factions, ground)?;
        let loaded = simulation.load(game, &ids);
        for (name, &faction) in &loaded.factions {
            factions.adopt(name, faction);
        }
        if let Some(&first) = matches.guessed.first() {
            self.warnings.warn_again(first, Mistake::GuessedMatch);
        }
        Ok(loaded)
    }
}

fn without_save_id(entries: &Entries) -> Vec<Gd<Node>> {
    let unnamed = entries.iter().filter(|(_, entry)| entry.save_id.is_empty());
    unnamed.filter_map(|(&id, _)| tree::live_node(id)).collect()
}

/// `names` has those of the nodes that go neither by a `save_id` nor by their paths.
fn save_ids(
    entries: &Entries,
    names: &HashMap<InstanceId, String>,
    factions: &Factions,
    ground: &Ground,
) -> Result<SaveIds, SaveError> {
    let mut ids = SaveIds::default();
    for (&id, entry) in entries {
        let name = (!entry.save_id.is_empty())
            .then(|| entry.save_id.to_string())
            .or_else(|| names.get(&id).cloned())
            .or_else(|| Some(tree::live_node(id)?.get_path().to_string()))
            .unwrap_or_else(|| id.to_string());
        ids.units.extend(entry.unit.map(|it| (it, name.clone())));
        ids.bodies.extend(entry.body.map(|it| (it, name.clone())));
        ids.objectives.extend(entry.objective.map(|it| (it, name)));
    }
    ids.factions.extend(factions.listed());
    let (platforms, has_only_platforms) = ground.platforms();
    let named =
        |(owner, platform)| Some((tree::live_node(owner)?.get_path().to_string(), platform));
    ids.platforms
        .extend(platforms.into_iter().filter_map(named));
    ids.has_only_platforms = has_only_platforms;
    match ids.duplicate() {
        Some(name) => Err(SaveError::DuplicateId(name.into())),
        None => Ok(ids),
    }
}
