//! Keeps the simulation's copy of the navigation mesh up to date.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use indexmap::IndexSet;
use squad_ai_core::{GroundPolygon, Simulation, Time, Vec3};

use crate::space::Space;
use crate::tree;

/// The map syncs on another thread, in real time, however fast the game runs.
pub const SYNC_TIME: Duration = Duration::from_secs(2);
/// Least seconds between copies, for a map that changes in every frame.
const COPY_INTERVAL: Time = 0.5;
/// A polygon's centre is this near the map once the map holds it.
const ON_MAP: f32 = 0.5;

/// The polygons of one of the map's regions, or `None` if they cannot be read.
type Region = Option<Vec<GroundPolygon>>;

pub struct Ground {
    /// The map's version when it was last copied.
    copied_version: u32,
    next_copy: Time,
    hash: u64,
    /// Whether the map has ever held all of the level's regions at once.
    is_complete: bool,
    /// When the map was first found to hold only some of them.
    partial_since: Option<Instant>,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            copied_version: 0,
            next_copy: 0.0,
            hash: hash(&[]),
            is_complete: false,
            partial_since: None,
        }
    }
}

impl Ground {
    /// Changes whenever the simulation's copy does.
    pub fn version(&self) -> u64 {
        self.hash
    }

    /// Has the map copied again, although it has not changed.
    pub fn forget(&mut self) {
        self.copied_version = 0;
    }

    /// Whether paths may be asked for. Regions reach the map one by one, and a path over half a
    /// level would mislead. A region that never arrives holds them up only for a while.
    pub fn is_ready(&self) -> bool {
        self.is_complete || (self.partial_since).is_some_and(|since| since.elapsed() > SYNC_TIME)
    }

    pub fn follow_map(&mut self, space: &dyn Space, simulation: &mut Simulation, now: Time) {
        let version = space.map_version();
        let is_due = now >= self.next_copy || !self.is_complete;
        if version == self.copied_version || !is_due {
            return;
        }
        self.copied_version = version;
        self.next_copy = now + COPY_INTERVAL;

        let regions = read(space);
        if !self.is_complete {
            self.check_completeness(&regions, space);
        }
        // With a region missing, the copy would fence units out of it. They cope with no copy.
        let whole: Option<Vec<_>> = regions.into_iter().collect();
        let polygons: Vec<GroundPolygon> = whole.into_iter().flatten().flatten().collect();
        let hash = hash(&polygons);
        if std::mem::replace(&mut self.hash, hash) != hash {
            simulation.set_ground(polygons);
        } else {
            simulation.retry_unreachable_goals();
        }
    }

    fn check_completeness(&mut self, regions: &[Region], space: &dyn Space) {
        let is_on_map = |polygon: &GroundPolygon| {
            let centre = polygon.corners.iter().sum::<Vec3>() / polygon.corners.len() as f32;
            space.nearest_on_map(centre).distance(centre) < ON_MAP
        };
        let has_any = (regions.iter()).any(|it| it.as_ref().is_none_or(|it| !it.is_empty()));
        let mut samples =
            (regions.iter().flatten()).flat_map(|it| it.first().into_iter().chain(it.last()));
        self.is_complete = has_any && samples.all(is_on_map);
        if has_any {
            self.partial_since.get_or_insert_with(Instant::now);
        }
    }
}

pub fn read(space: &dyn Space) -> Vec<Region> {
    let owners: IndexSet<_> = space.region_owners().into_iter().collect();
    let read = |owner: &Option<_>| space.ground_of(&tree::live_node((*owner)?)?);
    owners.iter().map(read).collect()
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
