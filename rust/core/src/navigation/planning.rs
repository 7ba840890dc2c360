//! Getting a path as cheaply as possible: a few steps in plain view, the old path with a new end,
//! a squadmate's path, and only then a query.

use glam::Vec3;

use super::navigator::{LONGEST_SHORTCUT, reaches};
use super::shortcuts::{edge_of_enclosure, is_shortcut, on_mesh, short_path};
use super::{Navigator, SharedPaths, sharing};
use crate::agent::Agent;
use crate::queries::{Purpose, Queries};
use crate::{PathPoint, PathQuery, Ticket};

const REQUEST_PAUSE: f32 = 0.3;
/// A path serves for any goal that is within this share of the distance from its own.
const GOAL_TOLERANCE: f32 = 0.25;
/// A path with a new end is kept while it is within this multiple of the straight distance,
/// since no query could then do much better.
const TOLERABLE_WINDING: f32 = 1.4;
/// Metres allowed on top of that, for going round a corner close by.
const FEW_STEPS: f32 = 1.5;
/// The chance, at each think, that a man who seems shut in joins a queue for paths all the same.
const LONG_SHOT: f32 = 0.02;
/// A path that ends within this share of the distance leads roughly the right way.
const ROUGHLY_RIGHT: f32 = 0.4;

/// How far a goal may move before a path to it is out of date.
pub(super) fn goal_tolerance(distance: f32) -> f32 {
    (distance * GOAL_TOLERANCE).max(1.0)
}

/// Where paths come from.
pub struct PathSources<'a> {
    pub shared: &'a mut SharedPaths,
    pub queries: &'a mut Queries,
    /// Decides who asks when paths are scarce.
    pub rng: &'a mut fastrand::Rng,
}

pub(super) struct Planner<'a, 'b> {
    pub me: Agent<'a>,
    pub navigator: &'a mut Navigator,
    pub sources: PathSources<'b>,
}

impl Planner<'_, '_> {
    pub fn plan(&mut self, goal: Vec3) {
        if self.navigator.awaiting_path && self.take_shared_path(goal) {
            return;
        }
        let (me, navigator) = (self.me, &*self.navigator);
        if navigator.planned_for == Some(goal) {
            return;
        }
        if is_shortcut(me, me.position(), goal) {
            return self.set_out(&[goal], goal);
        }
        let distance = me.position().distance(goal);
        let shift = (navigator.planned_for.filter(|_| !navigator.path.is_empty()))
            .map_or(f32::INFINITY, |old| old.distance(goal));
        let is_outdated = shift > goal_tolerance(distance);
        let is_worth_amending = is_outdated || distance <= LONGEST_SHORTCUT;
        if navigator.awaiting_path || !is_worth_amending || self.amend_path(goal) || !is_outdated {
            return;
        }
        if let Some(corners) = short_path(me, goal) {
            return self.set_out(&corners, goal);
        }
        if let Some(edge) = self
            .navigator
            .dead_end
            .and_then(|end| edge_of_enclosure(me, end, goal))
        {
            return self.set_out(&[edge], goal);
        }
        if me.now >= self.navigator.next_request
            && !self.take_shared_path(goal)
            && !sharing::is_awaited(me, self.sources.shared, goal)
            && !self.lets_others_ask(goal, shift)
        {
            self.request_path(goal);
        }
    }

    /// When paths are scarce, a man who is heading roughly the right way does without. So, mostly,
    /// does one who is shut in a small place, since only a link could get him out.
    fn lets_others_ask(&mut self, goal: Vec3, shift: f32) -> bool {
        let (me, ground) = (self.me, self.me.ground());
        if !self.sources.queries.has_path_backlog(&me.common.settings) {
            return false;
        }
        let here = on_mesh(me, me.position());
        let seems_shut_in = ground.is_cramped(here) && !ground.are_joined(here, on_mesh(me, goal));
        shift < ROUGHLY_RIGHT * here.distance(goal)
            || (seems_shut_in && self.sources.rng.f32() > LONG_SHOT)
    }

    fn set_out(&mut self, corners: &[Vec3], goal: Vec3) {
        self.navigator.planned_for = Some(goal);
        self.navigator.set_path(
            corners.iter().copied().map(PathPoint::at),
            self.me.position(),
        );
    }

    /// Takes a squadmate's path, and says whether there was one.
    fn take_shared_path(&mut self, goal: Vec3) -> bool {
        let Some((squad, own)) =
            self.me
                .squad_id()
                .zip(sharing::join_any(self.me, self.sources.shared, goal))
        else {
            return false;
        };
        self.navigator.planned_for = Some(own.goal);
        self.navigator
            .set_path(own.points[1..].iter().copied(), own.from);
        // The next man may be out of sight of the first, yet not of him.
        self.sources.shared.pass_on(squad, own);
        true
    }

    /// Moves or extends the end of his path to a goal that has shifted. Says whether it could.
    fn amend_path(&mut self, goal: Vec3) -> bool {
        let (me, navigator) = (self.me, &*self.navigator);
        let mut backwards = navigator.path.iter().rev().copied();
        let Some((end, old_goal)) = backwards.next().zip(navigator.planned_for) else {
            return false;
        };
        if !reaches(end.position, old_goal) {
            return false;
        }
        let new_end = on_mesh(me, goal);
        let leads_on =
            |point: PathPoint| !point.starts_link && is_shortcut(me, point.position, new_end);
        let kept = match navigator.path.len() {
            count if backwards.next().is_some_and(leads_on) => count - 1,
            count if leads_on(end) => count,
            _ => return false,
        };
        let ends = navigator.corners().take(kept).chain([goal]);
        let stretches = std::iter::once(me.position()).chain(ends.clone()).zip(ends);
        let length: f32 = stretches.map(|(from, to)| from.distance(to)).sum();
        let is_direct = length <= TOLERABLE_WINDING * me.position().distance(goal) + FEW_STEPS;
        if is_direct {
            self.navigator.redirect(kept, new_end, goal);
        }
        is_direct
    }

    fn request_path(&mut self, goal: Vec3) {
        let (me, navigator) = (self.me, &mut *self.navigator);
        let query = PathQuery {
            ticket: Ticket::default(),
            unit: me.id,
            from: me.position(),
            to: goal,
            layers: me.layers(),
        };
        navigator.request = navigator.request.wrapping_add(1);
        (navigator.planned_for, navigator.awaiting_path) = (Some(goal), true);
        navigator.next_request = me.after(REQUEST_PAUSE);
        if let Some(squad) = me.squad_id() {
            self.sources
                .shared
                .note_request(squad, navigator.request, &query);
        }
        let request = navigator.request;
        self.sources
            .queries
            .ask_path(Purpose::Path { request }, query);
    }
}
