//! A copy of the navigation mesh, for the short questions that a path query would be too dear for.
//!
//! Tiles are joined by overlap alone, so the copy needs no adjacency and may span many regions.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::tile::{MARGIN, Tile};
use crate::GroundPolygon;
use crate::base::geometry::{cheapest, direction, flat_distance, right_of};

/// A baked mesh floats above the floor, so feet may be this far from it.
const FOOT_TOLERANCE: f32 = 1.3;
/// The largest step between the surfaces of two tiles that join.
const SEAM_TOLERANCE: f32 = 0.6;
/// The most floor that a bake leaves bare beside a wall or a ledge.
const WIDEST_MARGIN: f32 = 1.5;
/// How much a mesh's height above the floor varies from place to place.
const FLOAT_ERROR: f32 = 0.3;
const SMALLEST_CELL: f32 = 2.0;
const MOST_CELLS_ACROSS: f32 = 512.0;
const EDGE_SPOT_SPACING: f32 = 1.1;
/// This far from a corner a man is hidden, yet one step from a shot round it.
const CORNER_INSET: f32 = 1.0;
const MOST_SPOTS_PER_EDGE: u32 = 255;
const ROOM: f32 = 10.0;

#[derive(Default)]
pub struct Ground {
    tiles: Vec<Tile>,
    origin: Vec2,
    cell_size: f32,
    size: UVec2,
    /// The tiles that touch each cell.
    cells: Vec<SmallVec<[u32; 4]>>,
    /// The width and depth of each island, at the index of its number.
    island_sizes: Vec<Vec2>,
}

impl Ground {
    pub fn new(polygons: &[GroundPolygon]) -> Self {
        let tiles: Vec<Tile> = polygons.iter().filter_map(Tile::new).collect();
        if tiles.is_empty() {
            return Self::default();
        }
        let origin = tiles
            .iter()
            .map(|tile| tile.low)
            .fold(Vec2::INFINITY, Vec2::min);
        let extent = tiles.iter().map(|tile| tile.high).fold(origin, Vec2::max) - origin;
        let cell_size = SMALLEST_CELL.max(extent.max_element() / MOST_CELLS_ACROSS);
        let size = (extent / cell_size).as_uvec2() + 1;
        let mut ground = Self {
            origin,
            cell_size,
            size,
            ..Self::default()
        };
        let mut cells = vec![SmallVec::new(); size.element_product() as usize];
        for (index, tile) in tiles.iter().enumerate() {
            for cell in ground.cells_between(tile.low, tile.high) {
                let corner = UVec2::new(cell as u32 % size.x, cell as u32 / size.x).as_vec2();
                if tile.meets_square(origin + (corner + 0.5) * cell_size, cell_size / 2.0) {
                    cells[cell].push(index as u32);
                }
            }
        }
        (ground.tiles, ground.cells) = (tiles, cells);
        ground.number_islands();
        ground.measure_islands();
        ground
    }

    /// The point of the mesh under or over `feet`, if there is one.
    pub fn footing(&self, feet: Vec3, layers: u32) -> Option<Vec3> {
        Some(self.tile_under(feet, layers)?.surface_at(feet.xz()))
    }

    /// The nearest point of the mesh within `radius`, on the same storey.
    pub fn nearest(&self, point: Vec3, radius: f32, layers: u32) -> Option<Vec3> {
        let spots = self
            .cells_between(point.xz() - radius, point.xz() + radius)
            .flat_map(|cell| self.tiles_in(cell, layers))
            .map(|tile| tile.nearest_to(point))
            .filter(|spot| (spot.y - point.y).abs() <= FOOT_TOLERANCE + radius / 2.0)
            .filter(|&spot| flat_distance(spot, point) <= radius);
        cheapest(spots, |&spot| {
            flat_distance(spot, point) + (spot.y - point.y).abs() * 0.01
        })
    }

    /// How far `point` is above the floor that it belongs to: the one beneath it, however near the
    /// one above. `float` is how far the mesh lies above the floor. `None` with nothing beneath.
    pub fn elevation_of(&self, point: Vec3, float: impl FnOnce() -> f32) -> Option<f32> {
        let is_level = |surface: Vec3| (surface.y - point.y).abs() <= SEAM_TOLERANCE;
        if self.footing(point, u32::MAX).is_some_and(is_level) {
            return Some(0.0);
        }
        let (plan, float) = (point.xz(), float());
        let floors = (self.cells_between(plan - WIDEST_MARGIN, plan + WIDEST_MARGIN))
            .flat_map(|cell| self.tiles_in(cell, u32::MAX))
            .map(|tile| tile.nearest_to(point))
            .map(|spot| (flat_distance(spot, point), point.y - (spot.y - float)))
            .filter(|&(aside, drop)| aside <= WIDEST_MARGIN && drop >= -FLOAT_ERROR);
        // A man at the edge of a balcony is off its mesh and over the yard, yet on the balcony.
        let (_, drop) = cheapest(floors, |&(aside, drop)| aside + drop)?;
        Some(if drop > FLOAT_ERROR { drop } else { 0.0 })
    }

    /// How far a straight walk gets, or `None` if it does not start on the mesh.
    pub fn walk(&self, from: Vec3, to: Vec3, layers: u32) -> Option<Vec3> {
        let mut here = self.footing(from, layers)?;
        let heading = direction(from, to).xz();
        let mut left = flat_distance(from, to);
        while left > 0.0 {
            let mut longest: Option<(&Tile, f32)> = None;
            for tile in self.tiles_at(here, layers, SEAM_TOLERANCE) {
                let run = tile.run_length(here.xz(), heading);
                if longest.is_none_or(|(_, longest)| run > longest) {
                    longest = Some((tile, run));
                }
            }
            let Some((tile, run)) = longest else {
                break;
            };
            // Stop just short of the fence, where rounding cannot put the next point outside.
            let run = (run - MARGIN / 8.0).min(left);
            if run < left && run < MARGIN / 8.0 {
                break;
            }
            here = tile.surface_at(here.xz() + heading * run);
            left -= run;
        }
        Some(here)
    }

    pub fn is_straight_walk(&self, from: Vec3, to: Vec3, layers: u32) -> bool {
        self.walk(from, to, layers).is_some_and(|end| {
            flat_distance(end, to) < MARGIN && (end.y - to.y).abs() <= FOOT_TOLERANCE
        })
    }

    /// A place near `centre + offset` that is not behind a wall from `centre`.
    pub fn beside(&self, centre: Vec3, offset: Vec3, layers: u32) -> Vec3 {
        let start = self
            .footing(centre, layers)
            .or_else(|| self.nearest(centre, 2.0, layers));
        start
            .and_then(|start| self.walk(start, start + offset, layers))
            .unwrap_or(centre + offset)
    }

    /// The corners of the tiles that lie within `margin` of the box between two places.
    pub fn corners_around(&self, a: Vec3, b: Vec3, margin: f32, layers: u32) -> Vec<Vec3> {
        let (low, high) = (a.min(b) - margin, a.max(b) + margin);
        (self.cells_between(low.xz(), high.xz()))
            .flat_map(|cell| self.tiles_in(cell, layers))
            .flat_map(Tile::corners)
            .filter(|corner| corner.cmpge(low).all() && corner.cmple(high).all())
            .collect()
    }

    /// Spots along the rim of the mesh, each with the direction of what lies beyond.
    pub fn edge_spots(&self) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        let edges = self.tiles.iter().flat_map(Tile::edges);
        let long_edges = edges.filter(|&(start, end)| flat_distance(start, end) > 0.4);
        let spots = long_edges.flat_map(|(start, end)| {
            let length = flat_distance(start, end);
            let inset = CORNER_INSET.min(length / 2.0);
            let span = length - 2.0 * inset;
            let gaps = ((span / EDGE_SPOT_SPACING).round() as u32).min(MOST_SPOTS_PER_EDGE);
            let along = move |index| match gaps {
                0 => length / 2.0,
                _ => inset + span * index as f32 / gaps as f32,
            };
            let outward = right_of(direction(start, end));
            (0..=gaps).map(move |index| (start.lerp(end, along(index) / length), outward))
        });
        spots.filter(|&(spot, outward)| {
            self.tiles_at(spot + outward * 0.2, u32::MAX, SEAM_TOLERANCE)
                .next()
                .is_none()
        })
    }

    /// Whether there is a way between two places that needs no link. Off the mesh there may be.
    pub fn are_joined(&self, a: Vec3, b: Vec3) -> bool {
        (self.island_at(a).zip(self.island_at(b))).is_none_or(|(a, b)| a == b)
    }

    /// Whether one pair of places is known to share an island, and the other pair another.
    pub fn are_parted(&self, these: [Vec3; 2], those: [Vec3; 2]) -> bool {
        let island_of =
            |[a, b]: [Vec3; 2]| self.island_at(a).filter(|&a| Some(a) == self.island_at(b));
        (island_of(these).zip(island_of(those))).is_some_and(|(these, those)| these != those)
    }

    /// Whether a place is on an island no larger than a room.
    pub fn is_cramped(&self, place: Vec3) -> bool {
        (self.island_at(place))
            .is_some_and(|island| self.island_sizes[island as usize].max_element() < ROOM)
    }

    fn island_at(&self, place: Vec3) -> Option<u32> {
        self.tile_under(place, u32::MAX).map(|tile| tile.island)
    }

    fn measure_islands(&mut self) {
        let mut bounds = vec![(Vec2::INFINITY, Vec2::NEG_INFINITY); self.tiles.len()];
        for tile in &self.tiles {
            let (low, high) = &mut bounds[tile.island as usize];
            (*low, *high) = (low.min(tile.low), high.max(tile.high));
        }
        self.island_sizes = bounds.into_iter().map(|(low, high)| high - low).collect();
    }

    /// Two tiles that share a stretch of edge have a corner of one on the other, so joining
    /// those finds the sealed rooms, and the roofs and crate tops that a bake leaves behind.
    fn number_islands(&mut self) {
        fn root(parents: &mut [u32], mut index: u32) -> u32 {
            while parents[index as usize] != index {
                parents[index as usize] = parents[parents[index as usize] as usize];
                index = parents[index as usize];
            }
            index
        }
        let mut parents: Vec<u32> = (0..self.tiles.len() as u32).collect();
        for (tile, index) in self.tiles.iter_mut().zip(0..) {
            tile.island = index;
        }
        for tile in &self.tiles {
            for other in tile
                .corners()
                .flat_map(|corner| self.tiles_at(corner, u32::MAX, SEAM_TOLERANCE))
            {
                let (ours, theirs) = (
                    root(&mut parents, tile.island),
                    root(&mut parents, other.island),
                );
                parents[theirs as usize] = ours;
            }
        }
        for tile in &mut self.tiles {
            tile.island = root(&mut parents, tile.island);
        }
    }

    fn tile_under(&self, feet: Vec3, layers: u32) -> Option<&Tile> {
        let (mut nearest, mut least_gap) = (None, FOOT_TOLERANCE.next_up());
        for tile in self.tiles_in(self.index_of(self.cell_of(feet.xz())), layers) {
            let gap = (tile.surface_at(feet.xz()).y - feet.y).abs();
            if gap < least_gap && tile.contains(feet.xz()) {
                (nearest, least_gap) = (Some(tile), gap);
            }
        }
        nearest
    }

    #[inline]
    fn tiles_at(&self, point: Vec3, layers: u32, tolerance: f32) -> impl Iterator<Item = &Tile> {
        let plan = point.xz();
        (self.tiles_in(self.index_of(self.cell_of(plan)), layers)).filter(move |tile| {
            tile.contains(plan) && (tile.surface_at(plan).y - point.y).abs() <= tolerance
        })
    }

    #[inline]
    fn tiles_in(&self, cell: usize, layers: u32) -> impl Iterator<Item = &Tile> {
        let indices = self.cells.get(cell).map_or(&[][..], SmallVec::as_slice);
        (indices.iter().map(|&index| &self.tiles[index as usize]))
            .filter(move |tile| tile.layers & layers != 0)
    }

    fn cells_between(&self, low: Vec2, high: Vec2) -> impl Iterator<Item = usize> + '_ {
        let (low, high) = (self.cell_of(low), self.cell_of(high));
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).map(move |x| self.index_of(UVec2::new(x, y))))
    }

    fn cell_of(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) / self.cell_size)
            .as_uvec2()
            .min(self.size.saturating_sub(UVec2::ONE))
    }

    fn index_of(&self, cell: UVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}
