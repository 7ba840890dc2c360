//! Keeping one journey going from think to think.

use glam::Vec3;

use super::clearance::would_graze;
use super::deterrents::Caution;
use super::navigator::LONGEST_SHORTCUT;
use super::obstructions::Obstructions;
use super::{Destination, Navigator, Progress};
use crate::PathPoint;
use crate::agent::Agent;
use crate::base::geometry::{SAME_STOREY, flat_distance};

const ALREADY_THERE: f32 = 0.2;
/// At rest he ignores a nudge, or a shift of his goal, smaller than this. That stops jitter.
const SETTLED_WITHIN: f32 = 0.4;
/// A goal that could not be reached must move this far to be worth another query.
const WORTH_ANOTHER_TRY: f32 = 1.5;
const STUCK_RETRY_TIME: f32 = 5.0;
const OFF_COURSE: f32 = 0.2;
/// This far off his path, with a wall in the way, he needs a new one.
const LOST: f32 = 2.0;
/// He rejoins his path this far along it if he can, rather than turn square to it.
const MERGING_RUNS: [f32; 4] = [4.0, 2.0, 1.0, 0.0];

impl Navigator {
    /// How a journey to `goal` stands. One that he has yet to set out on is under way.
    pub fn progress_toward(&self, me: Agent, goal: Vec3) -> Progress {
        match self.ending_for(me, goal) {
            _ if self.is_on_link() => Progress::Underway,
            Some(progress) => progress,
            None if is_already_there(me.position(), goal) => Progress::Arrived,
            None => Progress::Underway,
        }
    }

    /// Says whether he needs a path to it.
    pub(super) fn set_destination(&mut self, me: Agent, destination: Destination) -> bool {
        let goal = destination.position;
        self.destination = Some(destination);
        if self.is_on_link() || self.ending_for(me, goal).is_some() {
            return false;
        }
        if self.ending.is_some() {
            self.replan();
        }
        let is_there = is_already_there(me.position(), goal);
        if is_there {
            self.planned_for = Some(goal);
            self.end(Progress::Arrived, me.position(), me.now);
        }
        !is_there
    }

    /// Cuts a corner that others have pushed him past, and notices a wall in the way of the next.
    pub(super) fn keep_course(&mut self, me: Agent) {
        let Some(&corner) = self.path.front() else {
            return;
        };
        let here = me.position();
        let can_walk_to = |place: Vec3| me.ground().is_straight_walk(here, place, me.layers());
        let is_open = |place| {
            (Obstructions::of(me, self, Caution::Skirt).on_leg(PathPoint::at(here), place))
                .is_none()
        };
        let can_cut = !corner.starts_link
            && flat_distance(here, corner.position) < LONGEST_SHORTCUT / 2.0
            && self.path.get(1).is_some_and(|next| {
                can_walk_to(next.position)
                    && !would_graze(me, next.position)
                    && is_open(next.position)
            });
        if can_cut {
            self.path.pop_front();
            self.last_corner = here;
        } else if self.off_track(here) > OFF_COURSE && !self.awaiting_path {
            let mut merging_points = (self.rejoining_point(here).into_iter())
                .filter(|&point| flat_distance(here, point) < LOST)
                .flat_map(|point| MERGING_RUNS.map(|run| point.move_towards(corner.position, run)));
            if can_walk_to(corner.position) {
                self.last_corner = here;
            } else if let Some(point) = merging_points.find(|&point| can_walk_to(point)) {
                self.path.push_front(PathPoint::at(point));
                self.last_corner = here;
            } else if self.off_track(here) > 3.0 * OFF_COURSE {
                self.replan();
            }
        }
    }

    /// How his last journey ended, if that still answers this goal.
    fn ending_for(&self, me: Agent, goal: Vec3) -> Option<Progress> {
        let ending = self.ending?;
        let tolerance = if ending.progress.has_failed() {
            WORTH_ANOTHER_TRY
        } else {
            SETTLED_WITHIN
        };
        let lasts = self
            .planned_for
            .is_some_and(|old| old.distance(goal) < tolerance)
            && me.position().distance(ending.position) < tolerance
            && (!matches!(ending.progress, Progress::Stuck | Progress::Deterred)
                || me.since(ending.time) < STUCK_RETRY_TIME);
        lasts.then_some(ending.progress)
    }
}

fn is_already_there(here: Vec3, goal: Vec3) -> bool {
    flat_distance(here, goal) < ALREADY_THERE && (here.y - goal.y).abs() < SAME_STOREY
}
