//! Where a squad is going, which it keeps whoever leads it.

use glam::Vec3;

use super::formation::Formation;
use crate::{Pose, Route, Time, Waypoint};

#[derive(Default)]
pub struct March {
    pub(super) route: Route,
    pub(super) leaders_post: Option<Pose>,
    pub(super) walk: RouteWalk,
    /// The places that its sweep for enemies has taken it, the present one last.
    pub(super) swept: Vec<Vec3>,
    pub(super) formation: Formation,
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
}

/// Progress along a route.
#[derive(Clone, Copy, Default)]
pub struct RouteWalk {
    /// Waypoints passed so far.
    pub(super) passed: usize,
    pub(super) wait_until: Option<Time>,
}

impl RouteWalk {
    pub(super) fn waypoint(&self, route: &Route) -> Option<Waypoint> {
        let count = route.waypoints.len();
        let lap = if route.back_and_forth && count > 1 {
            2 * count - 2
        } else {
            count
        };
        let step = self.passed.checked_rem(lap)?;
        Some(route.waypoints[if step < count { step } else { lap - step }])
    }
}
