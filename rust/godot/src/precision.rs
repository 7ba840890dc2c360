//! Between the core's numbers, which have 32 bits, and the engine's `real`, which may have 64.

use godot::prelude::*;
use squad_ai_core::glam::{Vec2, Vec3};

pub fn to_real(number: impl Into<f64>) -> real {
    real::from_f64(number.into())
}

pub fn to_f32(number: impl Into<f64>) -> f32 {
    number.into() as f32
}

pub fn to_core(vector: Vector3) -> Vec3 {
    Vec3::from_array(vector.to_array().map(to_f32))
}

pub fn to_engine(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array().map(to_real))
}

pub fn to_core_2d(vector: Vector2) -> Vec2 {
    Vec2::new(to_f32(vector.x), to_f32(vector.y))
}

pub fn vector2(x: f32, y: f32) -> Vector2 {
    Vector2::new(to_real(x), to_real(y))
}

/// A 2D vector laid on the core's ground, unscaled.
pub fn on_ground(vector: Vector2) -> Vec3 {
    Vec3::new(to_f32(vector.x), 0.0, to_f32(vector.y))
}
