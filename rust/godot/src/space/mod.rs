//! The one module that knows 2D from 3D.
//!
//! The rest of the extension works in the core's frame: Y up, in metres. A 2D level lies in
//! that frame's X-Z plane, with a floor everywhere at height 0.

mod coordinates;
mod curves;
mod handle;
mod links;
mod map;
mod navigation;
mod outline;
mod projection;
mod routes;
mod three_d;
mod two_d;

use godot::prelude::*;
use squad_ai_core::{PathPoint, Pose, Shift, Vec3, Zone};

pub use coordinates::Coordinates;
pub use handle::NodeHandle;
pub use links::LinkPlace;
pub use map::{MapLink, MapRegion, Mesh, NavigationMap};
pub use outline::Outline;
pub use projection::ScreenProjection;
pub use routes::RouteCopy;

use curves::{CurvePoint, Knot, trace_curve};

use crate::dimension::Dimension;
use crate::{member, scene, tree};

/// Tells one of the engine's worlds from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WorldKey {
    dimension: Dimension,
    /// The World2D or World3D.
    resource: InstanceId,
}

impl WorldKey {
    /// The world of this dimension that a node in the tree is in.
    pub fn around(node: &Gd<Node>, dimension: Dimension) -> Option<Self> {
        let viewport = node.get_viewport()?;
        let resource = match dimension {
            Dimension::Two => viewport.find_world_2d()?.instance_id(),
            Dimension::Three => viewport.find_world_3d()?.instance_id(),
        };
        Some(Self {
            dimension,
            resource,
        })
    }

    /// The world of a Node2D or Node3D in the tree.
    pub fn of_body(body: &Gd<Node>) -> Option<Self> {
        Self::around(body, scene::dimension_of(body)?)
    }

    pub fn dimension(self) -> Dimension {
        self.dimension
    }

    pub fn open(self) -> Box<dyn Space> {
        match self.dimension {
            Dimension::Two => Box::new(two_d::Space2D::new(self.resource)),
            Dimension::Three => Box::new(three_d::Space3D::new(self.resource)),
        }
    }
}

/// How a node's own transform differs from the pose of the man that it stands for.
#[derive(Clone, Copy)]
pub struct BodyFrame {
    /// Metres from the node's origin down to his feet.
    pub feet_depth: f32,
    /// Radians from the node's forward axis to his front.
    pub forward_offset: f32,
    /// The node's scale as last read, which placing it must keep. A mirrored node has one
    /// negative axis.
    pub scale: Vec3,
}

impl BodyFrame {
    /// For a node that is taken as it is, such as a marker.
    pub const EXACT: Self = Self {
        feet_depth: 0.0,
        forward_offset: 0.0,
        scale: Vec3::ONE,
    };
}

/// Where a ray met a collider.
#[derive(Clone, Copy)]
pub struct Hit {
    pub position: Vec3,
    /// Zero if the ray began inside the collider.
    pub normal: Vec3,
    pub rid: Rid,
    pub collider: Option<InstanceId>,
}

/// The keys of a ray's result, made once because each costs an allocation.
struct HitKeys([Variant; 4]);

impl HitKeys {
    fn new() -> Self {
        Self(["position", "normal", "rid", "collider_id"].map(|key| key.to_variant()))
    }

    fn read<V: FromGodot>(
        &self,
        found: &VarDictionary,
        to_core: impl Fn(V) -> Vec3,
    ) -> Option<Hit> {
        if found.is_empty() {
            return None;
        }
        let [position, normal, rid, collider] = self.0.each_ref().map(|key| found.get_or_nil(key));
        Some(Hit {
            position: to_core(position.try_to().ok()?),
            normal: to_core(normal.try_to().ok()?).normalize_or_zero(),
            rid: rid.try_to().ok()?,
            collider: collider.try_to().ok().and_then(InstanceId::try_from_i64),
        })
    }
}

/// A body's part in physics.
#[derive(Clone, Copy, PartialEq)]
pub struct Collider {
    pub rid: Rid,
    pub mask: u32,
    pub is_character: bool,
    /// Whether it is a rigid body that physics is free to move.
    pub is_loose: bool,
}

/// One frame of `move_and_slide`.
#[derive(Clone, Copy)]
pub struct SlideMove {
    pub velocity: Vec3,
    /// Whether gravity acts. If not, the velocity's own rise or fall is kept.
    pub falls: bool,
    /// What he stood on after the last move.
    pub footing: Footing,
    /// Whether he is moved with his floor already, so that the engine must not do it again.
    pub is_carried: bool,
    pub delta: f32,
}

/// What a character stands on after a [`SlideMove`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Footing {
    #[default]
    Air,
    Floor,
    MovingFloor,
}

/// What matters of a NavigationAgent.
#[derive(Clone, Copy)]
pub struct AgentSettings {
    pub layers: u32,
    /// It stops this many metres from its target.
    pub arrival_distance: f32,
}

/// The shapes of an area.
pub struct Volume {
    pub zones: Vec<Zone>,
    pub centre: Vec3,
    /// The height of its lowest point.
    pub bottom: f32,
}

/// One world's transforms, physics and navigation. A node that is freed, outside the tree or of
/// the other dimension gives `None`, and is not moved.
pub trait Space: NavigationMap {
    fn coordinates(&self) -> Coordinates;

    fn set_pixels_per_meter(&mut self, pixels_per_meter: f32);

    fn pose(&self, node: InstanceId, frame: BodyFrame) -> Option<Pose> {
        match NodeHandle::of(node) {
            Some(handle) => Some(self.read(&handle, frame)?.0),
            None => Some(
                self.coordinates()
                    .pose_of(&*member::figure_of(&tree::live_node(node)?)?),
            ),
        }
    }

    /// The pose of a node that is taken as it is, unless it is not a finite one.
    fn finite_pose(&self, node: InstanceId) -> Option<Pose> {
        (self.pose(node, BodyFrame::EXACT)).filter(|&pose| is_finite(pose))
    }

    /// A node's pose and scale.
    fn read(&self, node: &NodeHandle, frame: BodyFrame) -> Option<(Pose, Vec3)>;

    /// Where an eye is and the direction in which it looks, which in 3D may be up or down.
    fn gaze(&self, eye: InstanceId, forward_offset: f32) -> Option<Pose>;

    /// Stands a node upright in a pose. It must have been read in this frame.
    fn place(&self, node: &mut NodeHandle, frame: BodyFrame, pose: Pose);

    /// Puts a node's feet somewhere, without turning it.
    fn shift(&self, node: &mut NodeHandle, frame: BodyFrame, position: Vec3);

    /// Moves a node with the ground under it, and if it `turns`, turns it too.
    fn carry(&self, node: &mut NodeHandle, shift: &Shift, turns: bool);

    /// Mirrors a 2D node, if need be, so that its X axis points left or right.
    fn flip(&self, node: &mut NodeHandle, leftward: bool);

    /// Turns an eye about the vertical, to look along a level direction.
    fn aim(&self, eye: InstanceId, forward_offset: f32, direction: Vec3);

    /// Measures a body that faces along `facing`.
    fn outline(&self, body: &Gd<Node>, facing: Vec3) -> Outline;

    fn collider(&self, body: &Gd<Node>) -> Option<Collider>;

    /// Moves a character body with the engine's collisions.
    fn slide(&self, body: InstanceId, step: SlideMove) -> Footing;

    /// Zeroes a character body's velocity, which games read to animate it.
    fn halt(&self, body: InstanceId);

    /// The first body on `mask` between two points. One that encloses `from` counts.
    fn cast(&mut self, from: Vec3, to: Vec3, mask: u32) -> Option<Hit>;

    /// Replaces the colliders that every ray passes through.
    fn ignore(&mut self, colliders: &Array<Rid>);

    /// Empty if the map holds nothing on those layers, or has yet to drop a link that is closed.
    fn find_path(&mut self, from: Vec3, to: Vec3, layers: u32) -> Vec<PathPoint>;

    /// Whether a node supplies any navigation polygons.
    fn has_ground(&self, owner: &Gd<Node>) -> bool;

    /// The NavigationAgent among a body's children.
    fn agent_of(&self, body: &Gd<Node>) -> Option<InstanceId>;

    fn agent(&self, agent: InstanceId) -> Option<AgentSettings>;

    /// Whether an agent has been put on a navigation map other than the world's.
    fn has_own_map(&self, agent: InstanceId) -> bool;

    fn aim_agent(&self, agent: InstanceId, target: Vec3);

    /// The points of a node that is a path.
    fn curve(&self, path: &Gd<Node>) -> Option<Vec<CurvePoint>>;

    fn volume(&self, area: &Gd<Node>) -> Option<Volume>;
}

pub fn is_finite(pose: Pose) -> bool {
    pose.position.is_finite() && pose.facing.is_finite()
}

/// The direction in which a body faces, for one that is in no world yet.
pub fn facing_of(body: &Gd<Node>, forward_offset: f32) -> Option<Vec3> {
    let body = tree::live_node(body.instance_id())?;
    if Dimension::of(&body).is_none() {
        return Some(member::figure_of(&body)?.pose().facing);
    }
    Some(match body.try_cast::<Node3D>() {
        Ok(body) => three_d::facing(body.get_global_basis(), forward_offset),
        Err(body) => {
            let transform = body.try_cast::<Node2D>().ok()?.get_global_transform();
            two_d::facing(transform, forward_offset)
        }
    })
}

fn live<T: Inherits<Node>>(id: InstanceId) -> Option<Gd<T>> {
    let node = Gd::<T>::try_from_instance_id(id).ok()?;
    node.upcast_ref::<Node>().is_inside_tree().then_some(node)
}

/// A node that is scaled to nothing has no rotation to read, and would lose it if it were placed.
fn is_collapsed(scale: Vec3) -> bool {
    scale.abs().min_element() == 0.0
}

/// Rounds a scale read back from a transform, so that writing it again cannot drift.
fn round_scale(scale: f32) -> f32 {
    (scale * 1e4).round() / 1e4
}
