//! One convex piece of walkable ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::base::geometry::{cheapest, direction, flat_distance, nearest_on_segment, right_of};
use crate::{Area, GroundPolygon};

/// Paths run exactly along edges and meshes have cracks, so a tile reaches a little past its own.
pub const MARGIN: f32 = 0.04;
const PARALLEL: f32 = 1e-6;

/// A half-plane: all points whose dot product with `outward` is at most `limit`.
struct Fence {
    outward: Vec2,
    limit: f32,
}

pub struct Tile {
    pub layers: u32,
    /// Tiles of one region with the same number can be walked between.
    pub island: u32,
    low: Vec2,
    high: Vec2,
    /// Ordered so that the outside is on the right of each edge.
    corners: SmallVec<[Vec3; 4]>,
    fences: SmallVec<[Fence; 4]>,
    slope: Vec2,
}

impl Tile {
    /// `None` for a polygon that nobody could stand on: upright, degenerate or not finite.
    pub fn new(polygon: &GroundPolygon) -> Option<Self> {
        let mut corners: SmallVec<[Vec3; 4]> = polygon.corners.as_slice().into();
        let first = *corners.first()?;
        let normal: Vec3 = corners
            .windows(2)
            .map(|w| (w[0] - first).cross(w[1] - first))
            .sum();
        if !normal.is_finite() || normal.y.abs() < 1e-6 {
            return None;
        }
        if normal.y < 0.0 {
            corners.reverse();
        }
        let plan = || corners.iter().map(|corner| corner.xz());
        let mut tile = Self {
            layers: polygon.layers,
            island: 0,
            low: plan().fold(Vec2::INFINITY, Vec2::min) - MARGIN,
            high: plan().fold(Vec2::NEG_INFINITY, Vec2::max) + MARGIN,
            slope: -normal.xz() / normal.y,
            fences: SmallVec::new(),
            corners,
        };
        let fence = |(start, end): (Vec3, Vec3)| {
            let outward = right_of(direction(start, end)).xz();
            Fence {
                outward,
                limit: outward.dot(start.xz()) + MARGIN,
            }
        };
        tile.fences = tile.edges().map(fence).collect();
        Some(tile)
    }

    pub fn area(&self) -> Area {
        Area {
            low: self.low,
            high: self.high,
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.corners.iter().copied()
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        self.corners().zip(self.corners().cycle().skip(1))
    }

    /// The bounds matter too: they cut off the long spike that the margin adds to a sharp corner.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.low).all()
            && point.cmple(self.high).all()
            && self
                .fences
                .iter()
                .all(|fence| fence.outward.dot(point) <= fence.limit)
    }

    /// A quick test that none of it is within `reach`. It may say no when none is.
    pub fn is_beyond(&self, point: Vec2, reach: f32) -> bool {
        (self.fences.iter()).any(|fence| fence.outward.dot(point) > fence.limit + reach)
    }

    /// Whether it reaches into a square, given that their bounds overlap.
    pub fn meets_square(&self, centre: Vec2, half_side: f32) -> bool {
        self.fences.iter().all(|fence| {
            fence.outward.dot(centre) - fence.outward.abs().element_sum() * half_side
                <= fence.limit + MARGIN
        })
    }

    pub fn surface_at(&self, point: Vec2) -> Vec3 {
        let origin = self.corners[0];
        Vec3::new(
            point.x,
            origin.y + self.slope.dot(point - origin.xz()),
            point.y,
        )
    }

    /// How far a line from a point inside runs before it leaves.
    pub fn run_length(&self, from: Vec2, heading: Vec2) -> f32 {
        let wall = Vec2::select(heading.cmpgt(Vec2::ZERO), self.high, self.low);
        let runs = Vec2::select(
            heading.abs().cmpgt(Vec2::splat(PARALLEL)),
            (wall - from) / heading,
            Vec2::INFINITY,
        );
        let mut shortest = runs.min_element();
        for fence in &self.fences {
            let approach = fence.outward.dot(heading);
            if approach > PARALLEL {
                shortest = shortest.min((fence.limit - fence.outward.dot(from)) / approach);
            }
        }
        shortest
    }

    pub fn nearest_to(&self, point: Vec3) -> Vec3 {
        if self.contains(point.xz()) {
            return self.surface_at(point.xz());
        }
        let on_edges = self
            .edges()
            .map(|(start, end)| nearest_on_segment(point, start, end));
        cheapest(on_edges, |&spot| flat_distance(spot, point)).unwrap_or(point)
    }
}
