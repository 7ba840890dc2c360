//! The extent of 3D collision shapes.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, Geometry2D, SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use squad_ai_core::glam::{Affine3A, Mat3, Vec2};
use squad_ai_core::{Shape, Vec3, Zone};

use crate::precision::{to_core, to_core_2d, to_real, vector2};
use crate::space::Volume;

/// A primitive, and the transform from its own space to the world's.
struct Placed {
    shape: Shape,
    to_world: Affine3A,
}

impl Placed {
    /// The lowest and highest corner of a box round it.
    fn bounds(&self) -> (Vec3, Vec3) {
        let axes = Mat3::from(self.to_world.matrix3);
        let across = axes.transpose();
        let stretch = Vec3::from_array([0, 1, 2].map(|axis| across.col(axis).length()));
        let reach = match &self.shape {
            Shape::Box { half_size } => axes.abs() * *half_size,
            Shape::Capsule {
                radius,
                half_length,
            } => axes.y_axis.abs() * half_length + stretch * radius,
            Shape::Cylinder {
                radius,
                half_height,
            } => axes.abs() * Vec3::new(*radius, *half_height, *radius),
            Shape::Prism {
                outline,
                half_height,
            } => {
                let half = outline.iter().fold(Vec2::ZERO, |a, b| a.max(b.abs()));
                Vec3::new(half.x, *half_height, half.y)
            }
        };
        let centre = Vec3::from(self.to_world.translation);
        (centre - reach, centre + reach)
    }
}

pub fn volume(area: &Gd<CollisionObject3D>) -> Option<Volume> {
    let primitives = primitives(area);
    let (low, high) = bounds(primitives.iter().map(Placed::bounds))?;
    let zone = |primitive: Placed| Zone {
        from_world: primitive.to_world.inverse(),
        shape: primitive.shape,
    };
    Some(Volume {
        zones: primitives.into_iter().map(zone).collect(),
        centre: low.midpoint(high),
        bottom: low.y,
    })
}

fn bounds(boxes: impl Iterator<Item = (Vec3, Vec3)>) -> Option<(Vec3, Vec3)> {
    boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn primitives(object: &Gd<CollisionObject3D>) -> Vec<Placed> {
    let mut primitives = Vec::new();
    for owner in object.get_shape_owners().as_slice() {
        let owner = owner.cast_unsigned();
        if object.is_shape_owner_disabled(owner) {
            continue;
        }
        let transform = object.get_global_transform() * object.shape_owner_get_transform(owner);
        let shapes = (0..object.shape_owner_get_shape_count(owner))
            .filter_map(|index| object.shape_owner_get_shape(owner, index));
        primitives.extend(shapes.filter_map(|shape| place(shape, transform)));
    }
    primitives.retain(|primitive| primitive.to_world.inverse().is_finite());
    primitives
}

fn place(shape: Gd<Shape3D>, transform: Transform3D) -> Option<Placed> {
    let shape = match_class! { shape,
        shape @ BoxShape3D => Shape::Box { half_size: to_core(shape.get_size()) / 2.0 },
        shape @ SphereShape3D => Shape::Capsule { radius: shape.get_radius(), half_length: 0.0 },
        shape @ CapsuleShape3D => Shape::Capsule {
            radius: shape.get_radius(),
            half_length: shape.get_height() / 2.0 - shape.get_radius(),
        },
        shape @ CylinderShape3D => Shape::Cylinder {
            radius: shape.get_radius(),
            half_height: shape.get_height() / 2.0,
        },
        shape @ ConvexPolygonShape3D => return prism(shape.get_points().as_slice(), transform),
        shape @ ConcavePolygonShape3D => return prism(shape.get_faces().as_slice(), transform),
        shape @ SeparationRayShape3D => {
            return prism(&[Vector3::ZERO, Vector3::BACK * to_real(shape.get_length())], transform);
        },
        _ => return None,
    };
    let [x, y, z] = transform.basis.to_cols().map(to_core);
    let axes = Mat3::from_cols(x, y, z);
    let to_world = Affine3A::from_mat3_translation(axes, to_core(transform.origin));
    Some(Placed { shape, to_world })
}

/// The upright prism round some points, which is all that matters to men on foot.
fn prism(points: &[Vector3], transform: Transform3D) -> Option<Placed> {
    let points: Vec<Vec3> = points.iter().map(|&p| to_core(transform * p)).collect();
    let (low, high) = bounds(points.iter().map(|&point| (point, point)))?;
    let centre = low.midpoint(high);
    let plan = |point: &Vec3| vector2(point.x - centre.x, point.z - centre.z);
    let hull = Geometry2D::singleton().convex_hull(&points.iter().map(plan).collect());
    Some(Placed {
        shape: Shape::Prism {
            outline: (hull.as_slice().iter().copied().map(to_core_2d)).collect(),
            half_height: high.y - centre.y,
        },
        to_world: Affine3A::from_translation(centre),
    })
}
