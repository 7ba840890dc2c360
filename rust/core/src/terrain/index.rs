//! Which regions lie where.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Area;

const CELL: f32 = 16.0;
/// A region that would be in more cells than this is listed everywhere instead.
const MOST_CELLS: f32 = 4096.0;

pub type Slots = SmallVec<[u32; 4]>;

#[derive(Default)]
pub struct Index {
    /// Each also lists those that are everywhere, so that a look-up gives one slice.
    cells: FxHashMap<IVec2, Slots>,
    /// The first region is here too, which spares a level of one region any look-up.
    everywhere: Slots,
}

impl Index {
    /// The regions that may hold a point.
    #[inline]
    pub fn at(&self, point: Vec3) -> &[u32] {
        if self.cells.is_empty() {
            return &self.everywhere;
        }
        (self.cells.get(&cell_of(point.xz()))).unwrap_or(&self.everywhere)
    }

    /// The regions that may reach into an area, once each.
    pub fn within(&self, area: Area) -> Slots {
        let mut slots = self.everywhere.clone();
        if self.cells.is_empty() {
            return slots;
        }
        let mut add = |listed: &Slots| slots.extend_from_slice(&listed[self.everywhere.len()..]);
        if is_vast(area) {
            self.cells.values().for_each(add);
        } else {
            for listed in cells_within(area).filter_map(|cell| self.cells.get(&cell)) {
                add(listed);
            }
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    pub fn insert(&mut self, slot: u32, area: Area) {
        if self.everywhere.is_empty() || is_vast(area) {
            for listed in self.cells.values_mut().chain([&mut self.everywhere]) {
                listed.insert(0, slot);
            }
            return;
        }
        for cell in cells_within(area) {
            let listed = self.cells.entry(cell);
            listed.or_insert_with(|| self.everywhere.clone()).push(slot);
        }
    }

    pub fn remove(&mut self, slot: u32, area: Area) {
        if self.everywhere.contains(&slot) {
            for listed in self.cells.values_mut().chain([&mut self.everywhere]) {
                listed.retain(|other| *other != slot);
            }
            return;
        }
        for cell in cells_within(area) {
            if let Some(listed) = self.cells.get_mut(&cell) {
                listed.retain(|other| *other != slot);
                if listed.len() == self.everywhere.len() {
                    self.cells.remove(&cell);
                }
            }
        }
    }

    pub fn shift(&mut self, slot: u32, from: Area, to: Area) {
        let span = |area: Area| (cell_of(area.low), cell_of(area.high));
        if span(from) != span(to) && !self.everywhere.contains(&slot) {
            self.remove(slot, from);
            self.insert(slot, to);
        }
    }
}

/// The cells about the origin are twice as wide, which saves rounding down.
#[inline]
fn cell_of(point: Vec2) -> IVec2 {
    (point * CELL.recip()).as_ivec2()
}

fn is_vast(area: Area) -> bool {
    let span = cell_of(area.high).as_vec2() - cell_of(area.low).as_vec2() + 1.0;
    span.max(Vec2::ONE).element_product() > MOST_CELLS
}

fn cells_within(area: Area) -> impl Iterator<Item = IVec2> {
    let (low, high) = (cell_of(area.low), cell_of(area.high));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}
