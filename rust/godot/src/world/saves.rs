//! Saving and loading, by the names that stay the same from one run to the next.

use godot::prelude::*;
use squad_ai_core::{Loaded, SaveIds, TextError};

use super::World;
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
    pub fn save(&self) -> Result<String, SaveError> {
        Ok(self.simulation.save_state(&self.save_ids()?))
    }

    /// On an error, nothing has changed.
    pub fn load(&mut self, text: &str) -> Result<Loaded, SaveError> {
        let ids = self.save_ids()?;
        self.collect_signals();
        let loaded = self.simulation.load_state(text.as_bytes(), &ids)?;
        for &(unit, pose) in &loaded.poses {
            let soldier = (self.rank_nodes.get(unit)).and_then(|id| self.soldiers.get_mut(id));
            let Some(soldier) = soldier else { continue };
            soldier.driver.forget_footing();
            if let Some(body) = soldier.body.and_then(|body| self.bodies.get_mut(body))
                && body.pose.is_some()
            {
                self.space.place(&mut body.grip, body.fit, pose);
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

    fn save_ids(&self) -> Result<SaveIds, SaveError> {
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

fn save_name(node: InstanceId, save_id: Option<&GString>) -> String {
    let path = || scene::live_node(node).map(|node| node.get_path().to_string());
    let given = save_id.filter(|save_id| !save_id.is_empty());
    (given.map(GString::to_string).or_else(path)).unwrap_or_else(|| node.to_string())
}
