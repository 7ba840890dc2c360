//! Keeping one journey going from think to think.

use glam::Vec3;

use super::navigator::{Destination, LONGEST_SHORTCUT, Progress, SAME_STOREY};
use crate::geometry::flat_distance;
use crate::mind::Mind;
use crate::{PathPoint, UnitEvent};

const ALREADY_THERE: f32 = 0.2;
/// At rest he ignores a nudge, or a shift of his goal, smaller than this. That stops jitter.
const SETTLED_WITHIN: f32 = 0.4;
/// A goal that could not be reached must move this far to be worth another query.
const WORTH_ANOTHER_TRY: f32 = 1.5;
const STUCK_RETRY_TIME: f32 = 5.0;
const OFF_COURSE: f32 = 0.2;
/// This far off it, with a wall in the way, he needs a new path rather than the old corner.
const LOST: f32 = 2.0;
/// He rejoins his path this far along it if he can, rather than turn square to it.
const MERGING_RUNS: [f32; 4] = [4.0, 2.0, 1.0, 0.0];

impl Mind<'_> {
    /// Means to head for a destination, and says how the journey there stands so far.
    pub fn go(&mut self, destination: Destination) -> Progress {
        let destination = Destination {
            position: self.within_tether(destination.position),
            ..destination
        };
        let (here, goal) = (self.position(), destination.position);
        self.unit.intent.travelling = true;
        self.unit.intent.destination = Some(destination);
        match self.lasting_ending(goal) {
            _ if self.unit.navigator.is_on_link() => Progress::Underway,
            Some(progress) => progress,
            None if is_already_there(here, goal) => Progress::Arrived,
            None => Progress::Underway,
        }
    }

    /// Heads for a destination until the next think.
    pub fn travel(&mut self, destination: Destination) {
        let (here, goal) = (self.position(), destination.position);
        self.unit.navigator.destination = Some(destination);
        if self.unit.navigator.is_on_link() || self.lasting_ending(goal).is_some() {
            return;
        }
        if self.unit.navigator.ending.is_some() {
            self.unit.navigator.replan();
        }
        if is_already_there(here, goal) {
            self.unit.navigator.planned_for = Some(goal);
            return self.unit.navigator.end(Progress::Arrived, here, self.now);
        }
        self.announce(goal);
        self.watch_for_sticking();
        if self.unit.navigator.ending.is_none() && !self.unit.navigator.watch.is_detouring(self.now)
        {
            self.keep_course();
            self.plan_way(goal);
        }
    }

    pub fn walk_to(&mut self, position: Vec3) -> Progress {
        self.go(Destination::new(position, self.profile.walk_speed))
    }

    pub fn run_to(&mut self, position: Vec3) -> Progress {
        self.go(Destination::new(position, self.profile.run_speed))
    }

    /// Whether the way to his destination is known to fall short, or to be a long way round.
    pub fn way_is_longer_than(&self, metres: f32) -> bool {
        let goal = self
            .unit
            .intent
            .destination
            .or(self.unit.navigator.destination);
        goal.and_then(|goal| {
            self.unit
                .navigator
                .way_length(self.position(), goal.position)
        })
        .is_some_and(|length| length > metres)
    }

    /// How his last journey ended, if that still answers this goal.
    fn lasting_ending(&self, goal: Vec3) -> Option<Progress> {
        let navigator = &self.unit.navigator;
        let ending = navigator.ending?;
        let tolerance = if ending.progress.has_failed() {
            WORTH_ANOTHER_TRY
        } else {
            SETTLED_WITHIN
        };
        let lasts = navigator
            .planned_for
            .is_some_and(|old| old.distance(goal) < tolerance)
            && self.position().distance(ending.position) < tolerance
            && (ending.progress != Progress::Stuck || self.since(ending.time) < STUCK_RETRY_TIME);

        lasts.then_some(ending.progress)
    }

    fn announce(&mut self, goal: Vec3) {
        if self
            .unit
            .navigator
            .announced
            .is_none_or(|last| last.distance(goal) > 1.0)
        {
            self.unit.navigator.announced = Some(goal);
            self.emit(UnitEvent::MoveRequested(goal));
        }
    }

    /// Cuts a corner that others have pushed him past, and notices a wall in the way of the next.
    fn keep_course(&mut self) {
        let (here, layers) = (self.position(), self.layers());
        let (ground, navigator) = (&self.shared.terrain.ground, &mut self.unit.navigator);
        let Some(&corner) = navigator.path.front() else {
            return;
        };
        let can_cut = !corner.starts_link
            && flat_distance(here, corner.position) < LONGEST_SHORTCUT / 2.0
            && navigator
                .path
                .get(1)
                .is_some_and(|next| ground.is_straight_walk(here, next.position, layers));
        if can_cut {
            navigator.path.pop_front();
            navigator.last_corner = here;
        } else if navigator.off_track(here) > OFF_COURSE && !navigator.awaiting_path {
            if ground.is_straight_walk(here, corner.position, layers) {
                navigator.last_corner = here;
            } else if let Some(position) = (navigator.rejoining_point(here))
                .filter(|&point| flat_distance(here, point) < LOST)
                .into_iter()
                .flat_map(|point| MERGING_RUNS.map(|run| point.move_towards(corner.position, run)))
                .find(|&point| ground.is_straight_walk(here, point, layers))
            {
                navigator.path.push_front(PathPoint::at(position));
                navigator.last_corner = here;
            } else if navigator.off_track(here) > 3.0 * OFF_COURSE {
                navigator.replan();
            }
        }
    }
}

fn is_already_there(here: Vec3, goal: Vec3) -> bool {
    flat_distance(here, goal) < ALREADY_THERE && (here.y - goal.y).abs() < SAME_STOREY
}
