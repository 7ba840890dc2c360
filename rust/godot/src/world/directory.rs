//! Looks up which node stands for which of the simulation's ids, and the reverse.

use godot::prelude::*;
use squad_ai_core::{BodyId, ObjectiveId, UnitId};

use super::bodies::Bodies;
use super::objectives::Objectives;
use super::soldiers::Roster;
use crate::property::NodeRef;

/// A read-only view of the three parts that hand out ids.
#[derive(Clone, Copy)]
pub struct Directory<'a> {
    pub roster: &'a Roster,
    pub bodies: &'a Bodies,
    pub objectives: &'a Objectives,
}

impl<'a> Directory<'a> {
    pub fn new(roster: &'a Roster, bodies: &'a Bodies, objectives: &'a Objectives) -> Self {
        Self {
            roster,
            bodies,
            objectives,
        }
    }

    pub fn rank_node(self, unit: UnitId) -> NodeRef {
        NodeRef(self.roster.node_of(unit))
    }

    pub fn body_node(self, body: BodyId) -> NodeRef {
        NodeRef(self.bodies.node_of(body))
    }

    pub fn trigger_node(self, objective: ObjectiveId) -> Option<InstanceId> {
        self.objectives.trigger_of(objective)
    }
}
