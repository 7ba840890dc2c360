//! The nodes that can be perceived, and where they are.

use std::collections::{HashMap, VecDeque};

use godot::prelude::*;
use slotmap::SecondaryMap;
use squad_ai_core::{BodyId, BodySpec, Pose, TargetKind, Time, UnitId, Vec3};

use super::World;
use super::upright::Upright;
use crate::mistakes::Mistake;
use crate::scene;
use crate::space::{Collider, Fit, Grip, Outline, Space, WorldKey};

/// Seconds that the dead stay in the simulation when their nodes are freed at once, as many
/// games do. Without it, even those who were watching would never see the death.
const LAST_MOMENTS: Time = 1.0;

/// Least seconds between inspections of a body. Nothing announces a change to its shapes.
const INSPECTION_INTERVAL: Time = 0.1;
/// The most soldiers, and the most targets, that are inspected in one frame.
const INSPECTIONS_PER_FRAME: usize = 6;
/// Facings nearer than this are the same, so that rounding never turns a body at rest.
const SAME_FACING: f32 = 1e-3;

/// How a rank or a target describes its body.
pub struct BodySettings {
    pub spec: BodySpec,
    pub forward_offset_degrees: f32,
    pub upright: Option<Upright>,
    pub is_target: bool,
}

pub struct Body {
    pub node: InstanceId,
    /// The rank or target that put it in the simulation.
    pub owner: InstanceId,
    grip: Grip,
    fit: Fit,
    upright: Option<Upright>,
    /// As read in this frame. `None` if it could not be.
    pub pose: Option<Pose>,
    pub is_mobile: bool,
    fell: Option<Time>,
    /// As its owner gave it, before any measuring.
    spec: BodySpec,
    outline: Outline,
    /// Its collider and its navigation agent, which its owner is read again for.
    parts: (Option<Collider>, Option<InstanceId>),
}

impl Body {
    /// Reads its transform, and says whether its scale has changed.
    fn read(&mut self, space: &dyn Space) -> bool {
        let reading = space.read(&self.grip, self.fit);
        self.pose = reading.map(|(pose, _)| pose);
        if let (Some(pose), Some(upright)) = (&mut self.pose, &self.upright) {
            pose.facing = (upright.facing(space, self.fit.forward_offset)).unwrap_or(pose.facing);
        }
        reading.is_some_and(|(_, scale)| std::mem::replace(&mut self.fit.scale, scale) != scale)
    }

    /// Measures its shapes, and says whether they have changed. With `exactly`, any change counts.
    fn measure(&mut self, space: &dyn Space, exactly: bool) -> bool {
        let (Some(node), Some(pose)) = (scene::live_node(self.node), &mut self.pose) else {
            return false;
        };
        let outline = space.outline(&node, pose.facing);
        let is_changed = exactly || outline.differs_from(&self.outline);
        if is_changed {
            pose.position.y += self.fit.feet_depth - outline.feet_depth;
            (self.outline, self.fit.feet_depth) = (outline, outline.feet_depth);
        }
        is_changed
    }

    fn measured_spec(&self) -> BodySpec {
        BodySpec {
            footprint: self.outline.footprint.unwrap_or(self.spec.footprint),
            ..self.spec.clone()
        }
    }

    /// Sets its transform, unless that would stay as it is.
    pub fn place(&mut self, space: &dyn Space, to: Pose) {
        let Some(from) = self.pose else { return };
        let is_moved = to.position != from.position;
        if self.upright.is_some() {
            if is_moved {
                space.shift(&mut self.grip, self.fit, to.position);
            }
        } else if is_moved || !to.facing.abs_diff_eq(from.facing, SAME_FACING) {
            space.place(&mut self.grip, self.fit, to);
        }
    }

    /// Tells a body that stays upright the way that its soldier faces.
    pub fn look(&mut self, space: &dyn Space, direction: Option<Vec3>) {
        if let Some(upright) = &mut self.upright {
            upright.turn(space, &mut self.grip, self.fit, direction);
        }
    }

    pub fn forward_offset(&self) -> f32 {
        self.fit.forward_offset
    }
}

fn parts_of(space: &dyn Space, node: &Gd<Node>) -> (Option<Collider>, Option<InstanceId>) {
    (space.collider(node), space.agent_of(node))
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
    /// When each is next to be inspected. Targets queue apart from soldiers, so that a player
    /// never waits behind an army.
    inspections: [VecDeque<(Time, BodyId)>; 2],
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
        settings: BodySettings,
    ) -> Option<BodyId> {
        let (property, range) = ("forward_offset_degrees", (-360.0, 360.0));
        let degrees = settings.forward_offset_degrees;
        let forward_offset = (self.warnings.within(owner, property, degrees, range)).to_radians();
        let BodySettings { spec, upright, .. } = settings;
        let node_id = node.instance_id();
        let is_mobile = spec.kind == TargetKind::Mobile;

        if let Some(id) = old
            && let Some(body) = self.bodies.present.get_mut(id)
            && body.node == node_id
            && body.is_mobile == is_mobile
        {
            body.fit.forward_offset = forward_offset;
            body.upright = upright.map(|new| new.following(body.upright.as_ref()));
            body.spec = spec;
            // A game that makes its player crouch sets his height and his shape together.
            if settings.is_target {
                body.measure(&*self.space, false);
            }
            self.simulation.update_body(id, body.measured_spec());
            return old;
        }
        self.remove_body(old, None);
        let mut body = Body {
            node: node_id,
            owner,
            grip: Grip::on(node_id)?,
            fit: Fit {
                forward_offset,
                ..Fit::EXACT
            },
            upright,
            pose: None,
            is_mobile,
            fell: None,
            spec,
            outline: Outline::default(),
            parts: parts_of(&*self.space, node),
        };
        body.read(&*self.space);
        body.measure(&*self.space, true);
        let id = self.simulation.add_body(body.measured_spec(), body.pose?);
        let inspections = &mut self.bodies.inspections[usize::from(settings.is_target)];
        inspections.push_back((self.clock + INSPECTION_INTERVAL, id));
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

    /// Looks at a few bodies in turn for changed shapes and parts, so that an army costs no more
    /// than a squad.
    pub(super) fn inspect_bodies(&mut self) {
        for queue in &mut self.bodies.inspections {
            for _ in 0..INSPECTIONS_PER_FRAME {
                let Some((_, id)) = queue.pop_front_if(|(due, _)| *due <= self.clock) else {
                    break;
                };
                let Some(body) = self.bodies.present.get_mut(id) else {
                    continue;
                };
                queue.push_back((self.clock + INSPECTION_INTERVAL, id));
                if body.measure(&*self.space, false) {
                    self.simulation.update_body(id, body.measured_spec());
                }
                if let Some(node) = scene::live_node(body.node) {
                    let parts = parts_of(&*self.space, &node);
                    if std::mem::replace(&mut body.parts, parts) != parts {
                        self.members.mark_edited(body.owner);
                    }
                }
            }
        }
    }

    /// Every body is read, still ones too, because a game may move any of them at any time.
    pub(super) fn read_poses(&mut self) {
        for (id, body) in &mut self.bodies.present {
            if body.read(&*self.space) && body.measure(&*self.space, true) {
                self.simulation.update_body(id, body.measured_spec());
            }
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
