//! One body: reading its transform and shapes, and writing its transform.

use godot::prelude::*;
use squad_ai_core::{BodySpec, Pose, Shift, TargetKind, Vec3};

use super::Upright;
use crate::space::{BodyFrame, Collider, NodeHandle, Outline, Space};
use crate::tree;

/// Facings nearer than this are the same, so that rounding never turns a body at rest.
const SAME_FACING: f32 = 1e-3;

/// How a rank or a target describes its body.
pub struct BodySettings {
    pub spec: BodySpec,
    pub forward_offset_degrees: f32,
    pub upright: Option<Upright>,
    pub is_target: bool,
}

/// A body's collider and its navigation agent.
type Parts = (Option<Collider>, Option<InstanceId>);

pub struct Body {
    node: InstanceId,
    handle: NodeHandle,
    frame: BodyFrame,
    upright: Option<Upright>,
    pose: Option<Pose>,
    /// As its owner gave it, before any measuring.
    spec: BodySpec,
    outline: Outline,
    parts: Parts,
}

impl Body {
    /// `None` for a node with no transform.
    pub(super) fn new(node: &Gd<Node>, settings: BodySettings, space: &dyn Space) -> Option<Self> {
        let mut body = Self {
            node: node.instance_id(),
            handle: NodeHandle::of(node.instance_id())?,
            frame: BodyFrame {
                forward_offset: settings.forward_offset_degrees.to_radians(),
                ..BodyFrame::EXACT
            },
            upright: settings.upright,
            pose: None,
            spec: settings.spec,
            outline: Outline::default(),
            parts: parts_of(node, space),
        };
        body.read(space);
        body.measure(space, true);
        Some(body)
    }

    /// Whether it can go on as the same body of the simulation.
    pub(super) fn fits(&self, node: &Gd<Node>, settings: &BodySettings) -> bool {
        self.node == node.instance_id()
            && self.is_mobile() == (settings.spec.kind == TargetKind::Mobile)
    }

    pub(super) fn update(&mut self, settings: BodySettings, space: &dyn Space) {
        self.frame.forward_offset = settings.forward_offset_degrees.to_radians();
        self.upright = (settings.upright).map(|new| new.following(self.upright.as_ref()));
        self.spec = settings.spec;
        // A game that makes its player crouch sets his height and his shape together.
        if settings.is_target {
            self.check_shapes(space);
        }
    }

    pub fn node(&self) -> InstanceId {
        self.node
    }

    /// As read in this frame. `None` if it could not be.
    pub fn pose(&self) -> Option<Pose> {
        self.pose
    }

    pub fn is_mobile(&self) -> bool {
        self.spec.kind == TargetKind::Mobile
    }

    pub fn forward_offset(&self) -> f32 {
        self.frame.forward_offset
    }

    /// Its description for the simulation, with what has been measured.
    pub(super) fn spec(&self) -> BodySpec {
        BodySpec {
            footprint: self.outline.footprint.unwrap_or(self.spec.footprint),
            ..self.spec.clone()
        }
    }

    /// Reads its transform. If its scale has changed it is measured again, and this gives true.
    pub(super) fn read(&mut self, space: &dyn Space) -> bool {
        let reading = space.read(&self.handle, self.frame);
        self.pose = reading.map(|(pose, _)| pose);
        if let (Some(pose), Some(upright)) = (&mut self.pose, &self.upright) {
            pose.facing = (upright.facing(space, self.frame.forward_offset)).unwrap_or(pose.facing);
        }
        reading.is_some_and(|(_, scale)| std::mem::replace(&mut self.frame.scale, scale) != scale)
            && self.measure(space, true)
    }

    pub(super) fn forget_pose(&mut self) {
        self.pose = None;
    }

    /// Says whether its shapes have changed.
    pub(super) fn check_shapes(&mut self, space: &dyn Space) -> bool {
        self.measure(space, false)
    }

    /// Says whether its collider or its navigation agent has changed.
    pub(super) fn check_parts(&mut self, space: &dyn Space) -> bool {
        let parts = tree::live_node(self.node).map(|node| parts_of(&node, space));
        parts.is_some_and(|parts| std::mem::replace(&mut self.parts, parts) != parts)
    }

    /// Keeps the new measurements if they differ enough or it is told to, and says if it did.
    fn measure(&mut self, space: &dyn Space, always_keep: bool) -> bool {
        let (Some(node), Some(pose)) = (tree::live_node(self.node), &mut self.pose) else {
            return false;
        };
        let outline = space.outline(&node, pose.facing);
        let is_kept = always_keep || outline.differs_from(&self.outline);
        if is_kept {
            pose.position.y += self.frame.feet_depth - outline.feet_depth;
            (self.outline, self.frame.feet_depth) = (outline, outline.feet_depth);
        }
        is_kept
    }

    /// Sets its transform, unless that would stay as it is.
    pub fn place(&mut self, space: &dyn Space, to: Pose) {
        let Some(from) = self.pose else { return };
        let is_moved = to.position != from.position;
        if self.upright.is_some() {
            if is_moved {
                space.shift(&mut self.handle, self.frame, to.position);
            }
        } else if is_moved || !to.facing.abs_diff_eq(from.facing, SAME_FACING) {
            space.place(&mut self.handle, self.frame, to);
        }
    }

    /// Where its feet are, which may have changed since it was read. `None` for a loose rigid body.
    pub fn position_to_carry(&self, space: &dyn Space) -> Option<Vec3> {
        let is_loose = self.parts.0.is_some_and(|collider| collider.is_loose);
        let (pose, _) = space.read(&self.handle, self.frame).filter(|_| !is_loose)?;
        Some(pose.position)
    }

    pub fn carry(&mut self, space: &dyn Space, shift: &Shift, is_jump: bool) {
        space.carry(&mut self.handle, shift, self.upright.is_none());
        if is_jump && let Some(mut node) = tree::node(self.node) {
            node.reset_physics_interpolation();
        }
    }

    /// Tells a body that stays upright of its soldier's facing.
    pub fn look(&mut self, space: &dyn Space, direction: Option<Vec3>) {
        if let Some(upright) = &mut self.upright {
            upright.turn(space, &mut self.handle, self.frame, direction);
        }
    }

    pub(super) fn teleport(&mut self, space: &dyn Space, to: Pose) {
        if self.pose.is_none() {
            return;
        }
        self.place(space, to);
        self.look(space, Some(to.facing));
        space.halt(self.node);
        if let Some(mut node) = tree::node(self.node) {
            node.reset_physics_interpolation();
        }
    }
}

fn parts_of(node: &Gd<Node>, space: &dyn Space) -> Parts {
    (space.collider(node), space.agent_of(node))
}
