//! Measures a 3D body.

use std::f32::consts::TAU;

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, MeshInstance3D, SeparationRayShape3D, Shape3D, SphereShape3D,
};
use godot::prelude::*;
use squad_ai_core::Vec3;

use crate::precision::{to_core, to_engine, to_f32, to_real};
use crate::space::outline::{Ball, Outline};
use crate::tree;

/// How many points stand for each rim of a cylinder.
const RIM_POINTS: u8 = 16;

/// Goes by the body's collision shapes, or if it has none by the meshes on and just below it.
pub fn measure(body: &Gd<Node3D>, facing: Vec3) -> Outline {
    let back = -to_engine(facing);
    let to_frame = Basis::from_rows(Vector3::UP.cross(back), Vector3::UP, back);
    let frame = Transform3D::new(to_frame * body.get_global_basis(), Vector3::ZERO);
    let object = body.clone().try_cast::<CollisionObject3D>().ok();
    // Games disable a corpse's shapes, and it has not shrunk.
    let of_shapes = object.and_then(|object| {
        let around = |disabled| Outline::around(balls(&object, frame, disabled));
        around(false).or_else(|| around(true))
    });
    of_shapes.unwrap_or_else(|| Outline {
        feet_depth: depth_of_meshes(body),
        footprint: None,
    })
}

fn depth_of_meshes(body: &Gd<Node3D>) -> f32 {
    let node = body.clone().upcast::<Node>();
    (tree::children(&node).chain([node]))
        .filter_map(|node| node.try_cast::<MeshInstance3D>().ok())
        .map(|mesh| mesh.get_global_transform() * mesh.get_aabb())
        .map(|bounds| to_f32(body.get_global_position().y - bounds.position.y))
        .fold(0.0, f32::max)
}

fn balls(object: &Gd<CollisionObject3D>, frame: Transform3D, disabled: bool) -> Vec<Ball> {
    let mut balls = Vec::new();
    for owner in object.get_shape_owners().as_slice() {
        let owner = owner.cast_unsigned();
        if object.is_shape_owner_disabled(owner) != disabled {
            continue;
        }
        let transform = frame * object.shape_owner_get_transform(owner);
        let stretch = transform.basis.rows.map(Vector3::length);
        let shapes = (0..object.shape_owner_get_shape_count(owner))
            .filter_map(|index| object.shape_owner_get_shape(owner, index));
        for (points, radius) in shapes.map(skeleton) {
            balls.extend(points.into_iter().map(|point| Ball {
                centre: to_core(transform * point),
                radius: radius * to_f32(stretch[0].max(stretch[2])),
                half_height: radius * to_f32(stretch[1]),
            }));
        }
    }
    balls
}

/// The points that a shape is stretched over, and how far it stands off from them.
fn skeleton(shape: Gd<Shape3D>) -> (Vec<Vector3>, f32) {
    match_class! { shape,
        shape @ CapsuleShape3D => {
            let radius = shape.get_radius();
            let end = Vector3::UP * to_real(shape.get_height() / 2.0 - radius);
            (vec![end, -end], radius)
        },
        shape @ BoxShape3D => {
            let bounds = Aabb::new(-shape.get_size() / 2.0, shape.get_size());
            ((0..8).map(|corner| bounds.get_corner(corner)).collect(), 0.0)
        },
        shape @ SphereShape3D => (vec![Vector3::ZERO], shape.get_radius()),
        shape @ CylinderShape3D => {
            let (radius, up) = (shape.get_radius(), Vector3::UP * to_real(shape.get_height()) / 2.0);
            let rim = (0..RIM_POINTS).map(|index| {
                let (sin, cos) = (TAU * f32::from(index) / f32::from(RIM_POINTS)).sin_cos();
                to_engine(Vec3::new(cos, 0.0, sin) * radius)
            });
            (rim.flat_map(|point| [point + up, point - up]).collect(), 0.0)
        },
        shape @ ConvexPolygonShape3D => (shape.get_points().to_vec(), 0.0),
        shape @ ConcavePolygonShape3D => (shape.get_faces().to_vec(), 0.0),
        shape @ SeparationRayShape3D => {
            (vec![Vector3::ZERO, Vector3::BACK * to_real(shape.get_length())], 0.0)
        },
        _ => (Vec::new(), 0.0),
    }
}
