//! The lie of the land, which every soldier knows: where he can stand and what he can hide behind.

mod ground;
mod reservations;
mod tile;

use glam::Vec3;

pub use ground::Ground;
pub use reservations::Reservations;

use crate::GroundPolygon;
use crate::base::grid::Grid;

const SPOT_CELL: f32 = 8.0;
/// Spots further above or below than this are on another storey.
const STOREY: f32 = 2.5;

/// A place beside something that may hide a man: for cover, or for a search to look in.
#[derive(Clone, Copy, Debug)]
pub struct CoverSpot {
    pub position: Vec3,
    /// Which way the obstacle lies. A placed marker does not say.
    pub toward_wall: Option<Vec3>,
}

pub struct Terrain {
    pub ground: Ground,
    edges: Grid<Vec3>,
    markers: Grid<()>,
}

impl Default for Terrain {
    fn default() -> Self {
        let (edges, markers) = (Grid::new(SPOT_CELL), Grid::new(SPOT_CELL));
        Self {
            ground: Ground::default(),
            edges,
            markers,
        }
    }
}

impl Terrain {
    pub fn set_ground(&mut self, polygons: &[GroundPolygon]) {
        self.ground = Ground::new(polygons);
        self.edges = Grid::new(SPOT_CELL);
        self.edges.fill(self.ground.edge_spots());
        self.edges.shrink_to_fit();
    }

    pub fn set_markers(&mut self, markers: &[Vec3]) {
        self.markers.fill(
            markers
                .iter()
                .filter(|at| at.is_finite())
                .map(|&at| (at, ())),
        );
    }

    /// The placed markers near `centre` on its storey and, if asked, the edges of the ground.
    pub fn cover_spots_near(&self, centre: Vec3, radius: f32, with_edges: bool) -> Vec<CoverSpot> {
        let mut spots = Vec::new();
        let mut add = |position: Vec3, toward_wall| {
            if (position.y - centre.y).abs() < STOREY {
                spots.push(CoverSpot {
                    position,
                    toward_wall,
                });
            }
        };
        self.markers
            .visit_near(centre, radius, |position, ()| add(position, None));
        if with_edges {
            self.edges
                .visit_near(centre, radius, |position, &wall| add(position, Some(wall)));
        }
        spots
    }

    /// A place anywhere in the level, if the ground is known.
    pub fn random_place(&self, rng: &mut fastrand::Rng) -> Option<Vec3> {
        let count = self.edges.len() as u32;
        (count > 0).then(|| self.edges.position(rng.u32(..count) as usize))
    }
}
