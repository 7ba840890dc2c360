//! Answers the simulation's path queries.

use std::time::Instant;

use slotmap::SecondaryMap;
use squad_ai_core::{PathAnswer, PathQuery, Shift, Simulation, Time, UnitId};

use super::ground::{Ground, SYNC_TIME};
use super::level::Level;
use super::soldiers::Roster;
use crate::mistakes::{Mistake, Warnings};
use crate::space::Space;

/// A path that starts further from a unit than this is on some other part of the level, and
/// his own part has yet to arrive.
const FURTHEST_START: f32 = 5.0;
/// Seconds of game time that a unit waits for a path before a warning.
const PATIENCE: Time = 5.0;
/// The engine looks at every polygon for every path, so on a map of more than this a few paths
/// are spread over frames.
const LARGE_MAP: usize = 25_000;
/// There, one more is found in each frame after each run of this many frames with more to find.
const BUSY_FRAMES_PER_PATH: usize = 12;

#[derive(Default)]
pub struct Paths {
    /// When each unit who is still without a path first asked, in game time and in real time.
    waiting: SecondaryMap<UnitId, (Time, Instant)>,
    count: u32,
    /// For how many frames running there has been a path to find.
    busy_frames: usize,
    warnings: Warnings,
}

impl Paths {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    /// The paths searched for since the last call.
    pub fn take_count(&mut self) -> u32 {
        std::mem::take(&mut self.count)
    }

    pub fn answer(
        &mut self,
        simulation: &mut Simulation,
        level: &mut Level,
        ground: &mut Ground,
        roster: &Roster,
        now: Time,
    ) {
        if ground.is_settling(now) {
            return;
        }
        let busy_frames = std::mem::take(&mut self.busy_frames);
        let most = match ground.is_ready() && ground.polygon_count() > LARGE_MAP {
            true => 1 + busy_frames / BUSY_FRAMES_PER_PATH,
            false => usize::MAX,
        };
        for _ in 0..most {
            let Some(query) = simulation.poll_path() else {
                break;
            };
            self.busy_frames = busy_frames + 1;
            let answer = match ground.is_ready() {
                true => {
                    let lag = ground.lag_at(query.from, level.space(), simulation);
                    self.find(&query, lag, level.space_mut())
                }
                false => PathAnswer::NotReady,
            };
            match answer {
                PathAnswer::Found(_) => drop(self.waiting.remove(query.unit)),
                PathAnswer::NotReady => {
                    self.note_waiting(query.unit, level.space(), ground, roster, now);
                }
            }
            simulation.answer_path(query.ticket, answer);
        }
    }

    /// On moving ground the question is put where the map still has that ground.
    fn find(&mut self, query: &PathQuery, lag: Option<Shift>, space: &mut dyn Space) -> PathAnswer {
        self.count += 1;
        let [from, to] =
            [query.from, query.to].map(|end| lag.map_or(end, |lag| lag.reversed().place(end)));
        let mut path = space.find_path(from, to, query.layers);
        if let Some(lag) = lag {
            path.iter_mut()
                .for_each(|point| point.position = lag.place(point.position));
        }
        match path.first() {
            Some(start) if start.position.distance(query.from) <= FURTHEST_START => {
                PathAnswer::Found(path)
            }
            _ => PathAnswer::NotReady,
        }
    }

    fn note_waiting(
        &mut self,
        unit: UnitId,
        space: &dyn Space,
        ground: &Ground,
        roster: &Roster,
        now: Time,
    ) {
        let Some(entry) = self.waiting.entry(unit) else {
            return;
        };
        let (since, real_since) = *entry.or_insert_with(|| (now, Instant::now()));
        let Some(rank) = roster.node_of(unit).filter(|_| now - since > PATIENCE) else {
            return;
        };
        let has_regions = ground.has_regions();
        if has_regions && real_since.elapsed() < SYNC_TIME {
            return;
        }
        if has_regions && ground.is_ready() {
            self.warnings.warn(rank, Mistake::OffNavigation);
        } else {
            let dimension = space.coordinates().dimension;
            (self.warnings).warn_for_all(rank, Mistake::NoNavigation(dimension));
        }
    }
}
