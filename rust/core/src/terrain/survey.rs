//! Making a region's polygons into a [`Mesh`], a little at a time.

use glam::Vec3;

use super::mesh::{Layout, Mesh};
use super::sets::Sets;
use super::tile::Tile;
use crate::base::geometry::{direction, flat_distance, right_of};
use crate::base::grid::Grid;
use crate::{Area, GroundPolygon};

/// With no ground this far beyond an edge, the edge is part of the rim.
pub const BEYOND_RIM: f32 = 0.2;
const SHORTEST_EDGE: f32 = 0.4;
const EDGE_SPOT_SPACING: f32 = 1.1;
/// This far from a corner a man is hidden, yet one step from a shot round it.
const CORNER_INSET: f32 = 1.0;
const MOST_SPOTS_PER_EDGE: u32 = 255;
pub const SPOT_CELL: f32 = 8.0;
/// Work is counted in tiles handled. So many cells, or so many spots, count as one.
const CELLS_PER_TILE: usize = 32;
const SPOTS_PER_TILE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Shape,
    ClearCells,
    File,
    Join,
    Number,
    TraceRim,
    Done,
}

pub struct Survey {
    polygons: std::vec::IntoIter<GroundPolygon>,
    stage: Stage,
    /// The tile that the stage has come to.
    next: usize,
    mesh: Mesh,
    area: Area,
    joined: Sets,
    spots: Vec<(Vec3, Vec3)>,
}

impl Survey {
    pub fn new(polygons: Vec<GroundPolygon>) -> Self {
        Self {
            mesh: Mesh {
                tiles: Vec::with_capacity(polygons.len()),
                ..Mesh::default()
            },
            polygons: polygons.into_iter(),
            stage: Stage::Shape,
            next: 0,
            area: Area::EMPTY,
            joined: Sets::default(),
            spots: Vec::new(),
        }
    }

    /// Works until the budget is spent. Gives the mesh and its bounds once it is whole.
    pub fn advance(&mut self, budget: &mut usize) -> Option<(Mesh, Area)> {
        while *budget > 0 {
            let work = match self.stage {
                Stage::Shape => self.shape(),
                Stage::ClearCells => self.clear_cells(),
                Stage::File => self.next_tile(Self::file, Stage::Join),
                Stage::Join => self.next_tile(Self::join, Stage::Number),
                Stage::Number => self.next_tile(Self::number, Stage::TraceRim),
                Stage::TraceRim => self.next_tile(Self::trace_rim, Stage::Done),
                Stage::Done => {
                    let mut rim = Grid::new(SPOT_CELL);
                    rim.fill(self.spots.drain(..));
                    rim.shrink_to_fit();
                    self.mesh.rim = Some(rim);
                    return Some((std::mem::take(&mut self.mesh), self.area));
                }
            };
            *budget = budget.saturating_sub(work);
        }
        None
    }

    fn next_tile(&mut self, handle: fn(&mut Self, usize) -> usize, then: Stage) -> usize {
        if self.next == self.mesh.tiles.len() {
            (self.stage, self.next) = (then, 0);
            return 1;
        }
        self.next += 1;
        handle(self, self.next - 1)
    }

    fn shape(&mut self) -> usize {
        match self.polygons.next().as_ref().map(Tile::new) {
            Some(Some(mut tile)) => {
                tile.island = self.mesh.tiles.len() as u32;
                self.area = self.area.union(tile.area());
                self.mesh.tiles.push(tile);
            }
            Some(None) => {}
            None => {
                self.mesh.layout = Layout::over(self.area);
                self.mesh.cells.reserve_exact(self.mesh.layout.count());
                self.joined = Sets::new(self.mesh.tiles.len());
                self.stage = Stage::ClearCells;
            }
        }
        1
    }

    fn clear_cells(&mut self) -> usize {
        let (cells, count) = (&mut self.mesh.cells, self.mesh.layout.count());
        cells.resize_with(count.min(cells.len() + CELLS_PER_TILE), Default::default);
        if cells.len() == count {
            self.stage = Stage::File;
        }
        1
    }

    fn file(&mut self, index: usize) -> usize {
        let (tile, layout, mut tried) = (&self.mesh.tiles[index], self.mesh.layout, 0);
        for cell in layout.cells_within(tile.area()) {
            tried += 1;
            if layout.is_touched(cell, tile) {
                self.mesh.cells[layout.index_of(cell)].push(index as u32);
            }
        }
        1 + tried / CELLS_PER_TILE
    }

    /// Two tiles that share a stretch of edge have a corner of one on the other, so joining
    /// those finds the sealed rooms, and the roofs and crate tops that a bake leaves behind.
    fn join(&mut self, index: usize) -> usize {
        for corner in self.mesh.tiles[index].corners() {
            for other in self.mesh.tiles_at(corner) {
                self.joined.join(index as u32, other.island);
            }
        }
        1
    }

    /// Too quick to count.
    fn number(&mut self, index: usize) -> usize {
        let Mesh { tiles, islands, .. } = &mut self.mesh;
        let first = self.joined.first(index as u32) as usize;
        tiles[index].island = if first == index {
            islands.push(Area::EMPTY);
            islands.len() as u32 - 1
        } else {
            tiles[first].island
        };
        let bounds = &mut islands[tiles[index].island as usize];
        *bounds = bounds.union(tiles[index].area());
        0
    }

    fn trace_rim(&mut self, index: usize) -> usize {
        let mut tried = 0;
        for (spot, outward) in self.mesh.tiles[index].edges().flat_map(spots_along) {
            tried += 1;
            if (self.mesh.tiles_at(spot + outward * BEYOND_RIM).next()).is_none() {
                self.spots.push((spot, outward));
            }
        }
        1 + tried / SPOTS_PER_TILE
    }
}

fn spots_along((start, end): (Vec3, Vec3)) -> impl Iterator<Item = (Vec3, Vec3)> {
    let length = flat_distance(start, end);
    let inset = CORNER_INSET.min(length / 2.0);
    let span = length - 2.0 * inset;
    let gaps = ((span / EDGE_SPOT_SPACING).round() as u32).min(MOST_SPOTS_PER_EDGE);
    let along = move |index| match gaps {
        0 => length / 2.0,
        _ => inset + span * index as f32 / gaps as f32,
    };
    let outward = right_of(direction(start, end));
    let count = if length > SHORTEST_EDGE { gaps + 1 } else { 0 };
    (0..count).map(move |index| (start.lerp(end, along(index) / length), outward))
}
