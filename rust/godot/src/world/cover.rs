//! SquadAICover nodes. A spot is read when its node is, and afterwards moves only with the ground.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{MovingGround, Simulation, Vec3};

use crate::mistakes::Warnings;
use crate::property::Assignment;
use crate::scene;
use crate::space::Space;

#[derive(Default)]
pub struct CoverMarkers {
    spots: IndexMap<InstanceId, Vec3>,
    is_changed: bool,
    warnings: Warnings,
}

impl CoverMarkers {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, body: Assignment, space: &dyn Space) {
        let id = node.instance_id();
        let body = scene::marked_body(node, body, &self.warnings);
        match body.and_then(|body| space.finite_pose(body.instance_id())) {
            Some(pose) => {
                self.is_changed |= self.spots.insert(id, pose.position) != Some(pose.position);
            }
            None => self.remove(id),
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.is_changed |= self.spots.shift_remove(&id).is_some();
    }

    /// The simulation moves its own copy.
    pub fn carry(&mut self, ground: &MovingGround) {
        self.spots
            .values_mut()
            .for_each(|spot| *spot = ground.place(*spot));
    }

    pub fn sync(&mut self, simulation: &mut Simulation) {
        if std::mem::take(&mut self.is_changed) {
            simulation.set_cover_markers(&Vec::from_iter(self.spots.values().copied()));
        }
    }
}
