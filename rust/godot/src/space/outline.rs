//! How much room a body takes up, worked out from its collision shapes.

use squad_ai_core::glam::{Vec2, Vec3Swizzles};
use squad_ai_core::{Footprint, Vec3};

/// Metres by which two measurements of the same shapes may differ.
const SHAPE_TOLERANCE: f32 = 0.002;
/// Meshes bob and sway as they are animated, and the feet must not follow them.
const MESH_TOLERANCE: f32 = 0.25;

/// Part of a shape: a corner, or a rounded end. It is in metres from the body's origin, with X
/// across the body's facing and Z along it.
pub(super) struct Ball {
    pub centre: Vec3,
    pub radius: f32,
    /// It differs from `radius` in a body that is squashed or stretched.
    pub half_height: f32,
}

/// A body's measurements.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    /// Metres from its origin down to its lowest point.
    pub feet_depth: f32,
    /// `None` if it has no collision shapes.
    pub footprint: Option<Footprint>,
}

impl Outline {
    /// The tightest outline about the origin that holds every ball. `None` if there are none.
    pub(super) fn around(mut balls: Vec<Ball>) -> Option<Self> {
        balls.retain(|ball| ball.centre.is_finite() && ball.radius.is_finite());
        let reach = |ball: &Ball| ball.centre.xz().abs() + ball.radius;
        let extent = balls.iter().map(reach).reduce(Vec2::max)?;
        // The largest rounding of the rectangle's corners that cuts nothing off a ball.
        let rounding = |ball: &Ball| {
            let gap = extent - reach(ball);
            ball.radius + gap.x + gap.y + (2.0 * gap.x * gap.y).sqrt()
        };
        let radius = (balls.iter().map(rounding)).fold(extent.min_element(), f32::min);
        let depths = balls.iter().map(|ball| ball.half_height - ball.centre.y);
        Some(Self {
            feet_depth: depths.fold(0.0, f32::max),
            footprint: Some(Footprint {
                half_size: extent - radius,
                radius,
            }),
        })
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        let depth_change = (self.feet_depth - other.feet_depth).abs();
        match (self.footprint, other.footprint) {
            (Some(a), Some(b)) => {
                depth_change.max((a.radius - b.radius).abs()) > SHAPE_TOLERANCE
                    || !a.half_size.abs_diff_eq(b.half_size, SHAPE_TOLERANCE)
            }
            (None, None) => depth_change > MESH_TOLERANCE,
            _ => true,
        }
    }
}
