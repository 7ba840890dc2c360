//! Saving and loading, by the names that stay the same from one run to the next.

use std::collections::HashMap;

use godot::prelude::*;
use squad_ai_core::{Loaded, SaveIds, Settings, Simulation, TextError};

use super::World;
use crate::mistakes::Mistake;
use crate::scene;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the director is not in a level with soldiers. Add it to the tree first")]
    NoWorld,
    #[error("two nodes are both saved as \"{0}\". Give each its own `save_id`")]
    DuplicateId(String),
    #[error(transparent)]
    Text(#[from] TextError),
}

impl World {
    pub fn save(&mut self) -> Result<String, SaveError> {
        let nodes = self.nodes_without_save_id();
        let numbered = self.save_names.numbered(&nodes);
        let text = self.simulation.save_state(&self.save_ids(&numbered)?);
        self.save_names.note_save(&text);
        let mut ids = nodes.iter().map(Gd::instance_id);
        if let Some(first) = ids.find(|id| numbered.contains_key(id)) {
            self.warnings.warn_for_all(first, Mistake::MadeUpName);
        }
        Ok(text)
    }

    /// On an error, nothing has changed.
    pub fn load(&mut self, text: &str) -> Result<Loaded, SaveError> {
        let nodes = self.nodes_without_save_id();
        let matches = self.save_names.match_up(&nodes, text, || names_in(text));
        let ids = self.save_ids(&matches.names)?;
        self.collect_signals();
        let loaded = self.simulation.load_state(text.as_bytes(), &ids)?;
        if let Some(&first) = matches.guessed.first() {
            self.warnings.warn_again(first, Mistake::GuessedMatch);
        }
        for &(unit, pose) in &loaded.poses {
            let soldier = (self.rank_nodes.get(unit)).and_then(|id| self.soldiers.get_mut(id));
            let Some(soldier) = soldier else { continue };
            soldier.driver.forget_footing();
            if let Some(body) = soldier.body.and_then(|body| self.bodies.get_mut(body))
                && body.pose.is_some()
            {
                body.place(&*self.space, pose);
                body.look(&*self.space, Some(pose.facing));
                self.space.halt(body.node);
                if let Some(mut node) = scene::node(body.node) {
                    node.reset_physics_interpolation();
                }
            }
        }
        for id in self.soldiers.keys().copied().collect::<Vec<_>>() {
            self.adopt_life(id);
        }
        self.adopt_target_lives();
        Ok(loaded)
    }

    /// Those that a save holds, each once.
    fn nodes_without_save_id(&self) -> Vec<Gd<Node>> {
        let soldiers = self.soldiers.iter().filter(|(_, s)| s.unit.is_some());
        let targets = self.targets.iter().filter(|(_, t)| t.body.is_some());
        let others = (self.objectives.listed()).filter(|(id, ..)| !self.targets.contains_key(id));
        (soldiers.map(|(&id, soldier)| (id, Some(&soldier.config.save_id))))
            .chain(targets.map(|(&id, target)| (id, Some(&target.save_id))))
            .chain(others.map(|(id, _, save_id)| (id, save_id)))
            .filter(|(_, save_id)| save_id.is_none_or(GString::is_empty))
            .filter_map(|(id, _)| scene::live_node(id))
            .collect()
    }

    /// `names` has those of the nodes that go neither by a `save_id` nor by their paths.
    fn save_ids(&self, names: &HashMap<InstanceId, String>) -> Result<SaveIds, SaveError> {
        let save_name =
            |id, save_id| (names.get(&id).cloned()).unwrap_or_else(|| plain_name(id, save_id));
        let mut ids = SaveIds::default();
        for (&id, soldier) in &self.soldiers {
            let name = || save_name(id, Some(&soldier.config.save_id));
            ids.units.extend(soldier.unit.map(|unit| (unit, name())));
            ids.bodies.extend(soldier.body.map(|body| (body, name())));
        }
        for (&id, target) in &self.targets {
            let name = || save_name(id, Some(&target.save_id));
            ids.bodies.extend(target.body.map(|body| (body, name())));
        }
        for (node, objective, save_id) in self.objectives.listed() {
            let save_id = save_id.or(self.targets.get(&node).map(|target| &target.save_id));
            ids.objectives.insert(objective, save_name(node, save_id));
        }
        ids.factions.extend(self.factions.listed());
        match ids.duplicate() {
            Some(name) => Err(SaveError::DuplicateId(name.into())),
            None => Ok(ids),
        }
    }
}

/// A simulation with nobody in it misses everyone in a save.
fn names_in(text: &str) -> Vec<String> {
    let mut empty = Simulation::new(Settings::default());
    let loaded = empty.load_state(text.as_bytes(), &SaveIds::default());
    loaded.map(|loaded| loaded.missing).unwrap_or_default()
}

fn plain_name(node: InstanceId, save_id: Option<&GString>) -> String {
    let path = || scene::live_node(node).map(|node| node.get_path().to_string());
    let given = save_id.filter(|save_id| !save_id.is_empty());
    (given.map(GString::to_string).or_else(path)).unwrap_or_else(|| node.to_string())
}
