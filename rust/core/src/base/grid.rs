//! Finds what is near a place, without allocating once it has grown.

use glam::{IVec2, Vec3, Vec3Swizzles};

/// Cells along each side, however few the items.
const LEAST_SIDE: usize = 32;

/// A square of cells that repeats over the horizontal plane, so it needs no bounds. Items are
/// stored cell by cell, which makes each row of a search one slice.
pub struct Grid<T> {
    cells_per_metre: f32,
    /// A power of two.
    side: usize,
    /// Where each cell's entries start, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<(Vec3, T)>,
    unsorted: Vec<(usize, (Vec3, T))>,
}

impl<T: Copy> Grid<T> {
    pub fn new(cell_size: f32) -> Self {
        Self {
            cells_per_metre: cell_size.recip(),
            side: 1,
            starts: vec![0; 2],
            entries: Vec::new(),
            unsorted: Vec::new(),
        }
    }

    /// Replaces the contents.
    pub fn fill(&mut self, items: impl IntoIterator<Item = (Vec3, T)>) {
        self.entries.clear();
        self.entries.extend(items);
        self.side = ((2 * self.entries.len()).isqrt().next_power_of_two()).max(LEAST_SIDE);
        self.starts.clear();
        self.starts.resize(self.side * self.side + 1, 0);
        for &entry in &self.entries {
            let cell = self.cell_of(entry.0);
            let index = self.wrap(cell.y) * self.side + self.wrap(cell.x);
            self.starts[index] += 1;
            self.unsorted.push((index, entry));
        }
        let mut total = 0;
        for count in &mut self.starts {
            total += *count;
            *count = total;
        }
        for (index, entry) in self.unsorted.drain(..).rev() {
            self.starts[index] -= 1;
            self.entries[self.starts[index] as usize] = entry;
        }
    }

    /// Frees what only another [`Self::fill`] would use.
    pub fn shrink_to_fit(&mut self) {
        self.unsorted = Vec::new();
        self.entries.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn position(&self, index: usize) -> Vec3 {
        self.entries[index].0
    }

    /// Visits everything within `radius` of `centre`, at any height.
    pub fn visit_near(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Vec3, &T)) {
        let (low, high) = (self.cell_of(centre - radius), self.cell_of(centre + radius));
        let count = |low: i32, high: i32| (high.abs_diff(low) as usize).min(self.side - 1) + 1;
        let first = self.wrap(low.x);
        let end = first + count(low.x, high.x);
        let stretches = [
            (first, end.min(self.side)),
            (0, end.saturating_sub(self.side)),
        ];
        for step in 0..count(low.y, high.y) {
            let row = &self.starts[self.wrap(low.y.wrapping_add(step as i32)) * self.side..];
            for (from, to) in stretches {
                for (position, item) in &self.entries[row[from] as usize..row[to] as usize] {
                    if position.xz().distance_squared(centre.xz()) <= radius * radius {
                        visit(*position, item);
                    }
                }
            }
        }
    }

    fn cell_of(&self, position: Vec3) -> IVec2 {
        // `floor` is a library call on processors that Godot still supports.
        let scaled = position.xz() * self.cells_per_metre;
        let toward_zero = scaled.as_ivec2();
        toward_zero.saturating_sub(IVec2::from(scaled.cmplt(toward_zero.as_vec2())))
    }

    fn wrap(&self, coordinate: i32) -> usize {
        coordinate as usize & (self.side - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::flat_distance;

    #[test]
    fn a_search_finds_exactly_what_is_within_reach_once_each() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (count, spread) in [(0, 1.0), (40, 30.0), (900, 300.0), (900, 1e5)] {
            let mut place = || (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * spread;
            let places: Vec<Vec3> = (0..count).map(|_| place()).collect();
            let mut grid = Grid::new(4.0);
            grid.fill(places.iter().copied().zip(0..));
            for radius in [0.5, 7.0, 63.0, 200.0, 4e4, f32::INFINITY] {
                let (centre, mut found) = (place(), Vec::new());
                grid.visit_near(centre, radius, |_, &index: &usize| found.push(index));
                found.sort();
                let is_near = |&index: &usize| flat_distance(places[index], centre) <= radius;
                assert_eq!(found, Vec::from_iter((0..count).filter(is_near)));
            }
        }
    }
}
