//! Getting a path as cheaply as possible: a few steps in plain view, the old path with a new end,
//! a squadmate's path, and only then a query.

use glam::Vec3;

use super::navigator::{DeadEnd, LONGEST_SHORTCUT, reaches};
use super::ways::Way;
use crate::geometry::right_of;
use crate::mind::Mind;
use crate::{PathPoint, PathQuery, Ticket};

const REQUEST_PAUSE: f32 = 0.3;
/// A path serves for any goal that is within this share of the distance from its own.
const GOAL_TOLERANCE: f32 = 0.25;
/// He goes this share of the distance out of his way to join a squadmate's path.
const DETOUR: f32 = 0.3;
/// A path with a new end is kept while it is within this multiple of the straight distance,
/// since no query could then do much better.
const TOLERABLE_WINDING: f32 = 1.4;

/// Round a corner close by, a few steps more are nothing.
const FEW_STEPS: f32 = 1.5;
/// How far to the side he tries going round a corner, as shares of the distance.
const DOG_LEGS: [f32; 6] = [0.15, -0.15, 0.35, -0.35, 0.6, -0.6];

/// How far a goal may move before a path to it is out of date.
fn goal_tolerance(distance: f32) -> f32 {
    (distance * GOAL_TOLERANCE).max(1.0)
}

impl Mind<'_> {
    pub(super) fn plan_way(&mut self, goal: Vec3) {
        let (here, navigator) = (self.position(), &self.unit.navigator);
        if navigator.planned_for == Some(goal) {
            return;
        }
        let distance = here.distance(goal);
        let shift = (navigator.planned_for.filter(|_| !navigator.path.is_empty()))
            .map_or(f32::INFINITY, |old| old.distance(goal));
        let is_outdated = shift > goal_tolerance(distance);
        if self.is_shortcut(here, goal) {
            return self.set_out(&[goal], goal);
        }
        let is_worth_a_thought = is_outdated || distance <= LONGEST_SHORTCUT;
        if navigator.awaiting_path || !is_worth_a_thought || self.amend_way(goal) || !is_outdated {
            return;
        }
        if let Some(corner) = self.dog_leg(goal) {
            return self.set_out(&[corner, goal], goal);
        }
        if let Some(wall) = self.end_of_cell(goal) {
            return self.set_out(&[wall], goal);
        }
        // While the old path still leads the right way, those who have none go first.
        let can_wait =
            shift < distance && self.shared.queries.has_path_backlog(&self.shared.settings);
        if self.now >= self.unit.navigator.next_request && !self.share_way(goal) && !can_wait {
            self.ask_the_way(goal);
        }
    }

    fn set_out(&mut self, corners: &[Vec3], goal: Vec3) {
        let (here, navigator) = (self.position(), &mut self.unit.navigator);
        navigator.planned_for = Some(goal);
        navigator.set_path(corners.iter().copied().map(PathPoint::at), here);
    }

    fn is_shortcut(&self, from: Vec3, to: Vec3) -> bool {
        from.distance(to) <= LONGEST_SHORTCUT
            && self.ground().is_straight_walk(from, to, self.layers())
    }

    /// A place to one side, by way of which he can walk to a goal just round a corner.
    fn dog_leg(&self, goal: Vec3) -> Option<Vec3> {
        let here = self.position();
        if here.distance(goal) > LONGEST_SHORTCUT {
            return None;
        }
        let corners = DOG_LEGS.map(|share| here.midpoint(goal) + right_of(goal - here) * share);
        (corners.into_iter())
            .find(|&corner| self.is_shortcut(corner, goal) && self.is_shortcut(here, corner))
    }

    /// As near to a goal as he can get, if he has already found that he is shut in a small place.
    fn end_of_cell(&self, goal: Vec3) -> Option<Vec3> {
        let (here, ground) = (self.position(), self.ground());
        let DeadEnd { end, beyond } = self.unit.navigator.dead_end?;
        let is_shut_in = ground.is_cramped(here) && ground.are_parted([here, end], [beyond, goal]);
        is_shut_in.then(|| ground.walk(here, goal, self.layers()))?
    }

    /// Moves or extends the end of his path to a goal that has shifted. Says whether it could.
    fn amend_way(&mut self, goal: Vec3) -> bool {
        let (here, navigator) = (self.position(), &self.unit.navigator);
        let mut backwards = navigator.path.iter().rev().copied();
        let Some((end, old_goal)) = backwards.next().zip(navigator.planned_for) else {
            return false;
        };
        if !reaches(end.position, old_goal) {
            return false;
        }
        let leads_on =
            |point: PathPoint| !point.starts_link && self.is_shortcut(point.position, goal);
        let kept = match navigator.path.len() {
            count if backwards.next().is_some_and(leads_on) => count - 1,
            count if leads_on(end) => count,
            _ => return false,
        };
        let ends = navigator.corners().take(kept).chain([goal]);
        let stretches = std::iter::once(here).chain(ends.clone()).zip(ends);
        let length: f32 = stretches.map(|(from, to)| from.distance(to)).sum();
        let is_direct = length <= TOLERABLE_WINDING * here.distance(goal) + FEW_STEPS;
        if is_direct {
            self.unit.navigator.redirect(kept, goal);
        }
        is_direct
    }

    /// Takes a path that a squadmate was given, or waits for one that he has asked for.
    /// Says whether there is either.
    fn share_way(&mut self, goal: Vec3) -> bool {
        let (here, ground) = (self.position(), self.ground());
        let Some(squad) = self.shared.chart.squad_id(self.id) else {
            return false;
        };
        let distance = here.distance(goal);
        let (tolerance, detour) = (goal_tolerance(distance), distance * DETOUR);
        let ends_near = |way: &Way| way.goal.distance(goal) <= tolerance;
        let leads_on = |way: &Way| {
            let gets_there = |end: &PathPoint| reaches(end.position, way.goal);
            way.goal.distance(goal) <= detour
                && way.points.last().is_none_or(gets_there)
                && self.is_shortcut(way.goal, goal)
        };
        // His own is no use: he would not be planning again if it had served.
        let mut ways = (self.shared.ways.of(squad))
            .filter(|way| way.asker != self.id && way.layers == self.layers())
            .filter(|way| ends_near(way) || leads_on(way));
        let found = (ways.clone().filter(|way| way.found_at.is_some()))
            .find_map(|way| Some((way, way.entry_from(here, detour, ground)?)));
        let Some((way, entry)) = found else {
            return ways.any(|way| way.found_at.is_none() && way.starts_near(here, detour, ground));
        };
        let tail = leads_on(way).then_some(goal);
        let points = way.points[entry..].iter().copied();
        let points: Vec<_> = points.chain(tail.map(PathPoint::at)).collect();
        self.unit.navigator.planned_for = tail.or(Some(way.goal));
        self.unit.navigator.set_path(points, here);
        true
    }

    fn ask_the_way(&mut self, goal: Vec3) {
        let query = PathQuery {
            ticket: Ticket::default(),
            unit: self.id,
            from: self.position(),
            to: goal,
            layers: self.layers(),
        };
        let next_request = self.after(REQUEST_PAUSE);
        let navigator = &mut self.unit.navigator;
        navigator.request = navigator.request.wrapping_add(1);
        (navigator.planned_for, navigator.awaiting_path) = (Some(goal), true);
        navigator.next_request = next_request;
        if let Some(squad) = self.shared.chart.squad_id(self.id) {
            (self.shared.ways).note_request(squad, navigator.request, &query);
        }
        self.shared.queries.ask_path(navigator.request, query);
    }
}
