//! One body: reading its transform and shapes, and writing its transform.

use std::sync::Arc;

use godot::prelude::*;
use squad_ai_core::{BodySpec, Pose, Shift, TargetKind, Vec3};

use super::Upright;
use crate::figure::Figure;
use crate::space::{BodyFrame, Collider, NodeHandle, Outline, Space};
use crate::{member, tree};

/// Facings nearer than this are the same, so that rounding never turns a body at rest.
const SAME_FACING: f32 = 1e-3;

/// A pose that is read back this near to how it was set has only been rounded.
const ROUNDING: f32 = 1e-5;

/// What holds a body's pose.
enum Form {
    Node(NodeHandle),
    Figure(Arc<Figure>),
}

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
    form: Form,
    /// Where it was last put.
    placed: Option<Pose>,
    /// Where it was last read, even if its node has gone since.
    last_pose: Option<Pose>,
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
            form: (NodeHandle::of(node.instance_id()).map(Form::Node))
                .or_else(|| member::figure_of(node).map(Form::Figure))?,
            placed: None,
            last_pose: None,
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
        body.upright
            .take_if(|_| matches!(body.form, Form::Figure(_)));
        body.read(space);
        body.measure(space, true);
        Some(body)
    }

    /// Whether it can go on as the same body of the simulation.
    pub(super) fn fits(&self, node: &Gd<Node>, settings: &BodySettings) -> bool {
        let is_same_figure = match &self.form {
            Form::Node(_) => true,
            Form::Figure(own) => member::figure_of(node).is_some_and(|it| Arc::ptr_eq(&it, own)),
        };
        is_same_figure
            && self.node == node.instance_id()
            && self.is_mobile() == (settings.spec.kind == TargetKind::Mobile)
    }

    pub(super) fn update(&mut self, settings: BodySettings, space: &dyn Space) {
        self.frame.forward_offset = settings.forward_offset_degrees.to_radians();
        self.upright = (settings.upright).map(|new| new.following(self.upright.as_ref()));
        self.upright
            .take_if(|_| matches!(self.form, Form::Figure(_)));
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

    pub(super) fn last_pose(&self) -> Option<Pose> {
        self.last_pose
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.form, Form::Figure(_))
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
        let reading = self.reading(space);
        let read = reading.map(|(pose, _)| pose);
        // The engine's rounding would make a body that only walks on seem to jitter.
        let exact = |read: Vec3, placed: Option<Vec3>| {
            placed
                .filter(|it| it.abs_diff_eq(read, ROUNDING))
                .unwrap_or(read)
        };
        self.pose = read.map(|read| Pose {
            position: exact(read.position, self.placed.map(|it| it.position)),
            facing: exact(read.facing, self.placed.map(|it| it.facing)),
        });
        self.last_pose = self.pose.or(self.last_pose);
        if let (Some(pose), Some(upright)) = (&mut self.pose, &self.upright) {
            pose.facing = (upright.facing(space, self.frame.forward_offset)).unwrap_or(pose.facing);
        }
        reading.is_some_and(|(_, scale)| std::mem::replace(&mut self.frame.scale, scale) != scale)
            && self.measure(space, true)
    }

    fn reading(&self, space: &dyn Space) -> Option<(Pose, Vec3)> {
        match &self.form {
            Form::Node(handle) => space.read(handle, self.frame),
            Form::Figure(figure) => Some((space.coordinates().pose_of(figure), Vec3::ONE)),
        }
    }

    pub(super) fn forget_pose(&mut self) {
        self.pose = None;
    }

    /// Says whether its shapes have changed.
    pub(super) fn check_shapes(&mut self, space: &dyn Space) -> bool {
        self.measure(space, false)
    }

    /// Says whether its collider, its navigation agent or its crowd has changed.
    pub(super) fn check_parts(&mut self, space: &dyn Space) -> bool {
        if let Form::Figure(figure) = &self.form {
            return !figure.crowd.lookup_validity();
        }
        let parts = tree::live_node(self.node).map(|node| parts_of(&node, space));
        parts.is_some_and(|parts| std::mem::replace(&mut self.parts, parts) != parts)
    }

    /// Keeps the new measurements if they differ enough or it is told to, and says if it did.
    fn measure(&mut self, space: &dyn Space, always_keep: bool) -> bool {
        let node = (!self.is_figure())
            .then(|| tree::live_node(self.node))
            .flatten();
        let (Some(node), Some(pose)) = (node, &mut self.pose) else {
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
        if !is_moved && to.facing.abs_diff_eq(from.facing, SAME_FACING) {
            return;
        }
        self.placed = Some(to);
        match &mut self.form {
            Form::Figure(figure) => space.coordinates().place(figure, to),
            Form::Node(handle) if self.upright.is_none() => space.place(handle, self.frame, to),
            Form::Node(handle) if is_moved => space.shift(handle, self.frame, to.position),
            Form::Node(_) => {}
        }
    }

    /// Where its feet are, which may have changed since it was read. `None` for a loose rigid body.
    pub fn position_to_carry(&self, space: &dyn Space) -> Option<Vec3> {
        let is_loose = self.parts.0.is_some_and(|collider| collider.is_loose);
        let (pose, _) = self.reading(space).filter(|_| !is_loose)?;
        Some(pose.position)
    }

    pub fn carry(&mut self, space: &dyn Space, shift: &Shift, is_jump: bool) {
        match &mut self.form {
            Form::Node(handle) => space.carry(handle, shift, self.upright.is_none()),
            Form::Figure(figure) => {
                let Pose { position, facing } = space.coordinates().pose_of(figure);
                let pose = Pose {
                    position: shift.place(position),
                    facing: shift.direction(facing),
                };
                space.coordinates().place(figure, pose);
            }
        }
        if is_jump && let Some(mut node) = tree::node(self.node) {
            node.reset_physics_interpolation();
        }
    }

    /// Tells a body that stays upright of its soldier's facing.
    pub fn look(&mut self, space: &dyn Space, direction: Option<Vec3>) {
        if let (Some(upright), Form::Node(handle)) = (&mut self.upright, &mut self.form) {
            upright.turn(space, handle, self.frame, direction);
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
