//! The corners of walls, on ground that runs right up to them.

use glam::Vec3;
use smallvec::SmallVec;

use super::Ground;
use crate::Area;
use crate::base::geometry::{distance_to_segment, flat_distance};

/// How far round a corner to feel for ground.
const FEELER: f32 = 0.12;
/// The X and Z of eight directions, none of them along the edge of a square tile.
const AROUND: [(f32, f32); 8] = [
    (0.92, 0.38),
    (0.38, 0.92),
    (-0.38, 0.92),
    (-0.92, 0.38),
    (-0.92, -0.38),
    (-0.38, -0.92),
    (0.38, -0.92),
    (0.92, -0.38),
];
const SAME_CORNER: f32 = 0.05;
const SAME_FLOOR: f32 = 1.3;

/// A corner that sticks out into the ground.
#[derive(Clone, Copy)]
pub struct WallCorner {
    pub position: Vec3,
    /// The direction that leads straight away from it.
    pub away: Vec3,
}

impl Ground {
    /// Whether paths keep clear of walls by themselves, all over the level.
    pub fn has_margins(&self) -> bool {
        self.regions.all_have_margins()
    }

    /// Whether ground that has no margin ends within `reach` of a point on it.
    pub fn is_by_a_wall(&self, point: Vec3, reach: f32, layers: u32) -> bool {
        self.regions.at(point).any(|(_, it)| !it.spec.has_margin)
            && (AROUND.into_iter().map(|(x, z)| Vec3::new(x, 0.0, z)))
                .any(|way| !self.may_hold(point + way * reach, layers))
    }

    /// The corners within `reach` of a stretch, where the ground has no margin.
    pub fn wall_corners(
        &self,
        (from, to): (Vec3, Vec3),
        reach: f32,
        layers: u32,
    ) -> impl Iterator<Item = WallCorner> {
        let heights = from.y.min(to.y) - SAME_FLOOR..from.y.max(to.y) + SAME_FLOOR;
        let mut corners: SmallVec<[Vec3; 16]> = SmallVec::new();
        for (region, tile) in self.tiles_within(Area::around([from, to]).grown(reach), layers) {
            for corner in region.corners_of(tile).filter(|_| !region.spec.has_margin) {
                if distance_to_segment(corner, from, to) < reach
                    && heights.contains(&corner.y)
                    && (corners.iter()).all(|&it| flat_distance(it, corner) > SAME_CORNER)
                {
                    corners.push(corner);
                }
            }
        }
        corners.into_iter().filter_map(move |position| {
            let walled = (AROUND.into_iter().map(|(x, z)| Vec3::new(x, 0.0, z)))
                .filter(|&way| !self.may_hold(position + way * FEELER, layers));
            let (count, sum) = walled.fold((0, Vec3::ZERO), |(n, sum), way| (n + 1, sum + way));
            // Along a straight wall half of them are blocked.
            let away = (-sum)
                .try_normalize()
                .filter(|_| count < AROUND.len() / 2)?;
            Some(WallCorner { position, away })
        })
    }
}
