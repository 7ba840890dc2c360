//! Noticing regions that come, go, move or are rebuilt.

use std::collections::HashSet;

use godot::prelude::*;
use squad_ai_core::Time;

use super::part::Part;
use super::pieces::Pieces;
use super::sweep::Sweep;
use super::ways::Ways;
use crate::space::NavigationMap;

#[derive(Default)]
pub struct Regions {
    sweep: Sweep,
    /// Those whose polygons the server has yet to build.
    awaited: HashSet<Rid>,
}

impl Regions {
    pub fn has_seen_all(&self) -> bool {
        self.sweep.has_finished_once()
    }

    pub fn awaits_any(&self) -> bool {
        !self.awaited.is_empty()
    }

    pub fn follow(
        &mut self,
        map: &dyn NavigationMap,
        has_synced: bool,
        pieces: &mut Pieces,
        ways: &mut Ways,
        now: Time,
    ) {
        if has_synced {
            self.sweep.request();
        }
        let findings = (self.sweep).advance(|| map.regions(), |rid| map.region_version(rid));
        for rid in findings.changed {
            let region = map.region(rid);
            let is_coming =
                map.region_version(rid) == 0 || region.mesh.as_ref().is_some_and(|it| it.len() > 0);
            match region.layers != 0 && !region.is_walkable() && is_coming {
                true => self.awaited.insert(rid),
                false => self.awaited.remove(&rid),
            };
            match region.is_walkable() {
                true => change(rid, Part::new(region), pieces, ways, now),
                false => remove(rid, pieces, ways),
            }
        }
        for rid in findings.gone {
            self.awaited.remove(&rid);
            remove(rid, pieces, ways);
        }
    }
}

fn remove(rid: Rid, pieces: &mut Pieces, ways: &mut Ways) {
    if let Some(old) = pieces.remove(rid) {
        ways.close(old.area());
    }
}

fn change(rid: Rid, new: Part, pieces: &mut Pieces, ways: &mut Ways, now: Time) {
    let Some(old) = pieces.get(rid) else {
        ways.open(new.area());
        return pieces.insert(rid, new);
    };
    let new = new.following(old);
    let (has_same_mesh, is_repriced) = (new.has_mesh_of(old), new.costs() != old.costs());
    // The server gives a transform before it has built the region there, so the last version of a
    // move may show no change. In any other, polygons have changed over the same vertices.
    let is_explained = new.has_moved() || is_repriced || old.has_moved();
    if new.has_moved() {
        ways.note_move(rid, new.area(), now);
    } else if has_same_mesh && new.is_cell() && !is_repriced {
        // A tile map builds cells again that have not changed.
        return;
    }
    if is_repriced || !(new.has_moved() || (has_same_mesh && is_explained)) {
        ways.open(new.area());
    }
    ways.close(old.area());
    match has_same_mesh && is_explained && !new.is_cell() {
        true => pieces.update(rid, new),
        false => pieces.insert(rid, new),
    }
}
