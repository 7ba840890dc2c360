//! SquadAITarget nodes.

use godot::prelude::*;
use squad_ai_core::{BodyId, BodySpec, Command, TargetKind};

use super::World;
use super::bodies::BodySettings;
use crate::classes::{self, SquadAITarget, TargetConfig};
use crate::hub::Life;
use crate::mistakes::Mistake;
use crate::scene;

#[derive(Default)]
pub struct Target {
    /// `None` while it is disabled or has no body in the level.
    pub body: Option<BodyId>,
    pub save_id: GString,
    /// The body of a disabled mobile target, which still must not block sight.
    hidden_node: Option<InstanceId>,
}

impl World {
    pub(super) fn read_target(&mut self, node: &Gd<Node>, config: &TargetConfig) {
        let id = node.instance_id();
        let is_new = !self.targets.contains_key(&id);
        let target = self.targets.entry(id).or_default();
        let old = target.body;
        if let Some(hidden) = target.hidden_node.take() {
            self.rays.forget(hidden);
        }
        if config.dead {
            // Now, or a body that is freed with the report would be gone before it died.
            self.kill_body(old);
        }
        let found = scene::body_or_parent(node, config.body);
        if found.is_none() && is_new {
            self.warnings.warn(id, Mistake::NoParentBody);
        }
        let found = found.filter(|body| self.is_usable_body(id, body));

        let mut target = Target {
            save_id: config.save_id.clone(),
            ..Target::default()
        };
        match found {
            Some(body) if config.enabled => {
                let settings = BodySettings {
                    spec: self.target_spec(id, &body, config),
                    forward_offset_degrees: config.forward_offset_degrees,
                    upright: None,
                    is_target: true,
                };
                target.body = self.sync_body(id, old, &body, settings);
            }
            _ => self.remove_body(old, None),
        }
        if let Some(body) = scene::body_or_parent(node, config.body)
            && !config.enabled
            && config.kind == SquadAITarget::KIND_MOBILE
        {
            target.hidden_node = Some(body.instance_id());
            let collider = self.space.collider(&body).map(|collider| collider.rid);
            self.rays.pass_through(body.instance_id(), collider);
        }
        if target.body != old {
            self.objectives.mark_changed(id);
            if config.dead {
                self.kill_body(target.body);
            }
        }
        self.targets.insert(id, target);
    }

    fn kill_body(&mut self, body: Option<BodyId>) {
        if let Some(body) = body
            && self.bodies.set_fallen(body, Some(self.clock))
        {
            self.simulation.apply(Command::BodyDied { body });
        }
    }

    /// For a target that died and left in one frame, and so is not read again.
    pub(super) fn kill_target(&mut self, id: InstanceId) {
        self.kill_body(self.targets.get(&id).and_then(|target| target.body));
    }

    /// Takes its body out of the simulation. Being read again gives it a new one.
    pub(super) fn reset_target(&mut self, id: InstanceId) {
        if let Some(target) = self.targets.get_mut(&id) {
            let body = target.body.take();
            self.remove_body(body, None);
            self.members.mark_edited(id);
        }
    }

    /// Makes the targets' nodes agree with a save that was loaded.
    pub(super) fn adopt_target_lives(&mut self) {
        for (&id, target) in &self.targets {
            let Some((body, node)) = target.body.zip(scene::node(id)) else {
                continue;
            };
            let is_dead = self.simulation.has_fallen(body);
            self.bodies.set_fallen(body, is_dead.then_some(self.clock));
            let life = if is_dead { Life::Dead } else { Life::Alive };
            classes::with_link(&node, |link| link.adopt(life));
        }
    }

    fn target_spec(&mut self, id: InstanceId, body: &Gd<Node>, config: &TargetConfig) -> BodySpec {
        let within = |property, value, range| self.warnings.within(id, property, value, range);
        let kind = match config.kind {
            SquadAITarget::KIND_MOBILE => Some(TargetKind::Mobile),
            SquadAITarget::KIND_TURRET => Some(TargetKind::Turret {
                range: within("threat_range", config.threat_range, (0.0, 500.0)),
                arc_degrees: within(
                    "threat_arc_degrees",
                    config.threat_arc_degrees,
                    (0.0, 360.0),
                ),
            }),
            SquadAITarget::KIND_OBSTACLE => Some(TargetKind::Obstacle {
                width: within("width", config.width, (0.0, 1000.0)),
            }),
            _ => None,
        };
        let faction = match config.faction.is_empty() {
            true => SquadAITarget::DEFAULT_FACTION.into(),
            false => config.faction.clone(),
        };
        let name = match config.callsign.is_empty() {
            true => body.get_name().to_string(),
            false => config.callsign.to_string(),
        };
        BodySpec {
            kind: self.warnings.known(id, "kind", kind),
            visibility: within("visibility", config.visibility, (0.0, 1.0)),
            height: within("height", config.height, (0.1, 20.0)),
            footprint: Default::default(),
            corpse_hidden: config.corpse_hidden,
            shot_noise_radius: within(
                "reported_shot_radius",
                config.reported_shot_radius,
                (0.0, 1e5),
            ),
            ..BodySpec::new(name, self.factions.number(&faction))
        }
    }

    pub(super) fn remove_target(&mut self, id: InstanceId) {
        if let Some(target) = self.targets.shift_remove(&id) {
            self.remove_body(target.body, None);
            if let Some(hidden) = target.hidden_node {
                self.rays.forget(hidden);
            }
            self.objectives.mark_changed(id);
        }
    }
}
