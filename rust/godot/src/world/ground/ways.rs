//! Telling the simulation where ways have closed and opened.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Area, GroundChange, Time, Vec3};

use crate::space::NavigationMap;

/// Something that has not moved for this many seconds has come to rest.
pub const AT_REST: Time = 0.25;
/// More areas than this in a frame are merged, since every path is held against each.
const MOST_AREAS: usize = 16;

#[derive(Default)]
pub struct Ways {
    closed: Vec<Area>,
    opened: Vec<Area>,
    closed_links: Vec<[Vec3; 2]>,
    /// Where each thing that moves is, and since when. It opens ways once it rests.
    moving: IndexMap<Rid, (Area, Time)>,
    /// A map that lags takes a change in at its next sync, or the one after if it is busy. Paths
    /// found until then describe the old level, so the change is told again at both.
    unsynced: [Vec<GroundChange>; 2],
    repeated: Vec<GroundChange>,
}

impl Ways {
    pub fn close(&mut self, area: Area) {
        self.closed.push(area);
    }

    pub fn open(&mut self, area: Area) {
        self.opened.push(area);
    }

    /// For a level that is still arriving, in which nobody has a path to improve on.
    pub fn forget_opened(&mut self) {
        self.opened.clear();
    }

    pub fn close_link(&mut self, ends: [Vec3; 2]) {
        self.closed_links.push(ends);
    }

    pub fn note_move(&mut self, rid: Rid, area: Area, now: Time) {
        self.moving.insert(rid, (area, now));
    }

    pub fn note_sync(&mut self) {
        let [newer, older] = &mut self.unsynced;
        self.repeated.append(older);
        self.repeated.extend_from_slice(newer);
        std::mem::swap(newer, older);
    }

    pub fn take_changes(&mut self, map: &dyn NavigationMap, now: Time) -> Vec<GroundChange> {
        self.moving.retain(|_, &mut (area, since)| {
            let rests = now - since >= AT_REST;
            self.opened.extend(rests.then_some(area));
            !rests
        });
        let mut changes = Vec::new();
        changes.extend(merged(&self.closed).map(GroundChange::Closed));
        changes.extend(merged(&self.opened).map(GroundChange::Opened));
        changes.extend(
            self.closed_links
                .drain(..)
                .map(|ends| GroundChange::LinkClosed {
                    ends,
                    reach: map.link_reach(),
                }),
        );
        (self.closed, self.opened) = Default::default();
        if !changes.is_empty() && map.map_may_lag() {
            self.unsynced[0].extend_from_slice(&changes);
        }
        changes.append(&mut self.repeated);
        changes
    }
}

fn merged(areas: &[Area]) -> impl Iterator<Item = Area> {
    (areas.chunks(areas.len().div_ceil(MOST_AREAS).max(1)))
        .map(|some| some.iter().copied().fold(Area::EMPTY, Area::union))
}
