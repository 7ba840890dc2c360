//! Follows the navigation map: keeps the simulation's copy of it, and says which ways have changed.
//!
//! The map is the truth. Every part here works under a count budget, on what has changed.

mod extent;
mod links;
mod part;
mod pieces;
mod platform;
mod platforms;
mod regions;
mod sweep;
mod ways;

use std::time::{Duration, Instant};

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{
    GroundMove, GroundPolygon, MovingGround, Platform, Shift, Simulation, Time, Vec3,
};

use crate::space::{Coordinates, NavigationMap};

/// The map syncs on another thread, in real time, however fast the game runs.
pub const SYNC_TIME: Duration = Duration::from_secs(2);
/// Some changes open ways and show in no region or link, such as a wider margin for joining
/// edges. So any change has unreachable goals tried again, at most once in this many seconds.
const RETRY_INTERVAL: Time = 5.0;
/// A level that jumps more often than this, in seconds, is not waited for.
const JUMP_INTERVAL: Time = 1.0;

/// The moves of one frame.
pub struct Moves {
    pub platforms: Vec<GroundMove>,
    pub is_whole_level: bool,
}

#[derive(Default)]
pub struct Ground {
    map_version: u32,
    regions: regions::Regions,
    links: links::Links,
    pieces: pieces::Pieces,
    platforms: platforms::Platforms,
    ways: ways::Ways,
    owes_retry: bool,
    next_retry: Time,
    /// Whether the map has ever held all of the level's regions at once.
    is_complete: bool,
    /// When the map was first found to hold only some of them.
    partial_since: Option<Instant>,
    /// When the whole level last jumped, as at a shift of the origin.
    jumped_at: Option<Time>,
    /// When it last did so after a pause.
    upset_at: Option<Time>,
}

impl Ground {
    /// Changes whenever polygons have been copied or dropped.
    pub fn version(&self) -> u64 {
        self.pieces.version()
    }

    /// The polygons of each region, or `None` for one that cannot be read.
    pub fn read(&self) -> Vec<Option<Vec<GroundPolygon>>> {
        self.pieces.read_all(&self.platforms)
    }

    /// How many polygons the map is known to have.
    pub fn polygon_count(&self) -> usize {
        self.pieces.polygon_count()
    }

    /// Has the map copied again, although it has not changed.
    pub fn forget(&mut self) {
        (self.regions, self.links, self.platforms) = Default::default();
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

    /// Whether the level has jumped in this frame. Its colliders follow only in the next.
    pub fn has_just_jumped(&self, now: Time) -> bool {
        self.upset_at == Some(now)
    }

    /// Whether the level has jumped so lately that its regions may be on the map in two places.
    pub fn is_settling(&self, now: Time) -> bool {
        self.upset_at.is_some_and(|then| now - then < ways::AT_REST)
    }

    /// Each platform by its node, and whether there is no other ground.
    pub fn platforms(&self) -> (IndexMap<InstanceId, Platform>, bool) {
        let mut all: IndexMap<_, _> = self
            .platforms
            .iter()
            .map(|(owner, it)| (owner, it.describe()))
            .collect();
        for (owner, region) in self.pieces.by_owner() {
            all.entry(owner).and_modify(|it| it.regions.push(region));
        }
        (all, self.platforms.are_all_the_ground())
    }

    /// The moves that take things with them, if the game has made any since the last call.
    pub fn find_moves(&mut self, map: &dyn NavigationMap, now: Time) -> Option<Moves> {
        let mut moves = self.platforms.follow(map, &mut self.ways, now);
        moves
            .bare
            .iter()
            .for_each(|&owner| self.pieces.relocate(owner));
        if moves.carrying.is_empty() {
            return None;
        }
        for (owner, region) in self.pieces.by_owner() {
            moves
                .carrying
                .entry(owner)
                .and_modify(|it| it.platform.regions.push(region));
        }
        if moves.is_whole_level
            && moves.has_jump
            && self
                .jumped_at
                .replace(now)
                .is_none_or(|then| now - then > JUMP_INTERVAL)
        {
            self.upset_at = Some(now);
        }
        Some(Moves {
            platforms: moves.carrying.into_values().collect(),
            is_whole_level: moves.is_whole_level,
        })
    }

    pub fn carry_links(&mut self, ground: &MovingGround, coordinates: Coordinates) {
        self.links.carry(ground, coordinates);
    }

    /// Takes the ground about a place as the map has it to where that is now, if they differ.
    pub fn lag_at(
        &mut self,
        place: Vec3,
        map: &dyn NavigationMap,
        simulation: &Simulation,
    ) -> Option<Shift> {
        self.platforms
            .iter()
            .find(|(_, platform)| platform.may_lag())?;
        let region = simulation.region_under(place)?;
        let (owner, _) = self.pieces.by_owner().find(|&(_, id)| id == region)?;
        self.platforms.get_mut(owner)?.lag(map)
    }

    pub fn follow_map(&mut self, map: &dyn NavigationMap, simulation: &mut Simulation, now: Time) {
        let (version, was_ready) = (map.map_version(), self.is_ready());
        let has_synced = std::mem::replace(&mut self.map_version, version) != version;
        if has_synced {
            self.owes_retry = was_ready;
            self.pieces.note_sync();
            self.ways.note_sync();
        }
        (self.links).follow(map, has_synced, &mut self.ways, now);
        if let Some(passages) = self.links.take_passages() {
            simulation.set_passages(&passages);
        }
        if self.platforms.settle(&mut self.ways, now) {
            self.regions.note_rest(&self.platforms);
            self.pieces.note_rest();
        }
        let followers = regions::Followers {
            platforms: &mut self.platforms,
            pieces: &mut self.pieces,
            ways: &mut self.ways,
            now,
        };
        self.regions.follow(map, has_synced, followers);
        if self.regions.has_seen_all() {
            self.pieces.copy(map, &self.platforms);
            self.check_completeness();
        }

        if !was_ready {
            self.ways.forget_opened();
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
