//! SquadAIDirector nodes. The first to join sets the level's settings.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::Simulation;

use super::members::Members;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::{Config, DirectorConfig};

#[derive(Default)]
pub struct Directors {
    configs: IndexMap<InstanceId, DirectorConfig>,
    in_force: DirectorConfig,
    warnings: Warnings,
}

impl Directors {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn in_charge(&self) -> Option<InstanceId> {
        self.configs.keys().next().copied()
    }

    /// The settings in force, which with no director are the defaults.
    pub fn config(&self) -> &DirectorConfig {
        &self.in_force
    }

    /// Reads the directors among `edited`, and forgets those that have left.
    pub fn read(
        &mut self,
        edited: &[(Gd<Node>, Config)],
        members: &Members,
        simulation: &mut Simulation,
    ) {
        self.configs.retain(|&id, _| members.is_present(id));
        for (node, config) in edited {
            if let Config::Director(config) = config {
                let config = self.repaired(node.instance_id(), config.clone());
                self.configs.insert(node.instance_id(), config);
            }
        }
        for &second in self.configs.keys().skip(1) {
            self.warnings.warn(second, Mistake::SecondDirector);
        }
        let config = self.configs.values().next().cloned().unwrap_or_default();
        if config.settings != self.in_force.settings {
            simulation.configure(config.settings.clone());
        }
        self.in_force = config;
    }

    /// Warns the director in charge if something that it asked for has failed.
    pub fn report(&self, outcome: Result<(), Mistake>) {
        if let (Err(mistake), Some(director)) = (outcome, self.in_charge()) {
            self.warnings.warn(director, mistake);
        }
    }

    fn repaired(&self, id: InstanceId, mut config: DirectorConfig) -> DirectorConfig {
        let settings = &mut config.settings;
        for (property, value, range) in [
            (
                "pixels_per_meter",
                &mut config.pixels_per_meter,
                (0.01, 1e5),
            ),
            ("think_interval", &mut settings.think_interval, (0.01, 1.0)),
            (
                "objective_cover_bias",
                &mut settings.objective_cover_bias,
                (0.0, 5.0),
            ),
            ("active_share", &mut settings.active_share, (0.0, 1.0)),
        ] {
            *value = self.warnings.within(id, property, *value, range);
        }
        for (property, budget, least) in [
            ("ray_budget", &mut settings.ray_budget, 4.0),
            ("path_budget", &mut settings.path_budget, 1.0),
        ] {
            *budget = (self.warnings).within(id, property, *budget as f32, (least, 1e6)) as u32;
        }
        config
    }
}
