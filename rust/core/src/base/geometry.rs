//! Vector helpers. Soldiers steer and aim in the horizontal plane.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};

/// Turning by this again and again spreads any number of things evenly round a circle.
pub const GOLDEN_ANGLE: f32 = 2.399_963;

/// Places that differ less than this in height are on one storey.
pub const SAME_STOREY: f32 = 2.0;

pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

pub fn flat_distance(a: Vec3, b: Vec3) -> f32 {
    a.xz().distance(b.xz())
}

/// The horizontal unit vector from one place to another, or zero if they coincide.
pub fn direction(from: Vec3, to: Vec3) -> Vec3 {
    flat(to - from).normalize_or_zero()
}

pub fn right_of(facing: Vec3) -> Vec3 {
    Vec3::new(-facing.z, 0.0, facing.x)
}

/// A horizontal vector turned to the right.
pub fn turned(vector: Vec3, radians: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(radians);
    vector * cos + right_of(vector) * sin
}

/// The angle to turn right from one horizontal vector to another.
pub fn turn_between(from: Vec3, to: Vec3) -> f32 {
    libm::atan2f(right_of(from).dot(to), from.dot(to))
}

/// The least cosine within a cone whose full width is `degrees`.
pub fn half_angle_cosine(degrees: f32) -> f32 {
    match degrees {
        360.0.. => -2.0,
        _ => libm::cosf(degrees.to_radians() / 2.0),
    }
}

/// A horizontal cone of sight or fire.
#[derive(Clone, Copy)]
pub struct Cone {
    facing: Vec3,
    least_cosine: f32,
}

impl Cone {
    /// `degrees` is its full width.
    pub fn new(facing: Vec3, degrees: f32) -> Self {
        let least_cosine = half_angle_cosine(degrees);
        Self {
            facing,
            least_cosine,
        }
    }

    pub fn contains(self, offset: Vec3) -> bool {
        self.facing.dot(flat(offset)) >= flat(offset).length() * self.least_cosine
    }
}

/// The point of a segment that is horizontally nearest to `point`.
pub fn nearest_on_segment(point: Vec3, start: Vec3, end: Vec3) -> Vec3 {
    let span = flat(end - start);
    let share = span.dot(point - start) / span.length_squared().max(1e-9);
    start.lerp(end, share.clamp(0.0, 1.0))
}

pub fn distance_to_segment(point: Vec3, start: Vec3, end: Vec3) -> f32 {
    flat_distance(point, nearest_on_segment(point, start, end))
}

/// The horizontal gap between two segments, which is zero if they cross.
pub fn gap_between_segments((a, b): (Vec3, Vec3), (c, d): (Vec3, Vec3)) -> f32 {
    let side = |start: Vec3, end: Vec3, point: Vec3| right_of(end - start).dot(point - start);
    if side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0 {
        return 0.0;
    }
    let from_first = distance_to_segment(a, c, d).min(distance_to_segment(b, c, d));
    from_first
        .min(distance_to_segment(c, a, b))
        .min(distance_to_segment(d, a, b))
}

/// The offset of the `index`th of a crowd who stand about `spacing` apart round the first.
/// They stand along a spiral, so that men with neighbouring numbers stay together.
pub fn crowd_offset(index: usize, spacing: f32) -> Vec3 {
    let index = index as f32;
    turned(Vec3::X, 2.0 * (PI * index).sqrt()) * index.sqrt() * spacing * 0.75
}

/// A fraction that differs as much as possible between neighbouring serial numbers.
pub fn stagger(serial: u32) -> f32 {
    (f64::from(serial) * 0.618_033_988_75).fract() as f32
}

/// A threshold with hysteresis: within `band` the answer stays as it `was`.
pub fn is_below(value: f32, band: std::ops::Range<f32>, was: bool) -> bool {
    value <= if was { band.end } else { band.start }
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// The item with the lowest cost; the first, if several tie.
pub fn cheapest<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    let priced = items.into_iter().map(|item| (cost(&item), item));
    priced
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

/// The items, cheapest first.
pub fn by_cost<T>(items: Vec<T>, cost: impl Fn(&T) -> f32) -> Vec<T> {
    let mut priced: Vec<(f32, T)> = items.into_iter().map(|item| (cost(&item), item)).collect();
    priced.sort_by(|a, b| a.0.total_cmp(&b.0));
    priced.into_iter().map(|(_, item)| item).collect()
}
