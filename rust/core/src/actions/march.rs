//! Where a squad is going, which it keeps whoever leads it.

use glam::Vec3;

use super::Actor;
use super::formation::{Place, Procession};
use crate::{Formation, Pose, Route, Time, Waypoint};

/// Squads that go to one place in formation stand this many times further apart than men do.
const SQUAD_SPACING: f32 = 3.0;

#[derive(Default)]
pub struct March {
    pub(super) route: Route,
    pub(super) leaders_post: Option<Pose>,
    pub(super) walk: RouteWalk,
    /// The places that its sweep for enemies has taken it, the present one last.
    pub(super) swept: Vec<Vec3>,
    pub(super) procession: Procession,
    /// When one of it last threw a grenade.
    pub(super) last_grenade: Option<crate::Time>,
}

impl March {
    /// Takes its founder's route and post, so that an heir inherits them.
    pub fn follow_founder(&mut self, route: &Route, post: Option<Pose>) {
        if self.route != *route {
            (self.route, self.walk) = (route.clone(), RouteWalk::default());
        }
        self.leaders_post = post.or(self.leaders_post);
    }

    pub fn leaders_post(&self) -> Option<Pose> {
        self.leaders_post
    }

    pub fn end_sweep(&mut self) {
        self.swept.clear();
    }

    /// Falls in with his squad if the game has chosen a formation, and otherwise goes alone.
    pub(super) fn fall_in(&mut self, actor: &mut Actor, goal: Vec3) -> Place {
        let speed = actor.marching_speed(actor.me.profile.run_speed);
        match &actor.me.doctrine().formation {
            Formation::Automatic => Place::Ahead(speed),
            shape => self.procession.fall_in(actor, shape, speed, Some(goal)),
        }
    }

    /// Goes to a place as the `ordinal`th of those sent, and reports how that ends.
    pub(super) fn go_to(&mut self, actor: &mut Actor, place: Vec3, ordinal: usize, onward: Vec3) {
        let me = actor.me;
        match self.fall_in(actor, place) {
            Place::Ahead(speed) => {
                let is_formed = me.doctrine().formation != Formation::Automatic && me.is_officer();
                let spacing =
                    me.profile.formation_spacing * if is_formed { SQUAD_SPACING } else { 1.0 };
                if actor.gather_at(
                    place,
                    me.crowd_offset(place, ordinal, spacing),
                    onward,
                    speed,
                ) {
                    self.procession.finish(me.id, actor.shortfall(place));
                    actor.end_journey(actor.shortfall(place));
                }
            }
            Place::Behind { is_there } if is_there && self.procession.lead.has_finished => {
                actor.end_journey(self.procession.lead.failure.or(actor.shortfall(place)));
            }
            Place::Behind { .. } => {}
        }
    }
}

/// Progress along a route.
#[derive(Clone, Copy, Default)]
pub struct RouteWalk {
    /// Waypoints passed so far.
    pub(super) passed: usize,
    pub(super) wait_until: Option<Time>,
}

impl RouteWalk {
    /// The waypoint that he is bound for, and its index.
    pub(super) fn waypoint(&self, route: &Route) -> Option<(usize, Waypoint)> {
        let count = route.waypoints.len();
        let lap = if route.back_and_forth && count > 1 {
            2 * count - 2
        } else {
            count
        };
        let step = self.passed.checked_rem(lap)?;
        let index = if step < count { step } else { lap - step };
        Some((index, route.waypoints[index]))
    }
}
