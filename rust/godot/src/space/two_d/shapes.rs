//! The extent of 2D collision shapes.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionObject2D, ConcavePolygonShape2D, ConvexPolygonShape2D,
    RectangleShape2D, Shape2D,
};
use godot::prelude::*;
use squad_ai_core::glam::Affine3A;
use squad_ai_core::{Shape, Vec3, Zone};

use crate::precision::{on_ground, to_core_2d, to_f32, vector2};
use crate::space::{Coordinates, Volume};

pub fn volume(area: &Gd<CollisionObject2D>, coordinates: Coordinates) -> Option<Volume> {
    let mut zones = Vec::new();
    let mut bounds: Option<Rect2> = None;
    for owner in area.get_shape_owners().as_slice() {
        let owner = owner.cast_unsigned();
        let transform = area.get_global_transform() * area.shape_owner_get_transform(owner);
        let from_world = to_world(transform, coordinates).inverse();
        if area.is_shape_owner_disabled(owner) || !from_world.is_finite() {
            continue;
        }
        let shapes = (0..area.shape_owner_get_shape_count(owner))
            .filter_map(|index| area.shape_owner_get_shape(owner, index));
        for shape in shapes {
            let rect = transform * shape.get_rect();
            for (shape, shift) in primitives(shape) {
                bounds = Some(bounds.map_or(rect, |bounds| bounds.merge(rect)));
                let from_world = Affine3A::from_translation(Vec3::NEG_Z * shift) * from_world;
                zones.push(Zone { from_world, shape });
            }
        }
    }
    Some(Volume {
        zones,
        centre: coordinates.to_metres(bounds?.center()),
        bottom: 0.0,
    })
}

/// From a shape's own pixels, laid in the X-Z plane, to the world's metres.
fn to_world(transform: Transform2D, coordinates: Coordinates) -> Affine3A {
    let [x, z, origin] =
        [transform.a, transform.b, transform.origin].map(|v| coordinates.to_metres(v));
    Affine3A::from_cols(x.into(), Vec3::Y.into(), z.into(), origin.into())
}

/// The infinitely tall primitives that make up a shape, each with its shift along the shape's Y.
fn primitives(shape: Gd<Shape2D>) -> Vec<(Shape, f32)> {
    let half_height = f32::INFINITY;
    let disc = |radius| Shape::Cylinder {
        radius,
        half_height,
    };
    let rectangle = |half: Vector2| Shape::Box {
        half_size: on_ground(half).with_y(half_height),
    };
    let polygon = |points: &[Vector2], stride: usize| Shape::Prism {
        outline: (points.iter().step_by(stride).copied().map(to_core_2d)).collect(),
        half_height,
    };
    match_class! { shape,
        shape @ CircleShape2D => vec![(disc(to_f32(shape.get_radius())), 0.0)],
        shape @ RectangleShape2D => vec![(rectangle(shape.get_size() / 2.0), 0.0)],
        shape @ CapsuleShape2D => {
            let radius = to_f32(shape.get_radius());
            let reach = to_f32(shape.get_height()) / 2.0 - radius;
            let middle = rectangle(vector2(radius, reach));
            vec![(middle, 0.0), (disc(radius), reach), (disc(radius), -reach)]
        },
        shape @ ConvexPolygonShape2D => vec![(polygon(shape.get_points().as_slice(), 1), 0.0)],
        shape @ ConcavePolygonShape2D => vec![(polygon(shape.get_segments().as_slice(), 2), 0.0)],
        _ => Vec::new(),
    }
}
