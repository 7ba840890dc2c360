//! One region's tiles, in its own frame.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::tile::Tile;
use crate::Area;
use crate::base::grid::Grid;

/// The largest step between the surfaces of two tiles that join.
pub const SEAM_TOLERANCE: f32 = 0.6;
const SMALLEST_CELL: f32 = 2.0;
const MOST_CELLS_ACROSS: f32 = 512.0;

/// A [`Survey`](super::survey::Survey) fills it in.
#[derive(Default)]
pub struct Mesh {
    pub(super) tiles: Vec<Tile>,
    pub(super) layout: Layout,
    /// The tiles that touch each cell.
    pub(super) cells: Vec<SmallVec<[u32; 4]>>,
    /// The bounds of each island, at the index of its number.
    pub(super) islands: Vec<Area>,
    /// Spots along the rim, each with the direction of what lies beyond.
    pub(super) rim: Option<Grid<Vec3>>,
}

impl Mesh {
    /// The tiles that may hold a point.
    #[inline]
    pub fn tiles_near(&self, point: Vec2) -> impl Iterator<Item = &Tile> {
        self.tiles_in(self.layout.index_of(self.layout.cell_of(point)))
    }

    /// The tiles that hold a point, at about its height.
    #[inline]
    pub fn tiles_at(&self, point: Vec3) -> impl Iterator<Item = &Tile> {
        let plan = point.xz();
        self.tiles_near(plan).filter(move |tile| {
            tile.contains(plan) && (tile.surface_at(plan).y - point.y).abs() <= SEAM_TOLERANCE
        })
    }

    /// The tiles that may reach into an area, some more than once.
    pub fn tiles_within(&self, area: Area) -> impl Iterator<Item = &Tile> {
        (self.layout.cells_within(area)).flat_map(|cell| self.tiles_in(self.layout.index_of(cell)))
    }

    #[inline]
    fn tiles_in(&self, cell: usize) -> impl Iterator<Item = &Tile> {
        let indices = self.cells.get(cell).map_or(&[][..], SmallVec::as_slice);
        indices.iter().map(|&index| &self.tiles[index as usize])
    }
}

/// How a mesh is divided into square cells.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    origin: Vec2,
    cell_size: f32,
    last: UVec2,
}

impl Layout {
    pub fn over(area: Area) -> Self {
        let extent = (area.high - area.low).clamp(Vec2::ZERO, Vec2::MAX);
        let cell_size = SMALLEST_CELL.max(extent.max_element() / MOST_CELLS_ACROSS);
        Self {
            origin: area.low,
            cell_size,
            last: (extent / cell_size).as_uvec2(),
        }
    }

    pub fn count(self) -> usize {
        self.index_of(self.last) + 1
    }

    pub fn cells_within(self, area: Area) -> impl Iterator<Item = UVec2> {
        let (low, high) = (self.cell_of(area.low), self.cell_of(area.high));
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| UVec2::new(x, y)))
    }

    pub fn is_touched(self, cell: UVec2, tile: &Tile) -> bool {
        let centre = self.origin + (cell.as_vec2() + 0.5) * self.cell_size;
        tile.meets_square(centre, self.cell_size / 2.0)
    }

    #[inline]
    pub fn index_of(self, cell: UVec2) -> usize {
        (cell.y * (self.last.x + 1) + cell.x) as usize
    }

    #[inline]
    fn cell_of(self, point: Vec2) -> UVec2 {
        (((point - self.origin) / self.cell_size).as_uvec2()).min(self.last)
    }
}
