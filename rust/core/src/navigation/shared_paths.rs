//! The paths that each squad has lately asked for, so that men who set out together share one.

use std::collections::BTreeMap;

use glam::Vec3;

use super::WayChanges;
use super::navigator::LONGEST_SHORTCUT;
use super::parting::first_parting;
use crate::base::geometry::{SAME_STOREY, nearest_on_segment};
use crate::base::ids::{SquadId, since};
use crate::terrain::Ground;
use crate::terrain::MovingGround;
use crate::{PathAnswer, PathPoint, PathQuery, Time, UnitId};

/// Seconds that a path is passed on for after it was found.
const FRESH_FOR: f32 = 3.0;
const MOST_PER_SQUAD: usize = 8;

#[derive(Clone)]
pub struct SharedPath {
    pub(super) asker: UnitId,
    pub(super) request: u32,
    pub(super) layers: u32,
    pub(super) from: Vec3,
    pub(super) goal: Vec3,
    /// `None` while the engine has yet to answer.
    pub(super) found_at: Option<Time>,
    pub(super) points: Vec<PathPoint>,
}

impl SharedPath {
    fn awaits(&self, asker: UnitId, request: u32) -> bool {
        (self.asker, self.request, self.found_at) == (asker, request, None)
    }

    /// The index of the furthest point that a man beside the path can walk straight to.
    pub fn entry_from(&self, here: Vec3, ground: &Ground) -> Option<usize> {
        let before_links = (self.points.iter())
            .position(|point| point.starts_link)
            .map_or(self.points.len(), |link| link + 1);
        let is_beside = |index: usize| {
            let (start, end) = (self.points[index - 1], self.points[index]);
            let nearest = nearest_on_segment(here, start.position, end.position);
            nearest.distance(here) <= LONGEST_SHORTCUT && (nearest.y - here.y).abs() < SAME_STOREY
        };
        (1..before_links).rfind(|&index| {
            is_beside(index)
                && ground.is_straight_walk(here, self.points[index].position, self.layers)
        })
    }
}

#[derive(Default)]
pub struct SharedPaths {
    pub(super) by_squad: BTreeMap<SquadId, Vec<SharedPath>>,
}

impl SharedPaths {
    /// Newest first.
    pub fn of(&self, squad: SquadId) -> impl Iterator<Item = &SharedPath> + Clone {
        self.by_squad.get(&squad).into_iter().flatten().rev()
    }

    pub fn note_request(&mut self, squad: SquadId, request: u32, query: &PathQuery) {
        self.pass_on(
            squad,
            SharedPath {
                asker: query.unit,
                request,
                layers: query.layers,
                from: query.from,
                goal: query.to,
                found_at: None,
                points: Vec::new(),
            },
        );
    }

    pub fn pass_on(&mut self, squad: SquadId, path: SharedPath) {
        let paths = self.by_squad.entry(squad).or_default();
        paths.retain(|older| older.asker != path.asker);
        paths.drain(..paths.len().saturating_sub(MOST_PER_SQUAD - 1));
        paths.push(path);
    }

    pub fn note_answer(&mut self, asker: UnitId, request: u32, answer: &PathAnswer, now: Time) {
        let Some(points) = answer.sound_points() else {
            return self.withdraw(asker, request);
        };
        let mut paths = self.by_squad.values_mut().flatten();
        if let Some(path) = paths.find(|path| path.awaits(asker, request)) {
            (path.found_at, path.points) = (Some(now), points.to_vec());
        }
    }

    pub fn withdraw(&mut self, asker: UnitId, request: u32) {
        self.retain(|path| !path.awaits(asker, request));
    }

    pub fn forget_stale(&mut self, now: Time) {
        self.retain(|path| path.found_at.is_none_or(|at| since(at, now) < FRESH_FOR));
    }

    /// Nobody may be left waiting for the answer to a query that was cancelled.
    pub fn retain_askers(&mut self, keeps: impl Fn(UnitId) -> bool) {
        self.retain(|path| keeps(path.asker));
    }

    pub fn forget_touched(&mut self, changes: &WayChanges) {
        self.retain(|path| {
            let points = path.points.iter().copied();
            path.found_at.is_none()
                || (changes.first_break(path.from, points.clone()).is_none()
                    && !changes.may_improve(path.from, points.map(|it| it.position), path.goal))
        });
    }

    pub fn forget_parted(&mut self, ground: &MovingGround) {
        self.retain(|path| first_parting(ground, path.from, path.points.iter().copied()).is_none());
    }

    pub fn clear(&mut self) {
        self.by_squad.clear();
    }

    fn retain(&mut self, keeps: impl Fn(&SharedPath) -> bool) {
        self.by_squad.retain(|_, paths| {
            paths.retain(&keeps);
            !paths.is_empty()
        });
    }
}
