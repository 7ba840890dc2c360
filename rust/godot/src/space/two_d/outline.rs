//! Measures a 2D body.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionObject2D, ConcavePolygonShape2D, ConvexPolygonShape2D,
    RectangleShape2D, SegmentShape2D, Shape2D,
};
use godot::prelude::*;
use squad_ai_core::Vec3;

use crate::precision::{to_f32, vector2};
use crate::space::Coordinates;
use crate::space::outline::{Ball, Outline};

pub fn measure(
    body: &Gd<CollisionObject2D>,
    facing: Vec3,
    coordinates: Coordinates,
) -> Option<Outline> {
    let mut frame = body.get_global_transform();
    frame.origin = Vector2::ZERO;
    let frame = frame.rotated(vector2(facing.x, facing.z).angle_to(Vector2::UP));
    // Games disable a corpse's shapes, and it has not shrunk.
    let around = |disabled| Outline::around(balls(body, frame, coordinates, disabled));
    around(false).or_else(|| around(true))
}

fn balls(
    object: &Gd<CollisionObject2D>,
    frame: Transform2D,
    coordinates: Coordinates,
    disabled: bool,
) -> Vec<Ball> {
    let mut balls = Vec::new();
    for owner in object.get_shape_owners().as_slice() {
        let owner = owner.cast_unsigned();
        if object.is_shape_owner_disabled(owner) != disabled {
            continue;
        }
        let transform = frame * object.shape_owner_get_transform(owner);
        let stretch =
            to_f32(transform.a.length().max(transform.b.length())) / coordinates.pixels_per_meter;
        let shapes = (0..object.shape_owner_get_shape_count(owner))
            .filter_map(|index| object.shape_owner_get_shape(owner, index));
        for (points, radius) in shapes.map(skeleton) {
            balls.extend(points.into_iter().map(|point| Ball {
                centre: coordinates.to_metres(transform * point),
                radius: to_f32(radius) * stretch,
                half_height: 0.0,
            }));
        }
    }
    balls
}

/// The points that a shape is stretched over, and how far it stands off from them.
fn skeleton(shape: Gd<Shape2D>) -> (Vec<Vector2>, real) {
    match_class! { shape,
        shape @ CircleShape2D => (vec![Vector2::ZERO], shape.get_radius()),
        shape @ CapsuleShape2D => {
            let radius = shape.get_radius();
            let end = Vector2::DOWN * (shape.get_height() / 2.0 - radius);
            (vec![end, -end], radius)
        },
        shape @ RectangleShape2D => {
            let corner = shape.get_size() / 2.0;
            let next = Vector2::new(corner.x, -corner.y);
            (vec![corner, next, -corner, -next], 0.0)
        },
        shape @ ConvexPolygonShape2D => (shape.get_points().to_vec(), 0.0),
        shape @ ConcavePolygonShape2D => (shape.get_segments().to_vec(), 0.0),
        shape @ SegmentShape2D => (vec![shape.get_a(), shape.get_b()], 0.0),
        _ => (Vec::new(), 0.0),
    }
}
