//! Triggers, and the targets and places that serve as objectives.

use std::collections::{BTreeMap, HashSet};

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use slotmap::SecondaryMap;
use squad_ai_core::{
    ObjectiveId, ObjectiveKind, ObjectiveSpec, Pose, Refusal, Role, TriggerSpec, Vec3,
};

use super::World;
use crate::classes::{ObjectivesTrigger, SquadAITarget, TriggerConfig};
use crate::mistakes::Mistake;
use crate::property::Assignment;
use crate::scene;
use crate::space::Volume;

/// A guess at how far the centre of an area is above the floor, when no collider says.
const CENTRE_HEIGHT: f32 = 1.0;

struct Trigger {
    config: TriggerConfig,
    /// The roles last given to the simulation. Resources do not say when they are edited.
    roles: (Option<Role>, Vec<Role>),
}

#[derive(Default)]
pub struct Objectives {
    triggers: IndexMap<InstanceId, Trigger>,
    /// Every node that is an objective in the simulation.
    ids: IndexMap<InstanceId, ObjectiveId>,
    nodes: SecondaryMap<ObjectiveId, InstanceId>,
    /// The assignments through which places have been read.
    read_places: HashSet<Assignment>,
    /// Nodes whose objectives are to be described afresh.
    changed: IndexSet<InstanceId>,
    /// Nodes that were named as objectives before they could be any.
    awaited: IndexSet<InstanceId>,
}

impl Objectives {
    pub fn id_of(&self, node: InstanceId) -> Option<ObjectiveId> {
        self.ids.get(&node).copied()
    }

    pub fn trigger_of(&self, objective: ObjectiveId) -> Option<InstanceId> {
        let node = self.nodes.get(objective).copied();
        node.filter(|node| self.triggers.contains_key(node))
    }

    /// Each objective, with its node and, for a trigger, its `save_id`.
    pub fn listed(&self) -> impl Iterator<Item = (InstanceId, ObjectiveId, Option<&GString>)> {
        let save_id = |node| self.triggers.get(node).map(|t| &t.config.save_id);
        (self.ids.iter()).map(move |(node, &objective)| (*node, objective, save_id(node)))
    }

    /// Notes a change to a node that may or may not be an objective.
    pub fn mark_changed(&mut self, node: InstanceId) {
        if self.ids.contains_key(&node) || self.awaited.contains(&node) {
            self.changed.insert(node);
        }
    }

    pub fn forget_places(&mut self) {
        self.changed.extend(self.ids.keys());
    }
}

impl World {
    pub(super) fn read_trigger(&mut self, node: &Gd<Node>, config: TriggerConfig) {
        let roles = config.roles(&self.warnings);
        let id = node.instance_id();
        self.objectives
            .triggers
            .insert(id, Trigger { config, roles });
        self.objectives.changed.insert(id);
    }

    pub(super) fn remove_trigger(&mut self, id: InstanceId) {
        if self.objectives.triggers.shift_remove(&id).is_some() {
            self.objectives.changed.insert(id);
        }
    }

    fn warn_of_refusals(&self) {
        for (objective, refusal) in self.simulation.refusals() {
            let mistake = match refusal {
                Refusal::WrongFaction => Mistake::WrongFaction,
                Refusal::OutOfReach => Mistake::AreaOutOfReach,
            };
            if let Some(trigger) = self.objectives.trigger_of(objective) {
                self.warnings.warn(trigger, mistake);
            }
        }
    }

    /// Looks for edited roles, and for places that have come or gone.
    pub(super) fn recheck_objectives(&mut self) {
        if !self.objectives.triggers.is_empty() {
            self.warn_of_refusals();
        }
        let objectives = &mut self.objectives;
        for (&id, trigger) in &objectives.triggers {
            if trigger.config.roles(&self.warnings) != trigger.roles {
                self.members.mark_edited(id);
            }
        }
        objectives.awaited.retain(|id| id.lookup_validity());
        (objectives.read_places).retain(|place| place.node().is_some());
        let is_live = |id: &&InstanceId| scene::live_node(**id).is_some();
        let gone = objectives.ids.keys().filter(|id| !is_live(id));
        let come = objectives.awaited.iter().filter(is_live);
        objectives.changed.extend(gone.chain(come));
    }

    /// The objective that a property names. A place is read once for each assignment.
    pub(super) fn objective_for(&mut self, assignment: Assignment) -> Option<ObjectiveId> {
        let node = assignment.id?;
        let is_trigger = self.objectives.triggers.contains_key(&node);
        let is_fresh = !is_trigger && self.objectives.read_places.insert(assignment);
        if is_fresh || !self.objectives.ids.contains_key(&node) {
            self.sync_objective(node);
        }
        self.objectives.id_of(node)
    }

    pub(super) fn sync_objectives(&mut self) {
        for node in std::mem::take(&mut self.objectives.changed) {
            let before = self.objectives.id_of(node);
            self.sync_objective(node);
            if self.objectives.id_of(node) != before {
                self.restate_everyone = true;
                let triggers = self.objectives.triggers.iter();
                let leading_here =
                    triggers.filter(|(_, t)| t.config.next_objective.id == Some(node));
                leading_here.for_each(|(&id, _)| self.members.mark_edited(id));
            }
        }
    }

    fn sync_objective(&mut self, node: InstanceId) {
        let Some(mut spec) = self.objective_spec(node) else {
            self.objectives.awaited.insert(node);
            if let Some(id) = self.objectives.ids.shift_remove(&node) {
                self.simulation.remove_objective(id);
            }
            return;
        };
        self.objectives.awaited.shift_remove(&node);
        // It is added before its successor is looked up, so that a ring of objectives ends.
        let objectives = &mut self.objectives;
        let id = *(objectives.ids.entry(node))
            .or_insert_with(|| self.simulation.add_objective(spec.clone()));
        objectives.nodes.insert(id, node);
        let next = objectives
            .triggers
            .get(&node)
            .map(|t| t.config.next_objective);
        spec.next = next.and_then(|next| self.objective_for(next));
        self.simulation.update_objective(id, spec);
    }

    fn objective_spec(&mut self, id: InstanceId) -> Option<ObjectiveSpec> {
        let node = scene::live_node(id)?;
        let (position, kind, named) = if scene::is::<ObjectivesTrigger>(&node) {
            let (position, trigger) = self.trigger_spec(&node)?;
            (position, ObjectiveKind::Trigger(trigger), node)
        } else if scene::is::<SquadAITarget>(&node) {
            let body_id = self.targets.get(&id)?.body?;
            let body = self.bodies.get(body_id)?;
            let kind = ObjectiveKind::Destroy(body_id);
            (body.pose?.position, kind, scene::node(body.node)?)
        } else if let Some(pose) = self.finite_pose(id) {
            if self.is_area_of_a_trigger(id) {
                self.warnings.warn(id, Mistake::AreaAsObjective);
            }
            (pose.position, ObjectiveKind::Place, node)
        } else {
            let dimension = self.units().dimension;
            self.warnings.warn(id, Mistake::NotAnObjective(dimension));
            return None;
        };
        Some(ObjectiveSpec {
            name: named.get_name().to_string(),
            position,
            kind,
            next: None,
        })
    }

    fn is_area_of_a_trigger(&self, node: InstanceId) -> bool {
        let area_of = |(&id, trigger): (_, &Trigger)| {
            scene::area_of_trigger(&scene::live_node(id)?, trigger.config.area)
        };
        (self.objectives.triggers.iter().filter_map(area_of)).any(|area| area.instance_id() == node)
    }

    fn trigger_spec(&mut self, node: &Gd<Node>) -> Option<(Vec3, TriggerSpec)> {
        let id = node.instance_id();
        let dimension = self.units().dimension;
        let area = scene::area_of_trigger(node, self.objectives.triggers.get(&id)?.config.area);
        let Some(volume) = area.as_ref().and_then(|area| self.space.volume(area)) else {
            let mistake = match area {
                Some(_) => Mistake::EmptyArea(dimension),
                None => Mistake::NoArea(dimension),
            };
            self.warnings.warn(id, mistake);
            self.members.mark_unsettled(id);
            return None;
        };
        let position = self.floor_of(&volume);
        let Trigger { config, roles } = &self.objectives.triggers[&id];
        let (primary, secondaries) = roles.clone();
        let spec = TriggerSpec {
            zones: volume.zones,
            anchors: self.read_anchors(node, primary.iter().chain(&secondaries)),
            faction: self.factions.number_if_named(&config.faction),
            primary,
            secondaries,
            keep_progress: config.keep_progress,
            disabled: !config.enabled,
        };
        Some((position, spec))
    }

    fn floor_of(&mut self, volume: &Volume) -> Vec3 {
        let Volume { centre, bottom, .. } = *volume;
        let (above, below) = (
            centre + Vec3::Y * 0.1,
            centre.with_y(bottom - CENTRE_HEIGHT),
        );
        let floor = self.rays.cast(&mut *self.space, above, below, u32::MAX);
        let guess = centre.with_y(bottom.max(centre.y - CENTRE_HEIGHT));
        (floor.filter(|hit| hit.normal.y > 0.0)).map_or(guess, |hit| hit.position)
    }

    fn read_anchors<'a>(
        &self,
        trigger: &Gd<Node>,
        roles: impl Iterator<Item = &'a Role>,
    ) -> BTreeMap<String, Pose> {
        let paths = roles.flat_map(|role| &role.steps).map(|step| &step.anchor);
        let read = |path: &String| {
            let anchor = trigger.get_node_or_null(&NodePath::from(path));
            let pose = anchor.and_then(|anchor| self.finite_pose(anchor.instance_id()));
            if pose.is_none() {
                let mistake = Mistake::BrokenAnchor(path.clone(), self.units().dimension);
                self.warnings.warn(trigger.instance_id(), mistake);
            }
            Some((path.clone(), pose?))
        };
        paths
            .filter(|path| !path.is_empty())
            .filter_map(read)
            .collect()
    }
}
