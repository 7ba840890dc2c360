//! Getting a path as cheaply as possible: a straight walk, the old path with a new end, a
//! squadmate's path, and only then a query.

use glam::Vec3;

use super::navigator::{LONGEST_SHORTCUT, reaches};
use super::ways::Way;
use crate::mind::Mind;
use crate::{PathPoint, PathQuery, Ticket};

const REQUEST_PAUSE: f32 = 0.3;
/// A path serves for any goal that is within this share of the distance from its own.
const GOAL_TOLERANCE: f32 = 0.15;
/// He goes this share of the distance out of his way to join a squadmate's path.
const DETOUR: f32 = 0.3;
/// A path with a new end is kept while it is within this multiple of the straight distance,
/// since no query could then do much better.
const TOLERABLE_WINDING: f32 = 1.4;

/// How far a goal may move before a path to it is out of date.
pub(super) fn goal_tolerance(distance: f32) -> f32 {
    (distance * GOAL_TOLERANCE).max(1.0)
}

impl Mind<'_> {
    pub(super) fn plan_way(&mut self, goal: Vec3) {
        let (here, navigator) = (self.position(), &self.unit.navigator);
        if navigator.planned_for == Some(goal) {
            return;
        }
        let distance = here.distance(goal);
        let is_outdated = navigator.path.is_empty()
            || (navigator.planned_for)
                .is_none_or(|old| old.distance(goal) > goal_tolerance(distance));
        let is_near = distance <= LONGEST_SHORTCUT;
        if self.is_shortcut(here, goal) {
            self.unit.navigator.planned_for = Some(goal);
            return self.unit.navigator.follow([PathPoint::at(goal)], here);
        }
        if navigator.awaiting_path || !(is_outdated || is_near) || self.amend_way(goal) {
            return;
        }
        if is_outdated && self.now >= self.unit.navigator.next_request && !self.share_way(goal) {
            self.ask_the_way(goal);
        }
    }

    fn is_shortcut(&self, from: Vec3, to: Vec3) -> bool {
        from.distance(to) <= LONGEST_SHORTCUT
            && self.ground().is_straight_walk(from, to, self.layers())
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
        let is_direct = length <= TOLERABLE_WINDING * here.distance(goal);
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
        self.unit.navigator.follow(points, here);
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
