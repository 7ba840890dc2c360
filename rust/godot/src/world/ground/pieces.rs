//! Copying regions to the simulation, once the map holds them and a few polygons at a time.

use std::collections::{HashMap, VecDeque};

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use squad_ai_core::{Area, GroundChange, GroundPolygon, RegionId, Vec3};

use super::part::{Part, PieceKey};
use super::platforms::Platforms;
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
    polygon_count: usize,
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

    pub fn polygon_count(&self) -> usize {
        self.polygon_count
    }

    pub fn are_all_on_map(&self) -> bool {
        self.unchecked.is_empty() && self.off_map.is_empty()
    }

    pub fn get(&self, rid: Rid) -> Option<&Part> {
        self.pieces.get(self.keys.get(&rid)?)?.parts.get(&rid)
    }

    pub fn read_all(&self, platforms: &Platforms) -> Vec<Option<Vec<GroundPolygon>>> {
        let parts = self.pieces.values().flat_map(|piece| piece.parts.values());
        parts
            .map(|part| part.world_polygons(platforms.placement_of(part)))
            .collect()
    }

    /// The simulation's regions, each with the platform that it is on.
    pub fn by_owner(&self) -> impl Iterator<Item = (InstanceId, RegionId)> {
        (self.pieces.values()).filter_map(|piece| Some((piece.owner()?, piece.id)))
    }

    /// Has a platform's regions put where it is now, as if they were new.
    pub fn relocate(&mut self, owner: InstanceId) {
        let own = self
            .pieces
            .iter()
            .filter(|(_, piece)| piece.owner() == Some(owner));
        self.edited.extend(own.map(|(&key, _)| key));
    }

    /// Has whoever draws the polygons read them again.
    pub fn note_rest(&mut self) {
        self.version += 1;
    }

    /// Adds or replaces a region, whose polygons are then read.
    pub fn insert(&mut self, rid: Rid, part: Part) {
        self.remove(rid);
        self.polygon_count += part.size();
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

    /// Replaces a region by one with the same polygons and costs.
    pub fn replace(&mut self, rid: Rid, part: Part) {
        if let Some(key) = self.keys.get(&rid) {
            self.polygon_count += part.size();
            let old = self.pieces[key].parts.insert(rid, part);
            self.polygon_count -= old.map_or(0, |old| old.size());
        }
    }

    /// Replaces a region by one with the same polygons.
    pub fn reprice(&mut self, rid: Rid, part: Part, platforms: &Platforms) {
        if let Some(key) = self.keys.get(&rid) {
            let spec = part.spec(platforms.placement_of(&part));
            self.changes
                .push(GroundChange::Update(self.pieces[key].id, spec));
            self.replace(rid, part);
        }
    }

    pub fn remove(&mut self, rid: Rid) -> Option<Part> {
        let key = self.keys.remove(&rid)?;
        self.edited.insert(key);
        let part = self.pieces.get_mut(&key)?.parts.swap_remove(&rid)?;
        self.polygon_count -= part.size();
        Some(part)
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.polygon_count = 0;
        for (&key, piece) in &mut self.pieces {
            piece.parts.clear();
            self.edited.insert(key);
        }
    }

    pub fn note_sync(&mut self) {
        self.unchecked.append(&mut self.off_map);
    }

    /// Does one frame's share of the work.
    pub fn copy(&mut self, map: &dyn NavigationMap, platforms: &Platforms) {
        if !self.edited.is_empty() {
            self.start_afresh(platforms);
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
            } else if let Some(change) = piece.take_reading(platforms) {
                self.changes.push(change);
                self.version += 1;
            }
        }
    }

    pub fn take_changes(&mut self) -> Vec<GroundChange> {
        std::mem::take(&mut self.changes)
    }

    fn start_afresh(&mut self, platforms: &Platforms) {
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
                let area = (piece.parts.values().map(|part| platforms.area_of(part)))
                    .fold(Area::EMPTY, Area::union);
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
            if newest.is_some_and(|(&rid, _)| map.nearest_on(rid, Vec3::ZERO).is_some()) {
                self.unread.push_back(key);
            } else {
                self.off_map.insert(key);
            }
        }
    }
}

impl Piece {
    fn owner(&self) -> Option<InstanceId> {
        self.parts.first()?.1.owner()
    }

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
    fn take_reading(&mut self, platforms: &Platforms) -> Option<GroundChange> {
        let (polygons, (_, first)) = (std::mem::take(&mut self.polygons), self.parts.first()?);
        let spec = first.spec(platforms.placement_of(first));
        let is_sound =
            |part: &Part| part.polygon_count().is_some() && part.costs() == first.costs();
        (self.parts.values().all(is_sound)).then_some(GroundChange::Read(self.id, spec, polygons))
    }
}
