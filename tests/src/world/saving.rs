//! Saving and loading, as an engine does it.

use squad_ai_core::{Faction, Loaded, ObjectiveId, SaveIds, TextError};

use crate::{Who, World};

impl World {
    /// Names an objective in saved games.
    pub fn name_objective(&mut self, objective: ObjectiveId, name: &str) {
        self.objectives.insert(objective, name.to_owned());
    }

    /// Everything goes by the name in its description.
    pub fn save(&self) -> String {
        self.sim.save_state(&self.save_ids())
    }

    /// Loads a save, and puts the soldiers' bodies where it says.
    pub fn load(&mut self, text: &str) -> Result<Loaded, TextError> {
        let loaded = self.sim.load_state(text.as_bytes(), &self.save_ids())?;
        for &(unit, pose) in &loaded.poses {
            let body = unit.body(self);
            self.bodies[body].pose = pose;
        }
        Ok(loaded)
    }

    /// Swaps the simulation for that of `fresh`, a world set up as this one was and never run, and
    /// tells it only what a level would on starting: who is there, and where.
    pub fn restart(&mut self, mut fresh: World) {
        for unit in fresh.units() {
            match self.units.get(unit) {
                Some(spec) => fresh.sim.update_unit(unit, spec.clone()),
                None => fresh.remove(unit),
            }
        }
        for (id, body) in &self.bodies {
            fresh.sim.update_body(id, body.spec.clone());
            fresh.sim.set_pose(id, body.pose);
        }
        std::mem::swap(&mut self.sim, &mut fresh.sim);
    }

    fn save_ids(&self) -> SaveIds {
        let (units, bodies) = (self.units.iter(), self.bodies.iter());
        let ids = SaveIds {
            units: units.map(|(id, spec)| (id, spec.name.clone())).collect(),
            bodies: bodies
                .map(|(id, body)| (id, body.spec.name.clone()))
                .collect(),
            objectives: self.objectives.clone(),
            factions: (0..3)
                .map(|side| (Faction(side), format!("Side{side}")))
                .collect(),
            ..SaveIds::default()
        };
        assert_eq!(ids.duplicate(), None, "a save needs distinct names");
        ids
    }
}
