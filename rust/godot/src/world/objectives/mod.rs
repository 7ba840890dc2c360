//! Triggers, and the targets and places that serve as objectives.

mod specs;

use std::collections::HashSet;

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use slotmap::SecondaryMap;
use squad_ai_core::{ObjectiveId, Refusal, Role, Simulation};

pub use specs::SpecReader;

use super::members::Members;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::settings::TriggerConfig;
use crate::tree;

struct Trigger {
    config: TriggerConfig,
    /// The roles last given to the simulation. Resources do not say when they are edited.
    roles: (Option<Role>, Vec<Role>),
}

type Triggers = IndexMap<InstanceId, Trigger>;

#[derive(Default)]
pub struct Objectives {
    triggers: Triggers,
    /// Every node that is an objective in the simulation.
    ids: IndexMap<InstanceId, ObjectiveId>,
    nodes: SecondaryMap<ObjectiveId, InstanceId>,
    /// The assignments through which places have been read.
    read_places: HashSet<Assignment>,
    /// Nodes whose objectives are to be described afresh.
    changed: IndexSet<InstanceId>,
    /// Nodes that were named as objectives before they could be any.
    awaited: IndexSet<InstanceId>,
    warnings: Warnings,
}

impl Objectives {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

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

    pub fn read_trigger(&mut self, node: &Gd<Node>, config: TriggerConfig) {
        let (id, roles) = (node.instance_id(), config.roles(&self.warnings));
        self.triggers.insert(id, Trigger { config, roles });
        self.changed.insert(id);
    }

    pub fn remove_trigger(&mut self, id: InstanceId) {
        if self.triggers.shift_remove(&id).is_some() {
            self.changed.insert(id);
        }
    }

    /// Looks for edited roles, and for places that have come or gone.
    pub fn recheck(&mut self, simulation: &Simulation, members: &mut Members) {
        if !self.triggers.is_empty() {
            self.warn_of_refusals(simulation);
        }
        for (&id, trigger) in &self.triggers {
            if trigger.config.roles(&self.warnings) != trigger.roles {
                members.mark_edited(id);
            }
        }
        self.awaited.retain(|id| id.lookup_validity());
        self.read_places.retain(|place| place.node().is_some());
        let is_live = |id: &&InstanceId| tree::live_node(**id).is_some();
        let gone = self.ids.keys().filter(|id| !is_live(id));
        let come = self.awaited.iter().filter(is_live);
        self.changed.extend(gone.chain(come));
    }

    fn warn_of_refusals(&self, simulation: &Simulation) {
        for (objective, refusal) in simulation.refusals() {
            let mistake = match refusal {
                Refusal::WrongFaction => Mistake::WrongFaction,
                Refusal::OutOfReach => Mistake::AreaOutOfReach,
            };
            if let Some(trigger) = self.trigger_of(objective) {
                self.warnings.warn(trigger, mistake);
            }
        }
    }

    /// The objective that a property names. A place is read once for each assignment.
    pub fn resolve(
        &mut self,
        assignment: Assignment,
        reader: &mut SpecReader,
        simulation: &mut Simulation,
    ) -> Option<ObjectiveId> {
        let node = assignment.id?;
        let is_fresh = !self.triggers.contains_key(&node) && self.read_places.insert(assignment);
        if is_fresh || !self.ids.contains_key(&node) {
            self.describe(node, reader, simulation);
        }
        self.id_of(node)
    }

    /// Describes every changed objective afresh. Gives those that have come or gone.
    pub fn sync(
        &mut self,
        reader: &mut SpecReader,
        simulation: &mut Simulation,
    ) -> Vec<InstanceId> {
        let mut come_or_gone = Vec::new();
        for node in std::mem::take(&mut self.changed) {
            let before = self.id_of(node);
            self.describe(node, reader, simulation);
            if self.id_of(node) != before {
                come_or_gone.push(node);
                for (&id, trigger) in &self.triggers {
                    if trigger.config.next_objective.id == Some(node) {
                        reader.read_again(id);
                    }
                }
            }
        }
        come_or_gone
    }

    fn describe(&mut self, node: InstanceId, reader: &mut SpecReader, simulation: &mut Simulation) {
        let Some(mut spec) = reader.read(node, &self.triggers, &self.warnings) else {
            self.awaited.insert(node);
            if let Some(id) = self.ids.shift_remove(&node) {
                simulation.remove_objective(id);
            }
            return;
        };
        self.awaited.shift_remove(&node);
        // It is added before its successor is looked up, so that a ring of objectives ends.
        let id = *(self.ids.entry(node)).or_insert_with(|| simulation.add_objective(spec.clone()));
        self.nodes.insert(id, node);
        let next = self.triggers.get(&node).map(|it| it.config.next_objective);
        spec.next = next.and_then(|next| self.resolve(next, reader, simulation));
        simulation.update_objective(id, spec);
    }
}
