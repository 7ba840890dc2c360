//! The nodes that can be perceived, and where they are.

use std::collections::HashMap;

use godot::prelude::*;
use slotmap::SecondaryMap;
use squad_ai_core::{BodyId, BodySpec, Pose, TargetKind, Time, UnitId};

use super::World;
use crate::mistakes::Mistake;
use crate::scene;
use crate::space::{Fit, Grip, WorldKey};

/// Seconds that the dead stay in the simulation when their nodes are freed at once, as many
/// games do. Without it, even those who were watching would never see the death.
const LAST_MOMENTS: Time = 1.0;

pub struct Body {
    pub node: InstanceId,
    /// The rank or target that put it in the simulation.
    pub owner: InstanceId,
    pub grip: Grip,
    pub fit: Fit,
    /// As read in this frame. `None` if it could not be.
    pub pose: Option<Pose>,
    pub is_mobile: bool,
    fell: Option<Time>,
}

/// What is kept for [`LAST_MOMENTS`].
struct Remains {
    until: Time,
    body: BodyId,
    unit: Option<UnitId>,
}

#[derive(Default)]
pub struct Bodies {
    present: SecondaryMap<BodyId, Body>,
    by_node: HashMap<InstanceId, BodyId>,
    /// Entries outlive their bodies, so that events and beliefs can still name them.
    nodes: SecondaryMap<BodyId, InstanceId>,
    remains: Vec<Remains>,
}

impl Bodies {
    pub fn get(&self, body: BodyId) -> Option<&Body> {
        self.present.get(body)
    }

    pub fn get_mut(&mut self, body: BodyId) -> Option<&mut Body> {
        self.present.get_mut(body)
    }

    pub fn node_of(&self, body: BodyId) -> Option<InstanceId> {
        self.nodes.get(body).copied()
    }

    pub fn of_node(&self, node: InstanceId) -> Option<BodyId> {
        self.by_node.get(&node).copied()
    }

    /// Notes when a body fell, or that it stands again. Says whether that is news.
    pub fn set_fallen(&mut self, body: BodyId, fell: Option<Time>) -> bool {
        let body = self.present.get_mut(body);
        let changed = body.filter(|body| body.fell.is_some() != fell.is_some());
        changed.map(|body| body.fell = fell).is_some()
    }
}

impl World {
    /// The body that a node is, has or is part of.
    pub fn body_for(&self, node: InstanceId) -> Option<BodyId> {
        let of_member = || match self.soldiers.get(&node) {
            Some(soldier) => soldier.body,
            None => self.targets.get(&node)?.body,
        };
        let of_whole = || {
            let mut wholes = scene::ancestors(&scene::node(node)?);
            wholes.find_map(|whole| self.bodies.of_node(whole.instance_id()))
        };
        (self.bodies.of_node(node).or_else(of_member)).or_else(of_whole)
    }

    /// Whether `owner` can put this node in the simulation now. If not, he is read again later.
    pub(super) fn is_usable_body(&mut self, owner: InstanceId, body: &Gd<Node>) -> bool {
        let id = body.instance_id();
        let pose = self.space.pose(id, Fit::EXACT);
        let holder = (self.bodies.of_node(id).and_then(|id| self.bodies.get(id)))
            .map(|body| body.owner)
            .filter(|&holder| holder != owner);
        match (pose, holder) {
            (None, _) => {}
            (_, Some(holder)) if self.members.is_present(holder) => {
                let holder = scene::describe(holder);
                self.warnings.warn(owner, Mistake::BodyTaken(holder));
            }
            (_, Some(_)) => {}
            (Some(pose), None) if !is_finite(pose) => {
                self.warnings.warn(id, Mistake::BodyNotFinite);
            }
            (Some(_), None) if WorldKey::of_body(body) == Some(self.key) => return true,
            (Some(_), None) => {}
        }
        self.members.mark_unsettled(owner);
        false
    }

    /// Makes `node` the body of `owner`, who had `old`. A body that stays is only updated.
    pub(super) fn sync_body(
        &mut self,
        owner: InstanceId,
        old: Option<BodyId>,
        node: &Gd<Node>,
        forward_offset_degrees: f32,
        spec: BodySpec,
    ) -> Option<BodyId> {
        let (property, range) = ("forward_offset_degrees", (-360.0, 360.0));
        let degrees = (self.warnings).within(owner, property, forward_offset_degrees, range);
        let node_id = node.instance_id();
        let is_mobile = spec.kind == TargetKind::Mobile;
        let scale = self.space.scale(node_id)?;

        if let Some(id) = old
            && let Some(body) = self.bodies.present.get_mut(id)
            && body.node == node_id
            && body.is_mobile == is_mobile
        {
            body.fit.forward_offset = degrees.to_radians();
            body.fit.scale = scale;
            self.simulation.update_body(id, spec);
            return old;
        }
        self.remove_body(old, None);
        let fit = Fit {
            feet_depth: self.space.feet_depth(node),
            forward_offset: degrees.to_radians(),
            scale,
        };
        let grip = Grip::on(node_id)?;
        let pose = self.space.pose_of(&grip, fit)?;
        let id = self.simulation.add_body(spec, pose);
        let body = Body {
            node: node_id,
            owner,
            grip,
            fit,
            pose: Some(pose),
            is_mobile,
            fell: None,
        };
        self.bodies.present.insert(id, body);
        self.bodies.by_node.insert(node_id, id);
        self.bodies.nodes.insert(id, node_id);
        if is_mobile {
            let collider = self.space.collider(node).map(|collider| collider.rid);
            self.rays.pass_through(node_id, collider);
        }
        Some(id)
    }

    /// Takes a body out of the simulation, and with it `unit` if one is given.
    pub(super) fn remove_body(&mut self, id: Option<BodyId>, unit: Option<UnitId>) {
        let removed = id.and_then(|id| Some((id, self.bodies.present.remove(id)?)));
        if let Some((id, body)) = removed {
            self.bodies.by_node.remove(&body.node);
            self.rays.forget(body.node);
            if let Some(fell) = body.fell {
                let until = fell + LAST_MOMENTS;
                self.bodies.remains.push(Remains {
                    until,
                    body: id,
                    unit,
                });
                return;
            }
        }
        unit.into_iter()
            .for_each(|u| self.simulation.remove_unit(u));
        id.into_iter()
            .for_each(|id| self.simulation.remove_body(id));
    }

    pub(super) fn remove_old_remains(&mut self) {
        let now = self.clock;
        for remains in self.bodies.remains.extract_if(.., |r| r.until <= now) {
            if let Some(unit) = remains.unit {
                self.simulation.remove_unit(unit);
            }
            self.simulation.remove_body(remains.body);
        }
    }

    /// The pose of a marker, unless it has none that can be used.
    pub(super) fn finite_pose(&self, node: InstanceId) -> Option<Pose> {
        (self.space.pose(node, Fit::EXACT)).filter(|&pose| is_finite(pose))
    }

    /// Every body is read, still ones too, because a game may move any of them at any time.
    pub(super) fn read_poses(&mut self) {
        for (id, body) in &mut self.bodies.present {
            body.pose = self.space.pose_of(&body.grip, body.fit);
            match body.pose {
                Some(pose) if is_finite(pose) => self.simulation.set_pose(id, pose),
                Some(_) => {
                    self.warnings.warn(body.node, Mistake::BodyNotFinite);
                    body.pose = None;
                }
                None => self.members.mark_edited(body.owner),
            }
        }
    }
}

fn is_finite(pose: Pose) -> bool {
    pose.position.is_finite() && pose.facing.is_finite()
}
