//! Finds what is near a place, without allocating once it has grown.

use glam::{IVec2, Vec3, Vec3Swizzles};

use crate::geometry::flat;

const END: u32 = u32::MAX;

struct Entry<T> {
    position: Vec3,
    cell: IVec2,
    next: u32,
    item: T,
}

/// A hashed grid over the horizontal plane.
pub struct Grid<T> {
    cell_size: f32,
    buckets: Vec<u32>,
    entries: Vec<Entry<T>>,
}

impl<T> Grid<T> {
    pub fn new(cell_size: f32) -> Self {
        Self {
            cell_size,
            buckets: vec![END],
            entries: Vec::new(),
        }
    }

    /// Replaces the contents.
    pub fn fill(&mut self, items: impl IntoIterator<Item = (Vec3, T)>) {
        self.entries.clear();
        for (position, item) in items {
            let cell = self.cell_of(position);
            self.entries.push(Entry {
                position,
                cell,
                next: END,
                item,
            });
        }
        self.buckets.clear();
        self.buckets
            .resize((self.entries.len() * 2).next_power_of_two(), END);
        for index in 0..self.entries.len() {
            let bucket = self.bucket_of(self.entries[index].cell);
            self.entries[index].next = std::mem::replace(&mut self.buckets[bucket], index as u32);
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn position(&self, index: usize) -> Vec3 {
        self.entries[index].position
    }

    /// Visits everything within `radius` of `centre`, at any height.
    pub fn visit_near(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Vec3, &T)) {
        let mut offer = |entry: &Entry<T>| {
            if flat(entry.position - centre).length_squared() <= radius * radius {
                visit(entry.position, &entry.item);
            }
        };
        let cells_across = 2.0 * radius / self.cell_size + 1.0;
        if cells_across * cells_across >= self.entries.len() as f32 {
            return self.entries.iter().for_each(offer);
        }
        let (low, high) = (self.cell_of(centre - radius), self.cell_of(centre + radius));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let cell = IVec2::new(x, y);
                let mut index = self.buckets[self.bucket_of(cell)];
                while let Some(entry) = self.entries.get(index as usize) {
                    if entry.cell == cell {
                        offer(entry);
                    }
                    index = entry.next;
                }
            }
        }
    }

    fn cell_of(&self, position: Vec3) -> IVec2 {
        (position.xz() / self.cell_size).floor().as_ivec2()
    }

    fn bucket_of(&self, cell: IVec2) -> usize {
        let hash = cell.x.wrapping_mul(73_856_093) ^ cell.y.wrapping_mul(19_349_663);
        hash as usize & (self.buckets.len() - 1)
    }
}
