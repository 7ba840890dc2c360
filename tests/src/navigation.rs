//! A level's walkable mesh, and shortest paths on it.

use squad_ai_core::GroundPolygon;
use squad_ai_core::glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Level;
use crate::geometry::Rect;

/// How far the mesh keeps from walls.
const CLEARANCE: f32 = 0.5;
/// A baked mesh floats above the floor, so this one does too.
const MESH_HEIGHT: f32 = 0.25;
/// Lets a path run along the mesh's very edge.
const TOLERANCE: f32 = 0.001;

#[derive(Clone, Debug)]
pub(crate) struct Navigation {
    cells: Vec<Rect>,
    /// Cells with the same number are connected.
    islands: Vec<usize>,
    obstacles: Vec<Rect>,
    /// A shortest path turns only at these.
    corners: Vec<Vec2>,
    /// For each pair of corners, the length of the way and the next corner on it.
    ways: Vec<Vec<(f32, usize)>>,
}

impl Navigation {
    pub fn bake(level: &Level) -> Self {
        let footprints = level.blocks.iter().map(|block| block.footprint);
        let margins: Vec<Rect> = footprints.map(|rect| rect.grown(CLEARANCE)).collect();
        let cells = free_cells(level.floor.grown(-CLEARANCE), &margins);
        let on_mesh = |point: &Vec2| cells.iter().any(|cell| cell.nearest(*point) == *point);
        let corners = margins.iter().flat_map(|rect| rect.corners());
        let mut navigation = Self {
            islands: islands(&cells),
            obstacles: margins.iter().map(|rect| rect.grown(-TOLERANCE)).collect(),
            corners: corners.filter(on_mesh).collect(),
            ways: Vec::new(),
            cells,
        };
        navigation.ways = navigation.ways_between_corners();
        navigation
    }

    /// Neighbours share whole edges, as in a baked mesh: a cell's side has a corner wherever the
    /// cell beside it has one.
    pub fn polygons(&self) -> Vec<GroundPolygon> {
        let all: Vec<Vec2> = self.cells.iter().flat_map(|cell| cell.corners()).collect();
        let side = |cell: &Rect, x: f32| {
            let on_side = |point: &&Vec2| point.x == x && cell.nearest(**point) == **point;
            let mut points: Vec<Vec2> = all.iter().filter(on_side).copied().collect();
            points.sort_by(|a, b| a.y.total_cmp(&b.y));
            points.dedup();
            points.into_iter()
        };
        let outline = |cell| side(cell, cell.max.x).chain(side(cell, cell.min.x).rev());
        let polygon = |cell| GroundPolygon {
            corners: outline(cell).map(on_mesh).collect(),
            layers: 1,
        };
        self.cells.iter().map(polygon).collect()
    }

    /// The corners from `from` to the reachable place nearest `to`.
    pub fn path(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let (start, island) = self.nearest(from.xz(), None);
        let (end, _) = self.nearest(to.xz(), Some(island));
        let mut path = vec![start];
        if !self.is_clear(start, end)
            && let Some((mut corner, last)) = self.best_corners(start, end)
        {
            path.push(self.corners[corner]);
            while corner != last {
                corner = self.ways[corner][last].1;
                path.push(self.corners[corner]);
            }
        }
        path.push(end);
        path.into_iter().map(on_mesh).collect()
    }

    fn nearest(&self, point: Vec2, only_island: Option<usize>) -> (Vec2, usize) {
        let distance = |(place, _): &(Vec2, usize)| place.distance_squared(point);
        (self.cells.iter().zip(&self.islands))
            .filter(|&(_, &island)| only_island.is_none_or(|only| only == island))
            .map(|(cell, &island)| (cell.nearest(point), island))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .expect("the level has somewhere to stand")
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let mut obstacles = self.obstacles.iter();
        obstacles.all(|rect| rect.crossing(from, to).is_none())
    }

    /// The first and last corners of the shortest way.
    fn best_corners(&self, start: Vec2, end: Vec2) -> Option<(usize, usize)> {
        let in_view = |point: Vec2| -> Vec<(usize, f32)> {
            (self.corners.iter().enumerate())
                .filter(|&(_, &corner)| self.is_clear(point, corner))
                .map(|(index, corner)| (index, corner.distance(point)))
                .collect()
        };
        let (firsts, lasts) = (in_view(start), in_view(end));
        let mut best = (f32::INFINITY, None);
        for &(first, out) in &firsts {
            for &(last, home) in &lasts {
                let length = out + self.ways[first][last].0 + home;
                if length < best.0 {
                    best = (length, Some((first, last)));
                }
            }
        }
        best.1
    }

    /// Floyd and Warshall's algorithm.
    fn ways_between_corners(&self) -> Vec<Vec<(f32, usize)>> {
        let leg = |a: Vec2, b: Vec2| match self.is_clear(a, b) {
            true => a.distance(b),
            false => f32::INFINITY,
        };
        let from = |&a: &Vec2| self.corners.iter().map(|&b| leg(a, b)).zip(0..).collect();
        let mut ways: Vec<Vec<(f32, usize)>> = self.corners.iter().map(from).collect();
        for via in 0..ways.len() {
            let onward = ways[via].clone();
            for row in &mut ways {
                let (to_via, next) = row[via];
                for (way, (rest, _)) in row.iter_mut().zip(&onward) {
                    if to_via + rest < way.0 - TOLERANCE {
                        *way = (to_via + rest, next);
                    }
                }
            }
        }
        ways
    }
}

fn on_mesh(point: Vec2) -> Vec3 {
    Vec3::new(point.x, MESH_HEIGHT, point.y)
}

/// Cuts the free floor into strips along Z, and joins those that continue each other.
fn free_cells(floor: Rect, obstacles: &[Rect]) -> Vec<Rect> {
    let sides = obstacles.iter().chain([&floor]);
    let mut cuts: Vec<f32> = sides.flat_map(|rect| [rect.min.x, rect.max.x]).collect();
    cuts.retain(|x| (floor.min.x..=floor.max.x).contains(x));
    cuts.sort_by(f32::total_cmp);
    cuts.dedup();

    let mut cells: Vec<Rect> = Vec::new();
    for (&west, &east) in cuts.iter().zip(&cuts[1..]) {
        let mut blocked: Vec<(f32, f32)> = (obstacles.iter())
            .filter(|rect| rect.min.x < east && rect.max.x > west)
            .map(|rect| (rect.min.y.min(floor.max.y), rect.max.y))
            .chain([(floor.max.y, floor.max.y)])
            .collect();
        blocked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut north = floor.min.y;
        for (south, reopens) in blocked {
            if south > north {
                let (min, max) = (Vec2::new(west, north), Vec2::new(east, south));
                let continued =
                    |cell: &&mut Rect| cell.max == max.with_x(west) && cell.min.y == north;
                match cells.iter_mut().find(continued) {
                    Some(cell) => cell.max = max,
                    None => cells.push(Rect { min, max }),
                }
            }
            north = north.max(reopens);
        }
    }
    cells
}

fn islands(cells: &[Rect]) -> Vec<usize> {
    let mut islands: Vec<usize> = (0..cells.len()).collect();
    for (a, west) in cells.iter().enumerate() {
        for (b, east) in cells.iter().enumerate() {
            if west.max.x == east.min.x && west.min.y < east.max.y && east.min.y < west.max.y {
                let (kept, merged) = (islands[a], islands[b]);
                for island in islands.iter_mut().filter(|island| **island == merged) {
                    *island = kept;
                }
            }
        }
    }
    islands
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::at;

    fn path(level: &Level, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let path = Navigation::bake(level).path(from, to);
        path.iter().map(|point| point.with_y(0.0)).collect()
    }

    #[test]
    fn a_path_takes_the_short_way_round_a_wall() {
        let level = Level::open().wall(at(4, -2), at(5, 9));
        let expected = [at(0, 0), at(3.5, -2.5), at(5.5, -2.5), at(9, 0)];
        assert_eq!(path(&level, at(0, 0), at(9, 0)), expected);
    }

    #[test]
    fn a_path_to_a_sealed_room_ends_outside_it() {
        let level = Level::open().cell(at(10, 0), 3.0);
        assert_eq!(path(&level, at(0, 0), at(9, 0)), [at(0, 0), at(6, 0)]);
    }

    #[test]
    fn only_edges_beside_a_wall_or_the_void_belong_to_one_polygon() {
        let level = Level::floor(at(0, 0), at(21, 21))
            .wall(at(4, 4), at(6, 8))
            .wall(at(10, 6), at(12, 15));
        let mut edges = Vec::new();
        for GroundPolygon { corners, .. } in Navigation::bake(&level).polygons() {
            edges
                .extend((0..corners.len()).map(|i| (corners[i], corners[(i + 1) % corners.len()])));
        }
        let unshared = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
        let rim: f32 = unshared.map(|(a, b)| a.distance(*b)).sum();
        assert_eq!(rim, 80.0 + 16.0 + 26.0);
    }
}
