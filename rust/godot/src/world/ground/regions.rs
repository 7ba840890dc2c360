//! Noticing regions that come, go or are rebuilt.

use std::collections::{HashMap, HashSet};

use godot::prelude::*;
use squad_ai_core::Time;

use super::part::Part;
use super::pieces::Pieces;
use super::platforms::Platforms;
use super::sweep::Sweep;
use super::ways::Ways;
use crate::space::NavigationMap;

#[derive(Default)]
pub struct Regions {
    sweep: Sweep,
    /// Those whose polygons the server has yet to build.
    awaited: HashSet<Rid>,
    /// Cells that changed while their platform moved. The server's word on where such a cell is
    /// lags, so each is read once its platform rests.
    put_off: HashMap<Rid, Option<InstanceId>>,
}

/// What a change to a region is passed on to.
pub struct Followers<'a> {
    pub platforms: &'a mut Platforms,
    pub pieces: &'a mut Pieces,
    pub ways: &'a mut Ways,
    pub now: Time,
}

impl Regions {
    pub fn has_seen_all(&self) -> bool {
        self.sweep.has_finished_once()
    }

    pub fn awaits_any(&self) -> bool {
        !self.awaited.is_empty()
    }

    pub fn note_rest(&mut self, platforms: &Platforms) {
        for (rid, _) in self
            .put_off
            .extract_if(|_, owner| !platforms.is_under_way(*owner))
        {
            self.sweep.revisit(rid);
        }
    }

    pub fn follow(&mut self, map: &dyn NavigationMap, has_synced: bool, mut followers: Followers) {
        if has_synced {
            self.sweep.request();
        }
        let findings = (self.sweep).advance(|| map.regions(), |rid| map.region_version(rid));
        for rid in findings.changed {
            let known = followers.pieces.get(rid).filter(|part| part.is_cell());
            match known
                .map(Part::owner)
                .filter(|&owner| followers.platforms.is_under_way(owner))
            {
                Some(owner) => _ = self.put_off.insert(rid, owner),
                None => self.read(rid, map, &mut followers),
            }
        }
        for rid in findings.gone {
            self.awaited.remove(&rid);
            self.put_off.remove(&rid);
            followers.remove(rid);
            followers.platforms.remove(rid);
        }
    }

    fn read(&mut self, rid: Rid, map: &dyn NavigationMap, followers: &mut Followers) {
        let mut region = map.region(rid);
        let is_coming =
            map.region_version(rid) == 0 || region.mesh.as_ref().is_some_and(|it| it.len() > 0);
        match region.layers != 0 && !region.is_walkable() && is_coming {
            true => self.awaited.insert(rid),
            false => self.awaited.remove(&rid),
        };
        if region.is_cell && followers.platforms.is_under_way(region.owner) {
            region.mesh = None;
            self.put_off.insert(rid, region.owner);
        }
        if !region.is_walkable() {
            followers.remove(rid);
        }
        if !region.is_walkable() && region.mesh.as_ref().is_none_or(|mesh| mesh.len() == 0) {
            return followers.platforms.remove(rid);
        }
        let part = followers.platforms.admit(rid, region, map);
        if part.is_walkable() {
            followers.change(rid, part);
        }
    }
}

impl Followers<'_> {
    fn remove(&mut self, rid: Rid) {
        if let Some(old) = self.pieces.remove(rid) {
            self.ways.close(self.platforms.area_of(&old));
        }
    }

    fn change(&mut self, rid: Rid, new: Part) {
        let area = self.platforms.area_of(&new);
        let Some(old) = self.pieces.get(rid) else {
            self.ways.open(area);
            return self.pieces.insert(rid, new);
        };
        let new = new.following(old);
        let (has_same_mesh, is_repriced) = (new.has_mesh_of(old), new.costs() != old.costs());
        // A move may take two versions to reach the map, and a tile map builds cells again that have
        // not changed. In any other version, polygons have changed over the same vertices.
        if has_same_mesh && !is_repriced && (new.has_moved() || old.has_moved() || new.is_cell()) {
            return self.pieces.replace(rid, new);
        }
        match new.has_shape_of(old) || is_repriced {
            true => self.ways.open(area),
            false => self.ways.note_move(rid, area, self.now),
        }
        self.ways.close(self.platforms.area_of(old));
        match has_same_mesh && is_repriced && !new.is_cell() {
            true => self.pieces.reprice(rid, new, self.platforms),
            false => self.pieces.insert(rid, new),
        }
    }
}
