//! Descriptions of objectives.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{BodyId, Faction, ObjectiveId, Pose, Role};

/// A place to go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectiveSpec {
    /// What explanations call it.
    pub name: String,
    /// Where it is. For a trigger, the centre of its area, at floor level.
    pub position: Vec3,
    /// What happens there.
    pub kind: ObjectiveKind,
    /// Where its units go once it is completed.
    pub next: Option<ObjectiveId>,
}

/// What happens at an objective.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ObjectiveKind {
    /// Units gather and keep watch.
    Place,
    /// Units attack this body. Its death completes the objective.
    Destroy(BodyId),
    /// Units take slots and play their roles.
    Trigger(TriggerSpec),
}

/// An area that hands out roles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TriggerSpec {
    /// A unit is inside when his feet or waist are in any of these.
    pub zones: Vec<Zone>,
    /// Who may take a slot. With `None`, the side of the units sent to it, else any.
    pub faction: Option<Faction>,
    /// The role that does the work. With `None`, he works at the centre for five seconds.
    pub primary: Option<Role>,
    /// The other roles, in the order that they are filled.
    pub secondaries: Vec<Role>,
    /// The places that steps name. An unknown name counts as none.
    pub anchors: BTreeMap<String, Pose>,
    /// Whether progress survives a change of primary.
    pub keep_progress: bool,
    /// While true it gives out no slots, and takes back those it gave.
    pub disabled: bool,
}

/// One solid of a trigger's area.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    /// Takes a world position into the shape's own space.
    pub from_world: Affine3A,
    /// The solid, centred on the origin of its own space.
    pub shape: Shape,
}

/// A solid. For a flat world, make it infinitely tall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant's help covers its fields")]
pub enum Shape {
    /// A box reaching `half_size` each way.
    Box { half_size: Vec3 },
    /// All within `radius` of the Y axis between -`half_length` and `half_length`.
    /// With no length it is a sphere.
    Capsule { radius: f32, half_length: f32 },
    /// An upright cylinder.
    Cylinder { radius: f32, half_height: f32 },
    /// A polygon in X and Z, convex or not, drawn out along Y.
    Prism {
        outline: Vec<Vec2>,
        half_height: f32,
    },
}

impl Zone {
    /// Roughly how much floor it covers.
    pub fn floor_area(&self) -> f32 {
        let extent = match &self.shape {
            Shape::Box { half_size } => half_size.xz() * 2.0,
            Shape::Capsule { radius, .. } | Shape::Cylinder { radius, .. } => {
                Vec2::splat(radius * 2.0)
            }
            Shape::Prism { outline, .. } => {
                let corner = |pick: fn(Vec2, Vec2) -> Vec2| {
                    outline.iter().copied().reduce(pick).unwrap_or_default()
                };
                corner(Vec2::max) - corner(Vec2::min)
            }
        };
        let axes = self.from_world.matrix3;
        extent.element_product() / (axes.x_axis.length() * axes.z_axis.length())
    }

    /// The centre and radius of a circle on the ground that holds all of it.
    pub(crate) fn reach(&self) -> (Vec3, f32) {
        let half_size = match &self.shape {
            Shape::Box { half_size } => *half_size,
            &Shape::Capsule {
                radius,
                half_length,
            } => Vec3::splat(radius).with_y(radius + half_length),
            &Shape::Cylinder {
                radius,
                half_height,
            } => Vec3::splat(radius).with_y(half_height),
            Shape::Prism {
                outline,
                half_height,
            } => {
                let corner = outline
                    .iter()
                    .fold(Vec2::ZERO, |most, it| most.max(it.abs()));
                Vec3::new(corner.x, *half_height, corner.y)
            }
        };
        let to_world = self.from_world.inverse();
        // A flat world's shapes are infinitely tall, and that must add nothing.
        let spread =
            |axis: usize| to_world.matrix3.col(axis).xz().length() * half_size[axis].min(f32::MAX);
        (to_world.translation.into(), (0..3).map(spread).sum())
    }

    /// Whether a world position is inside it.
    pub fn contains(&self, position: Vec3) -> bool {
        let local = self.from_world.transform_point3(position);
        match &self.shape {
            Shape::Box { half_size } => local.abs().cmple(*half_size).all(),
            Shape::Capsule {
                radius,
                half_length,
            } => {
                local
                    .with_y((local.y.abs() - half_length).max(0.0))
                    .length()
                    <= *radius
            }
            Shape::Cylinder {
                radius,
                half_height,
            } => local.y.abs() <= *half_height && local.xz().length() <= *radius,
            Shape::Prism {
                outline,
                half_height,
            } => local.y.abs() <= *half_height && encloses(outline, local.xz()),
        }
    }
}

/// The even-odd rule.
pub(crate) fn encloses(outline: &[Vec2], point: Vec2) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |&(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges.filter(crosses).count() % 2 == 1
}
