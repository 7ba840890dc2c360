//! SquadAIJammer nodes, which move with their bodies.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Faction, Jammer, Simulation};

use super::factions::Factions;
use crate::mistakes::Warnings;
use crate::scene;
use crate::settings::JammerConfig;
use crate::space::Space;

struct Source {
    body: InstanceId,
    radius: f32,
    faction: Option<Faction>,
}

#[derive(Default)]
pub struct Jammers {
    sources: IndexMap<InstanceId, Source>,
    /// What the simulation was last told.
    told: Vec<Jammer>,
    warnings: Warnings,
}

impl Jammers {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, config: &JammerConfig, factions: &mut Factions) {
        let id = node.instance_id();
        let body = scene::marked_body(node, config.body, &self.warnings);
        let Some(body) = body.filter(|_| config.enabled) else {
            return self.remove(id);
        };
        let source = Source {
            body: body.instance_id(),
            radius: (self.warnings).within(id, "radius", config.radius, (0.0, 1e5)),
            faction: factions.number_if_named(&config.faction),
        };
        self.sources.insert(id, source);
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.sources.shift_remove(&id);
    }

    pub fn sync(&mut self, space: &dyn Space, simulation: &mut Simulation) {
        let jammer = |source: &Source| {
            Some(Jammer {
                position: space.finite_pose(source.body)?.position,
                radius: source.radius,
                faction: source.faction,
            })
        };
        let jammers: Vec<Jammer> = self.sources.values().filter_map(jammer).collect();
        if jammers != self.told {
            simulation.set_jammers(&jammers);
            self.told = jammers;
        }
    }
}
