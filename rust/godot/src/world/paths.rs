//! Answers the simulation's path queries, and keeps its copy of the ground up to date.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use indexmap::IndexSet;
use slotmap::SecondaryMap;
use squad_ai_core::{GroundPolygon, PathAnswer, PathQuery, Time, UnitId, Vec3};

use super::World;
use crate::mistakes::Mistake;
use crate::scene;

/// Least seconds between copies of the ground, for a map that changes in every frame.
const COPY_INTERVAL: Time = 0.5;
/// A path that starts further from a unit than this is on some other part of the level, and
/// his own part has yet to arrive.
const FURTHEST_START: f32 = 5.0;
/// A polygon's centre is this near the map once the map holds it.
const ON_MAP: f32 = 0.5;
/// Seconds of game time that a unit waits for a path before a warning.
const PATIENCE: Time = 5.0;
/// The map syncs on another thread, in real time, however fast the game runs.
const SYNC_TIME: Duration = Duration::from_secs(2);

pub struct Paths {
    /// The map's version when the ground was last copied.
    copied_version: u32,
    next_copy: Time,
    ground_hash: u64,
    /// Whether the map has ever held all of the level's regions at once.
    is_complete: bool,
    /// When the map was first found to hold only some of them.
    partial_since: Option<Instant>,
    /// When each unit who is still without a path first asked.
    waiting: SecondaryMap<UnitId, (Time, Instant)>,
}

impl Default for Paths {
    fn default() -> Self {
        Self {
            copied_version: 0,
            next_copy: 0.0,
            ground_hash: hash(&[]),
            is_complete: false,
            partial_since: None,
            waiting: SecondaryMap::new(),
        }
    }
}

impl Paths {
    pub fn forget_ground(&mut self) {
        self.copied_version = 0;
    }

    /// Regions reach the map one by one, and a path over half a level would mislead. One that
    /// never arrives must not stop the rest for good.
    fn is_ready(&self) -> bool {
        self.is_complete || (self.partial_since).is_some_and(|since| since.elapsed() > SYNC_TIME)
    }
}

impl World {
    pub(super) fn answer_paths(&mut self) {
        self.follow_map();
        while let Some(query) = self.simulation.poll_path() {
            let answer = self.find_path(&query);
            match answer {
                PathAnswer::Found(_) => drop(self.paths.waiting.remove(query.unit)),
                PathAnswer::NotReady => self.note_waiting(query.unit),
            }
            self.simulation.answer_path(query.ticket, answer);
        }
    }

    fn find_path(&mut self, query: &PathQuery) -> PathAnswer {
        if !self.paths.is_ready() {
            return PathAnswer::NotReady;
        }
        self.instruments.meter.current.paths += 1;
        let path = self.space.find_path(query.from, query.to, query.layers);
        match path.first() {
            Some(start) if start.position.distance(query.from) <= FURTHEST_START => {
                PathAnswer::Found(path)
            }
            _ => PathAnswer::NotReady,
        }
    }

    fn note_waiting(&mut self, unit: UnitId) {
        let now = self.clock;
        let Some(entry) = self.paths.waiting.entry(unit) else {
            return;
        };
        let (since, real_since) = *entry.or_insert_with(|| (now, Instant::now()));
        let Some(&rank) = self.rank_nodes.get(unit).filter(|_| now - since > PATIENCE) else {
            return;
        };
        let has_regions = !self.space.region_owners().is_empty();
        if has_regions && real_since.elapsed() < SYNC_TIME {
            return;
        }
        if has_regions && self.paths.is_ready() {
            self.warnings.warn(rank, Mistake::OffNavigation);
        } else {
            let dimension = self.units().dimension;
            (self.warnings).warn_for_all(rank, Mistake::NoNavigation(dimension));
        }
    }

    fn follow_map(&mut self) {
        let (version, now) = (self.space.map_version(), self.clock);
        let is_due = now >= self.paths.next_copy || !self.paths.is_complete;
        if version == self.paths.copied_version || !is_due {
            return;
        }
        self.paths.copied_version = version;
        self.paths.next_copy = now + COPY_INTERVAL;

        let parts = self.read_ground();
        if !self.paths.is_complete {
            self.check_completeness(&parts);
        }
        // With a part missing, the copy would fence units out of it. They cope with none.
        let whole: Option<Vec<_>> = parts.into_iter().collect();
        let ground: Vec<GroundPolygon> = whole.into_iter().flatten().flatten().collect();
        let ground_hash = hash(&ground);
        if std::mem::replace(&mut self.paths.ground_hash, ground_hash) != ground_hash {
            self.simulation.set_ground(ground);
        } else {
            self.simulation.retry_unreachable_goals();
        }
    }

    /// The polygons of each of the map's regions, or `None` for one that cannot be read.
    pub fn read_ground(&self) -> Vec<Option<Vec<GroundPolygon>>> {
        let owners: IndexSet<_> = self.space.region_owners().into_iter().collect();
        let read = |owner: &Option<_>| self.space.ground_of(&scene::live_node((*owner)?)?);
        owners.iter().map(read).collect()
    }

    /// Changes whenever the simulation's copy of the ground does.
    pub fn ground_version(&self) -> u64 {
        self.paths.ground_hash
    }

    fn check_completeness(&mut self, parts: &[Option<Vec<GroundPolygon>>]) {
        let is_on_map = |polygon: &GroundPolygon| {
            let centre = polygon.corners.iter().sum::<Vec3>() / polygon.corners.len() as f32;
            self.space.nearest_on_map(centre).distance(centre) < ON_MAP
        };
        let has_any = (parts.iter()).any(|part| part.as_ref().is_none_or(|part| !part.is_empty()));
        let mut samples =
            (parts.iter().flatten()).flat_map(|part| part.first().into_iter().chain(part.last()));
        self.paths.is_complete = has_any && samples.all(is_on_map);
        if has_any {
            self.paths.partial_since.get_or_insert_with(Instant::now);
        }
    }
}

fn hash(ground: &[GroundPolygon]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for polygon in ground {
        polygon.layers.hash(&mut hasher);
        for corner in &polygon.corners {
            corner.to_array().map(f32::to_bits).hash(&mut hasher);
        }
    }
    hasher.finish()
}
