//! Where a line meets a man, who is taken to be an upright cylinder.

use squad_ai_core::Vec3;
use squad_ai_core::glam::Vec3Swizzles;

/// The share of the way from `from` to `to` at which the line enters him.
pub fn entry(from: Vec3, to: Vec3, feet: Vec3, radius: f32, height: f32) -> Option<f32> {
    let (start, line) = (from - feet, to - from);
    let (a, b, c) = (
        line.xz().length_squared(),
        start.xz().dot(line.xz()),
        start.xz().length_squared() - radius * radius,
    );
    let round = match b * b - a * c {
        _ if a == 0.0 => (c <= 0.0).then_some((0.0, 1.0))?,
        ..0.0 => return None,
        discriminant => (
            (-b - discriminant.sqrt()) / a,
            (-b + discriminant.sqrt()) / a,
        ),
    };
    let tall = match line.y {
        0.0 => (0.0..=height).contains(&start.y).then_some((0.0, 1.0))?,
        rise => {
            let (foot, head) = (-start.y / rise, (height - start.y) / rise);
            (foot.min(head), foot.max(head))
        }
    };
    let (first, last) = (round.0.max(tall.0).max(0.0), round.1.min(tall.1).min(1.0));
    (first <= last).then_some(first)
}
