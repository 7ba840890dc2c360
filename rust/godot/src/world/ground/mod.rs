//! Follows the navigation map: keeps the simulation's copy of it, and says which ways have changed.
//!
//! The map is the truth. Every part here works under a count budget, on what has changed.

mod links;
mod part;
mod pieces;
mod regions;
mod sweep;
mod ways;

use std::time::{Duration, Instant};

use squad_ai_core::{GroundPolygon, Simulation, Time};

use crate::space::NavigationMap;

/// The map syncs on another thread, in real time, however fast the game runs.
pub const SYNC_TIME: Duration = Duration::from_secs(2);
/// Some changes open ways and show in no region or link, such as a wider margin for joining
/// edges. So any change has unreachable goals tried again, at most once in this many seconds.
const RETRY_INTERVAL: Time = 5.0;

#[derive(Default)]
pub struct Ground {
    map_version: u32,
    regions: regions::Regions,
    links: links::Links,
    pieces: pieces::Pieces,
    ways: ways::Ways,
    owes_retry: bool,
    next_retry: Time,
    /// Whether the map has ever held all of the level's regions at once.
    is_complete: bool,
    /// When the map was first found to hold only some of them.
    partial_since: Option<Instant>,
}

impl Ground {
    /// Changes whenever polygons have been copied or dropped.
    pub fn version(&self) -> u64 {
        self.pieces.version()
    }

    /// The polygons of each region, or `None` for one that cannot be read.
    pub fn read(&self) -> Vec<Option<Vec<GroundPolygon>>> {
        self.pieces.read_all()
    }

    /// Has the map copied again, although it has not changed.
    pub fn forget(&mut self) {
        (self.regions, self.links) = Default::default();
        self.pieces.clear();
        self.map_version = 0;
    }

    /// Whether any region is on the map or on its way there.
    pub fn has_regions(&self) -> bool {
        !self.pieces.is_empty() || self.regions.awaits_any()
    }

    /// Whether paths may be asked for. Regions reach the map one by one, and a path over half a
    /// level would mislead. A region that never arrives holds them up only for a while.
    pub fn is_ready(&self) -> bool {
        self.is_complete || (self.partial_since).is_some_and(|since| since.elapsed() > SYNC_TIME)
    }

    pub fn follow_map(&mut self, map: &dyn NavigationMap, simulation: &mut Simulation, now: Time) {
        let version = map.map_version();
        let has_synced = std::mem::replace(&mut self.map_version, version) != version;
        if has_synced {
            self.owes_retry = self.is_ready();
            self.pieces.note_sync();
            self.ways.note_sync();
        }
        (self.links).follow(map, has_synced, &mut self.ways, now);
        (self.regions).follow(map, has_synced, &mut self.pieces, &mut self.ways, now);
        if self.regions.has_seen_all() {
            self.pieces.copy(map);
            self.check_completeness();
        }

        let mut changes = self.pieces.take_changes();
        changes.extend(self.ways.take_changes(map, now));
        if !changes.is_empty() {
            simulation.change_ground(changes);
        }
        if now >= self.next_retry && std::mem::take(&mut self.owes_retry) {
            self.next_retry = now + RETRY_INTERVAL;
            simulation.retry_unreachable_goals();
        }
    }

    fn check_completeness(&mut self) {
        if !self.is_complete && self.has_regions() {
            self.is_complete = !self.regions.awaits_any() && self.pieces.are_all_on_map();
            self.partial_since.get_or_insert_with(Instant::now);
        }
    }
}
