//! Places and rectangles on the flat floor.

use squad_ai_core::glam::{Vec2, Vec3, Vec3Swizzles};

/// Toward +X.
pub const EAST: Vec3 = Vec3::X;
/// Toward -X.
pub const WEST: Vec3 = Vec3::NEG_X;
/// Toward -Z.
pub const NORTH: Vec3 = Vec3::NEG_Z;
/// Toward +Z.
pub const SOUTH: Vec3 = Vec3::Z;

/// A place on the floor.
pub fn at(x: impl Into<f64>, z: impl Into<f64>) -> Vec3 {
    Vec3::new(x.into() as f32, 0.0, z.into() as f32)
}

/// The distance between two places, ignoring height.
pub fn gap(a: Vec3, b: Vec3) -> f32 {
    a.xz().distance(b.xz())
}

/// An upright rectangle in X and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self {
            min: a.xz().min(b.xz()),
            max: a.xz().max(b.xz()),
        }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// The edge is outside.
    pub fn encloses(self, point: Vec2) -> bool {
        point.cmpgt(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.clamp(self.min, self.max)
    }

    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, min.with_x(max.x), max, min.with_y(max.y)]
    }

    /// The shares of the way from `from` to `to` at which it enters and leaves the rectangle.
    pub fn crossing(self, from: Vec2, to: Vec2) -> Option<(f32, f32)> {
        if from.max(to).cmple(self.min).any() || from.min(to).cmpge(self.max).any() {
            return None;
        }
        // Along an axis with no travel, the infinities that this gives are the right answer.
        let (a, b) = (
            (self.min - from) / (to - from),
            (self.max - from) / (to - from),
        );
        let enter = a.min(b).max_element().max(0.0);
        let leave = a.max(b).min_element().min(1.0);
        (enter < leave).then_some((enter, leave))
    }
}
