//! Which of the regions' own islands join, and so can be walked between.

use super::region::Region;
use super::sets::Sets;
use crate::Area;

/// Where one of a region's islands meets one of another's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seam {
    island: u32,
    other_slot: u32,
    other_island: u32,
}

#[derive(Default)]
pub struct Islands {
    /// By slot. Each seam is listed from both sides.
    seams: Vec<Vec<Seam>>,
    /// By slot, where the region's islands start in `numbers`.
    starts: Vec<u32>,
    numbers: Vec<u32>,
    /// At the index of each number, the greater of the whole island's width and depth.
    sizes: Vec<f32>,
    is_stale: bool,
}

impl Islands {
    pub fn number_of(&self, slot: u32, island: u32) -> u32 {
        self.numbers[(self.starts[slot as usize] + island) as usize]
    }

    pub fn size_of(&self, number: u32) -> f32 {
        self.sizes[number as usize]
    }

    /// The regions that one has seams with, some more than once.
    pub fn sewn_to(&self, slot: u32) -> impl Iterator<Item = u32> {
        (self.seams.get(slot as usize).into_iter().flatten()).map(|seam| seam.other_slot)
    }

    /// Finds a region's seams again, after it has moved.
    pub fn sew(&mut self, slot: u32, neighbours: &[u32], regions: &[Region]) {
        self.seams.resize_with(regions.len(), Vec::new);
        let (region, mut seams) = (&regions[slot as usize], Vec::new());
        for &other_slot in neighbours.iter().filter(|&&other| other != slot) {
            let mut add = |island, other_island| {
                let seam = Seam {
                    island,
                    other_slot,
                    other_island,
                };
                if seams.last() != Some(&seam) {
                    seams.push(seam);
                }
            };
            let other = &regions[other_slot as usize];
            visit_contacts(region, other, &mut add);
            visit_contacts(other, region, |theirs, ours| add(ours, theirs));
        }
        seams.sort_unstable();
        seams.dedup();
        self.seams[slot as usize].sort_unstable();
        if seams == self.seams[slot as usize] {
            // The same islands meet, but together they may span more or less.
            self.is_stale |= !seams.is_empty();
            return;
        }
        self.unpick(slot);
        for seam in &seams {
            self.seams[seam.other_slot as usize].push(Seam {
                island: seam.other_island,
                other_slot: slot,
                other_island: seam.island,
            });
        }
        self.seams[slot as usize] = seams;
    }

    /// Forgets a region's seams, because its mesh has come or gone.
    pub fn unpick(&mut self, slot: u32) {
        self.is_stale = true;
        let seams = self.seams.get_mut(slot as usize).map(std::mem::take);
        for seam in seams.into_iter().flatten() {
            self.seams[seam.other_slot as usize].retain(|seam| seam.other_slot != slot);
        }
    }

    /// Must follow any change. It looks at islands and seams, and at no tile.
    pub fn renumber(&mut self, regions: &[Region]) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let mut bounds = Vec::new();
        self.starts.clear();
        for region in regions {
            self.starts.push(bounds.len() as u32);
            bounds.extend(region.mesh.islands.iter().map(|&own| region.to_world(own)));
        }
        let mut joined = Sets::new(bounds.len());
        for (seams, start) in self.seams.iter().zip(&self.starts) {
            for seam in seams {
                let other = self.starts[seam.other_slot as usize] + seam.other_island;
                joined.join(start + seam.island, other);
            }
        }
        self.numbers = Vec::from_iter((0..bounds.len() as u32).map(|it| joined.first(it)));
        for (index, &number) in self.numbers.iter().enumerate() {
            bounds[number as usize] = bounds[number as usize].union(bounds[index]);
        }
        let size = |area: &Area| (area.high - area.low).max_element();
        self.sizes = bounds.iter().map(size).collect();
    }
}

/// Gives the two islands wherever a corner of `region` lies on `other`.
fn visit_contacts(region: &Region, other: &Region, mut visit: impl FnMut(u32, u32)) {
    if !(region.is_known() && other.is_known() && region.area.meets(other.area)) {
        return;
    }
    let overlap = region.area.intersection(other.area);
    for tile in region.tiles_within(overlap, u32::MAX) {
        for corner in region.corners_of(tile).filter(|&at| overlap.contains(at)) {
            for met in other.mesh.tiles_at(other.spec.placement.to_local(corner)) {
                visit(tile.island, met.island);
            }
        }
    }
}
