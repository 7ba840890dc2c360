//! Where each man of a formation stands.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::Formation;
use crate::base::geometry::right_of;

/// The fewest men that a ring is sized for, so that it leaves room for the one in the middle.
const SMALLEST_RING: f32 = 8.0;

/// Metres to the right of the man in front, and behind him, for the `index`th of `count` others.
pub fn station(shape: &Formation, index: usize, count: usize, spacing: f32) -> Vec2 {
    let row = (index / 2 + 1) as f32;
    let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
    match shape {
        // Staggered, so that the pairs fold into one file in a corridor.
        Formation::Automatic | Formation::Column => {
            Vec2::new(0.5 * side, 0.6 + 0.6 * index as f32) * spacing
        }
        Formation::Wedge => Vec2::new(1.5 * row * side, 0.5 * row) * spacing,
        Formation::Line => Vec2::new(row * side, 0.0) * spacing,
        Formation::Ring => {
            let count = count.max(1);
            let radius = (count as f32).max(SMALLEST_RING) / TAU + (index / count) as f32;
            // Half a place round, so that nobody walks straight in front of him.
            let (sin, cos) = libm::sincosf((index as f32 + 0.5) * TAU / count.max(2) as f32);
            Vec2::new(sin, -cos) * radius * spacing * 1.25
        }
        Formation::Offsets(offsets) => offsets
            .get(index)
            .copied()
            .filter(|it| it.is_finite())
            .unwrap_or_else(|| {
                let rear = offsets.iter().fold(0.0, |rear, offset| offset.y.max(rear));
                let spare = index.saturating_sub(offsets.len());
                station(&Formation::Column, spare, count, spacing) + Vec2::Y * rear
            }),
    }
}

/// A station as an offset in the world, for a formation that heads one way.
pub fn offset(station: Vec2, heading: Vec3) -> Vec3 {
    right_of(heading) * station.x - heading * station.y
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_shape_puts_two_men_or_a_man_and_his_leader_on_one_spot() {
        let few = Formation::Offsets(vec![Vec2::new(2.0, 1.0)]);
        for shape in [
            Formation::Column,
            Formation::Wedge,
            Formation::Line,
            Formation::Ring,
            few,
        ] {
            for count in 1..12 {
                let mut taken = vec![Vec2::ZERO];
                for index in 0..count + 3 {
                    let spot = station(&shape, index, count, 1.6);
                    assert!(taken.iter().all(|it| it.distance(spot) > 0.8), "{shape:?}");
                    taken.push(spot);
                }
            }
        }
    }
}
