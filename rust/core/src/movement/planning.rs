//! Getting a path as cheaply as possible: a few steps in plain view, the old path with a new end,
//! a squadmate's path, and only then a query.

use glam::Vec3;

use super::navigator::{LONGEST_SHORTCUT, reaches};
use crate::mind::Mind;
use crate::{PathPoint, PathQuery, Ticket};

const REQUEST_PAUSE: f32 = 0.3;
/// A path serves for any goal that is within this share of the distance from its own.
const GOAL_TOLERANCE: f32 = 0.25;
/// A path with a new end is kept while it is within this multiple of the straight distance,
/// since no query could then do much better.
const TOLERABLE_WINDING: f32 = 1.4;

/// Round a corner close by, a few steps more are nothing.
const FEW_STEPS: f32 = 1.5;
/// The chance, at each think, that a man who seems shut in joins a queue for paths all the same.
const LONG_SHOT: f32 = 0.02;
/// A path that ends within this share of the distance leads roughly the right way.
const ROUGHLY_RIGHT: f32 = 0.4;

/// How far a goal may move before a path to it is out of date.
pub(super) fn goal_tolerance(distance: f32) -> f32 {
    (distance * GOAL_TOLERANCE).max(1.0)
}

impl Mind<'_> {
    pub(super) fn plan_way(&mut self, goal: Vec3) {
        if self.unit.navigator.awaiting_path && self.share_way(goal) {
            return;
        }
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
        if let Some(corners) = self.short_way(goal) {
            return self.set_out(&corners, goal);
        }
        if let Some(wall) = self.end_of_cell(goal) {
            return self.set_out(&[wall], goal);
        }
        let is_due = self.now >= self.unit.navigator.next_request;
        if is_due
            && !self.share_way(goal)
            && !self.is_way_awaited(goal)
            && !self.lets_others_ask(goal, shift)
        {
            self.ask_the_way(goal);
        }
    }

    /// When paths are scarce, one who is heading roughly the right way does without. So, mostly,
    /// does one who is shut in unless there is a link.
    fn lets_others_ask(&mut self, goal: Vec3, shift: f32) -> bool {
        if !self.shared.queries.has_path_backlog(&self.shared.settings) {
            return false;
        }
        let (here, ground) = (self.on_mesh(self.position()), self.ground());
        let seems_shut_in = ground.is_cramped(here) && !ground.are_joined(here, self.on_mesh(goal));
        shift < ROUGHLY_RIGHT * here.distance(goal)
            || (seems_shut_in && self.random(0.0, 1.0) > LONG_SHOT)
    }

    fn set_out(&mut self, corners: &[Vec3], goal: Vec3) {
        let (here, navigator) = (self.position(), &mut self.unit.navigator);
        navigator.planned_for = Some(goal);
        navigator.set_path(corners.iter().copied().map(PathPoint::at), here);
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
        let new_end = self.on_mesh(goal);
        let leads_on =
            |point: PathPoint| !point.starts_link && self.is_shortcut(point.position, new_end);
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
            self.unit.navigator.redirect(kept, new_end, goal);
        }
        is_direct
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
