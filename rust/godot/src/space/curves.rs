//! Turns a Curve2D or a Curve3D into points to walk through.

use squad_ai_core::Vec3;

use crate::precision::{to_core, to_engine, to_real};

/// Metres between the points that trace a bend in a path.
const CURVE_STEP: f32 = 2.0;

/// A point along a Path2D or Path3D.
pub struct CurvePoint {
    pub position: Vec3,
    /// Whether the designer placed it, rather than its only tracing a bend.
    pub is_placed: bool,
}

/// A point that a designer placed on a curve, and its two handles, all in the world.
#[derive(Clone, Copy)]
pub struct Knot {
    pub before: Vec3,
    pub position: Vec3,
    pub after: Vec3,
}

/// Lists a curve's placed points and traces its bends.
pub fn trace_curve(knots: &[Knot]) -> Vec<CurvePoint> {
    let mut points = Vec::new();
    for (index, from) in knots.iter().enumerate() {
        points.push(CurvePoint {
            position: from.position,
            is_placed: true,
        });
        let is_bent = |to: &&Knot| from.after != from.position || to.before != to.position;
        let Some(to) = knots.get(index + 1).filter(is_bent) else {
            continue;
        };
        let controls = [from.position, from.after, to.before, to.position].map(to_engine);
        let [start, out, into, end] = controls;
        let sample = |share| to_core(start.bezier_interpolate(out, into, end, share));
        let length = from.position.distance(sample(0.5)) + sample(0.5).distance(to.position);
        let steps = ((length / CURVE_STEP) as u16).clamp(2, 256);
        points.extend((1..steps).map(|step| CurvePoint {
            position: sample(to_real(step) / to_real(steps)),
            is_placed: false,
        }));
    }
    points
}
