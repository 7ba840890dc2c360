//! Copying regions to the simulation, once the map holds them and a few polygons at a time.

use std::collections::{HashMap, VecDeque};

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use squad_ai_core::{Area, GroundChange, GroundPolygon, RegionId};

use super::part::{Part, PieceKey};
use crate::space::NavigationMap;

const POLYGONS_PER_FRAME: usize = 768;
/// How many pieces the map is asked about in a frame.
const CHECKS_PER_FRAME: usize = 16;

/// One of the simulation's regions.
struct Piece {
    id: RegionId,
    parts: IndexMap<Rid, Part>,
    /// The part and the polygon that reading has come to.
    next: (usize, usize),
    polygons: Vec<GroundPolygon>,
}

/// A piece goes from `edited` to `unchecked`, to `off_map` and back until the map holds it, and
/// then to `unread`. Until it has been read the simulation takes it as unknown ground.
#[derive(Default)]
pub struct Pieces {
    pieces: IndexMap<PieceKey, Piece>,
    keys: HashMap<Rid, PieceKey>,
    edited: IndexSet<PieceKey>,
    unchecked: IndexSet<PieceKey>,
    off_map: IndexSet<PieceKey>,
    unread: VecDeque<PieceKey>,
    changes: Vec<GroundChange>,
    last_id: u32,
    version: u64,
}

impl Pieces {
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn are_all_on_map(&self) -> bool {
        self.unchecked.is_empty() && self.off_map.is_empty()
    }

    pub fn get(&self, rid: Rid) -> Option<&Part> {
        self.pieces.get(self.keys.get(&rid)?)?.parts.get(&rid)
    }

    pub fn read_all(&self) -> Vec<Option<Vec<GroundPolygon>>> {
        let parts = self.pieces.values().flat_map(|piece| piece.parts.values());
        parts.map(Part::world_polygons).collect()
    }

    /// Adds or replaces a region, whose polygons are then read.
    pub fn insert(&mut self, rid: Rid, part: Part) {
        self.remove(rid);
        let key = part.key(rid);
        let piece = self.pieces.entry(key).or_insert_with(|| {
            self.last_id = self.last_id.wrapping_add(1);
            Piece {
                id: RegionId(self.last_id),
                parts: IndexMap::new(),
                next: (0, 0),
                polygons: Vec::new(),
            }
        });
        piece.parts.insert(rid, part);
        self.keys.insert(rid, key);
        self.edited.insert(key);
    }

    /// Replaces a region by one with the same polygons.
    pub fn update(&mut self, rid: Rid, part: Part) {
        if let Some(piece) = self.pieces.get_mut(&part.key(rid)) {
            (self.changes).push(GroundChange::Update(piece.id, part.spec()));
            piece.parts.insert(rid, part);
        }
    }

    pub fn remove(&mut self, rid: Rid) -> Option<Part> {
        let key = self.keys.remove(&rid)?;
        self.edited.insert(key);
        self.pieces.get_mut(&key)?.parts.swap_remove(&rid)
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        for (&key, piece) in &mut self.pieces {
            piece.parts.clear();
            self.edited.insert(key);
        }
    }

    pub fn note_sync(&mut self) {
        self.unchecked.append(&mut self.off_map);
    }

    /// Does one frame's share of the work.
    pub fn copy(&mut self, map: &dyn NavigationMap) {
        if !self.edited.is_empty() {
            self.start_afresh();
        }
        if !self.unchecked.is_empty() {
            self.check(map);
        }
        let mut budget = POLYGONS_PER_FRAME;
        while budget > 0
            && let Some(key) = self.unread.pop_front()
        {
            let piece = &mut self.pieces[&key];
            if !piece.read(&mut budget) {
                // Going to the back keeps a large piece from holding up the small ones.
                self.unread.push_back(key);
            } else if let Some(change) = piece.take_reading() {
                self.changes.push(change);
                self.version += 1;
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<GroundChange> {
        std::mem::take(&mut self.changes)
    }

    fn start_afresh(&mut self) {
        self.unread.retain(|key| !self.edited.contains(key));
        for key in self.edited.drain(..) {
            self.off_map.swap_remove(&key);
            let piece = &mut self.pieces[&key];
            if piece.parts.is_empty() {
                self.changes.push(GroundChange::Remove(piece.id));
                self.unchecked.swap_remove(&key);
                self.pieces.swap_remove(&key);
                self.version += 1;
            } else {
                let area = (piece.parts.values().map(Part::area)).fold(Area::EMPTY, Area::union);
                (piece.next, piece.polygons) = Default::default();
                self.changes.push(GroundChange::Unknown(piece.id, area));
                self.unchecked.insert(key);
            }
        }
    }

    fn check(&mut self, map: &dyn NavigationMap) {
        if !map.map_may_lag() {
            return self.unread.extend(self.unchecked.drain(..));
        }
        for key in (self.unchecked).drain(..CHECKS_PER_FRAME.min(self.unchecked.len())) {
            let newest = self.pieces[&key].parts.last();
            if newest.is_some_and(|(&rid, part)| map.map_holds(rid, part.centre())) {
                self.unread.push_back(key);
            } else {
                self.off_map.insert(key);
            }
        }
    }
}

impl Piece {
    /// Says whether it has come to the end.
    fn read(&mut self, budget: &mut usize) -> bool {
        while let Some((_, part)) = self.parts.get_index(self.next.0) {
            let (first, count) = (self.next.1, part.polygon_count().unwrap_or(0));
            let end = count.clamp(first, first + *budget);
            self.polygons.extend(part.own_polygons(first..end));
            *budget -= end - first;
            if end < count {
                self.next.1 = end;
                return false;
            }
            self.next = (self.next.0 + 1, 0);
        }
        true
    }

    /// With a part that cannot be read it stays unknown, since the gap would pass for a wall.
    fn take_reading(&mut self) -> Option<GroundChange> {
        let (polygons, spec) = (
            std::mem::take(&mut self.polygons),
            self.parts.first()?.1.spec(),
        );
        let is_sound = |part: &Part| part.polygon_count().is_some() && part.spec() == spec;
        (self.parts.values().all(is_sound)).then_some(GroundChange::Read(self.id, spec, polygons))
    }
}
