//! SquadAITarget nodes.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{BodySpec, Simulation, TargetKind};

use super::bodies::{Bodies, BodySettings};
use super::factions::Factions;
use super::level::Level;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::{Life, TargetConfig};
use crate::{member, scene, tree};

struct Target {
    save_id: GString,
    /// The body of a disabled mobile target, which still must not block sight.
    hidden_node: Option<InstanceId>,
}

/// What a target's properties ask for.
pub struct TargetUpdate {
    /// `None` while it is disabled or has no body in the level.
    body: Option<(Gd<Node>, BodySettings)>,
    hidden_body: Option<Gd<Node>>,
    save_id: GString,
    is_dead: bool,
}

#[derive(Default)]
pub struct Targets {
    targets: IndexMap<InstanceId, Target>,
    warnings: Warnings,
}

impl Targets {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.targets.keys().copied()
    }

    pub fn contains(&self, id: InstanceId) -> bool {
        self.targets.contains_key(&id)
    }

    pub fn save_ids(&self) -> impl Iterator<Item = (InstanceId, &GString)> {
        (self.targets.iter()).map(|(&id, target)| (id, &target.save_id))
    }

    /// `can_claim` says whether a body is free to be this target's.
    pub fn describe(
        &self,
        node: &Gd<Node>,
        config: &TargetConfig,
        can_claim: impl FnOnce(&Gd<Node>) -> bool,
        factions: &mut Factions,
    ) -> TargetUpdate {
        let id = node.instance_id();
        let found = scene::body_or_parent(node, config.body);
        if found.is_none() && !self.contains(id) {
            self.warnings.warn(id, Mistake::NoParentBody);
        }
        let body = found.clone().filter(can_claim).filter(|_| config.enabled);
        TargetUpdate {
            body: body.map(|body| {
                let settings = BodySettings {
                    spec: self.spec(id, &body, config, factions),
                    forward_offset_degrees: config.forward_offset_degrees,
                    upright: None,
                    is_target: true,
                };
                (body, settings)
            }),
            hidden_body: found
                .filter(|_| !config.enabled && config.kind == Some(TargetKind::Mobile)),
            save_id: config.save_id.clone(),
            is_dead: config.dead,
        }
    }

    fn spec(
        &self,
        id: InstanceId,
        body: &Gd<Node>,
        config: &TargetConfig,
        factions: &mut Factions,
    ) -> BodySpec {
        let within = |property, value, range| self.warnings.within(id, property, value, range);
        let kind = match self.warnings.known(id, "kind", config.kind) {
            TargetKind::Mobile => TargetKind::Mobile,
            TargetKind::Turret { range, arc_degrees } => TargetKind::Turret {
                range: within("threat_range", range, (0.0, 500.0)),
                arc_degrees: within("threat_arc_degrees", arc_degrees, (0.0, 360.0)),
            },
            TargetKind::Obstacle { width } => TargetKind::Obstacle {
                width: within("width", width, (0.0, 1000.0)),
            },
        };
        let faction = match config.faction.is_empty() {
            true => TargetConfig::DEFAULT_FACTION.into(),
            false => config.faction.clone(),
        };
        let name = match config.callsign.is_empty() {
            true => body.get_name().to_string(),
            false => config.callsign.to_string(),
        };
        let shot_radius = config.reported_shot_radius;
        let spec = BodySpec {
            kind,
            visibility: within("visibility", config.visibility, (0.0, 1.0)),
            height: within("height", config.height, (0.1, 20.0)),
            corpse_hidden: config.corpse_hidden,
            shot_noise_radius: within("reported_shot_radius", shot_radius, (0.0, 1e5)),
            ..BodySpec::new(name, factions.number(&faction))
        };
        config.appeal.applied_to(spec, id, &self.warnings)
    }

    /// Says whether the target has gained, lost or changed its body.
    pub fn apply(
        &mut self,
        id: InstanceId,
        update: TargetUpdate,
        bodies: &mut Bodies,
        level: &mut Level,
        simulation: &mut Simulation,
    ) -> bool {
        let target = Target {
            save_id: update.save_id,
            hidden_node: update.hidden_body.as_ref().map(Gd::instance_id),
        };
        if let Some(hidden) = (self.targets.insert(id, target)).and_then(|old| old.hidden_node) {
            level.stop_passing_through(hidden);
        }
        if update.is_dead {
            // At once, or a body that is freed with the report would be gone before it died.
            bodies.kill(id, simulation);
        }
        let old = bodies.of_owner(id);
        match update.body {
            Some((body, settings)) => _ = bodies.attach(id, &body, settings, level, simulation),
            None => bodies.remove(id, None, level, simulation),
        }
        if let Some(hidden) = &update.hidden_body {
            level.pass_through(hidden);
        }
        if update.is_dead {
            bodies.kill(id, simulation);
        }
        bodies.of_owner(id) != old
    }

    /// Says whether it was a target.
    pub fn remove(
        &mut self,
        id: InstanceId,
        bodies: &mut Bodies,
        level: &mut Level,
        simulation: &mut Simulation,
    ) -> bool {
        let Some(target) = self.targets.shift_remove(&id) else {
            return false;
        };
        bodies.remove(id, None, level, simulation);
        if let Some(hidden) = target.hidden_node {
            level.stop_passing_through(hidden);
        }
        true
    }

    /// Makes the targets' nodes agree with a save that was loaded.
    pub fn adopt_lives(&self, simulation: &Simulation, bodies: &mut Bodies) {
        for id in self.ids() {
            let Some((body, node)) = bodies.of_owner(id).zip(tree::node(id)) else {
                continue;
            };
            let is_dead = simulation.has_fallen(body);
            bodies.set_fallen(id, is_dead);
            let life = if is_dead { Life::Dead } else { Life::Alive };
            member::with_state(&node, |state| state.set_life(life));
        }
    }
}
