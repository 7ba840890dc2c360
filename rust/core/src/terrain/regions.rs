//! The regions of the copy, and the upkeep of each at a cost that follows its own size.

use std::collections::VecDeque;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::index::Index;
use super::islands::Islands;
use super::region::Region;
use super::survey::Survey;
use crate::{Area, GroundChange, GroundMove, RegionId, RegionSpec};

/// What it costs to sew in a region, counted as a [`Survey`] counts.
const SEWING: usize = 64;

#[derive(Default)]
pub struct Regions {
    /// A vacant slot holds a region that is nowhere.
    slots: Vec<Region>,
    vacant: Vec<u32>,
    by_id: FxHashMap<RegionId, u32>,
    index: Index,
    islands: Islands,
    /// Smallest first, so that a door is not kept waiting by a district.
    surveys: VecDeque<(u32, usize, Survey)>,
    unknown: usize,
    priced: usize,
    without_margin: usize,
    has_turned: bool,
}

impl Regions {
    pub fn apply(&mut self, changes: impl IntoIterator<Item = GroundChange>) {
        for change in changes {
            match change {
                GroundChange::Unknown(id, area) => _ = self.replace(id, area),
                GroundChange::Read(id, spec, polygons) => {
                    let area = (self.by_id.get(&id)).map_or(Area::EMPTY, |&it| self.get(it).area);
                    let (slot, size) = (self.replace(id, area), polygons.len());
                    self.set_spec(slot, spec);
                    let place = self.surveys.partition_point(|other| other.1 <= size);
                    (self.surveys).insert(place, (slot, size, Survey::new(polygons)));
                }
                GroundChange::Update(id, spec) => {
                    if let Some(&slot) = self.by_id.get(&id) {
                        self.set_spec(slot, spec);
                        self.place(slot);
                    }
                }
                GroundChange::Remove(id) => self.remove(id),
                _ => {}
            }
        }
        self.islands.renumber(&self.slots);
    }

    /// Regions that move as one keep their seams, so a shift of the whole level sews nothing.
    pub fn shift(&mut self, moves: &[GroundMove]) {
        let mut shifts = FxHashMap::default();
        let mut moved = Vec::new();
        for ground_move in moves {
            let (from, shift) = (ground_move.platform.placement, ground_move.shift());
            let turn = shift.direction(Vec3::X).xz();
            for slot in (ground_move.platform.regions.iter()).filter_map(|id| self.by_id.get(id)) {
                let region = &mut self.slots[*slot as usize];
                let in_own_frame =
                    || Area::around(region.area.corners().map(|it| from.to_local(it)));
                let own = (region.own_area.or(region.outline)).unwrap_or_else(in_own_frame);
                (region.spec.placement, region.outline) = (ground_move.to, Some(own));
                let area = region.to_world(own);
                (self.index).shift(*slot, std::mem::replace(&mut region.area, area), area);
                region.turn = region.turn.rotate(turn).normalize();
                self.has_turned |= turn.y != 0.0;
                shifts.insert(*slot, shift);
                moved.push(*slot);
            }
        }
        for slot in moved {
            let neighbours = self.index.within(self.get(slot).area);
            let touching = (neighbours.iter().copied())
                .filter(|&other| self.get(other).area.meets(self.get(slot).area));
            let is_alike = |it| (shifts.get(&it)).is_some_and(|it| it.is_same_as(&shifts[&slot]));
            if !touching.chain(self.islands.sewn_to(slot)).all(is_alike) {
                self.islands.sew(slot, &neighbours, &self.slots);
            }
            self.slots[slot as usize].has_moved |= shifts.len() < self.by_id.len();
        }
        self.islands.renumber(&self.slots);
    }

    /// Works on the regions that have been read, for about `budget` tiles.
    pub fn survey(&mut self, mut budget: usize) {
        while let Some((slot, _, survey)) = self.surveys.front_mut()
            && let Some((mesh, area)) = survey.advance(&mut budget)
        {
            let slot = *slot;
            self.surveys.pop_front();
            let region = &mut self.slots[slot as usize];
            let area = match mesh.tiles.is_empty() {
                true => Area::around([Vec3::ZERO]),
                false => area,
            };
            (region.mesh, region.own_area) = (mesh, Some(area));
            self.unknown -= 1;
            self.islands.unpick(slot);
            self.place(slot);
            budget = budget.saturating_sub(SEWING);
        }
        self.islands.renumber(&self.slots);
    }

    #[inline]
    pub fn at(&self, point: Vec3) -> impl Iterator<Item = (u32, &Region)> {
        (self.index.at(point).iter())
            .map(|&slot| (slot, self.get(slot)))
            .filter(move |(_, region)| region.area.contains(point))
    }

    pub fn within(&self, area: Area) -> impl Iterator<Item = &Region> {
        self.slots_within(area).map(|(_, region)| region)
    }

    pub fn slots_within(&self, area: Area) -> impl Iterator<Item = (u32, &Region)> {
        (self.index.within(area).into_iter())
            .map(|slot| (slot, self.get(slot)))
            .filter(move |(_, region)| region.area.meets(area))
    }

    pub fn slot_of(&self, id: RegionId) -> Option<u32> {
        self.by_id.get(&id).copied()
    }

    pub fn all(&self) -> &[Region] {
        &self.slots
    }

    pub fn islands(&self) -> &Islands {
        &self.islands
    }

    pub fn has_unknown(&self) -> bool {
        self.unknown > 0
    }

    pub fn is_surveying(&self) -> bool {
        !self.surveys.is_empty()
    }

    pub fn has_turned(&self) -> bool {
        self.has_turned
    }

    pub fn has_priced(&self) -> bool {
        self.priced > 0
    }

    pub fn all_have_margins(&self) -> bool {
        self.without_margin == 0
    }

    #[inline]
    fn get(&self, slot: u32) -> &Region {
        &self.slots[slot as usize]
    }

    fn replace(&mut self, id: RegionId, area: Area) -> u32 {
        self.remove(id);
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Region::unknown(area));
            self.slots.len() as u32 - 1
        });
        let region = &mut self.slots[slot as usize];
        (region.id, region.area) = (id, area);
        self.by_id.insert(id, slot);
        self.index.insert(slot, area);
        self.unknown += 1;
        slot
    }

    fn remove(&mut self, id: RegionId) {
        let Some(slot) = self.by_id.remove(&id) else {
            return;
        };
        self.set_spec(slot, RegionSpec::default());
        let region =
            std::mem::replace(&mut self.slots[slot as usize], Region::unknown(Area::EMPTY));
        self.index.remove(slot, region.area);
        if region.is_known() {
            self.islands.unpick(slot);
        } else {
            self.unknown -= 1;
            self.surveys.retain(|survey| survey.0 != slot);
        }
        self.vacant.push(slot);
    }

    fn set_spec(&mut self, slot: u32, spec: RegionSpec) {
        let region = &mut self.slots[slot as usize];
        self.priced -= usize::from(region.is_priced());
        self.without_margin -= usize::from(!region.spec.has_margin);
        region.spec = spec;
        self.priced += usize::from(region.is_priced());
        self.without_margin += usize::from(!region.spec.has_margin);
    }

    fn place(&mut self, slot: u32) {
        let region = &mut self.slots[slot as usize];
        let Some(area) = region.own_area.map(|own| region.to_world(own)) else {
            return;
        };
        let old = std::mem::replace(&mut region.area, area);
        self.index.shift(slot, old, area);
        (self.islands).sew(slot, &self.index.within(area), &self.slots);
    }
}
