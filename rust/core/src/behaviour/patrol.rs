//! The standing job of a man with no other: a route, or a post.

use glam::Vec3;

use super::Activity;
use super::formation::Formation;
use crate::geometry::flat_distance;
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{Pose, Route, Time, Waypoint};

/// He rounds a waypoint with no wait this far from it, so as not to break step.
const PASSING_DISTANCE: f32 = 0.8;
/// The least he waits at a waypoint he could not reach, which keeps dear queries rare.
const FAILED_WAIT: f32 = 2.0;
const AWAY_FROM_POST: f32 = 2.5;

/// Progress along a route.
#[derive(Clone, Copy, Default)]
pub struct RouteWalk {
    /// Waypoints passed so far.
    pub(super) passed: usize,
    pub(super) wait_until: Option<Time>,
}

impl RouteWalk {
    fn waypoint(&self, route: &Route) -> Option<Waypoint> {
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

impl Mind<'_> {
    /// Whether he is a private who stands sentry while his squad comes and goes.
    pub fn keeps_post(&self) -> bool {
        self.unit.spec.stay_at_post && !self.is_officer()
    }

    pub fn squad_keeps_post(&self) -> bool {
        self.shared
            .chart
            .squad_of(self.id)
            .is_some_and(|squad| squad.stay_at_post)
    }

    /// Whether he is a private with a beat of his own.
    pub fn has_own_route(&self) -> bool {
        let founded_squad = self
            .shared
            .chart
            .squad_of(self.id)
            .is_some_and(|squad| squad.founder == self.id);
        !self.unit.spec.route.waypoints.is_empty() && !founded_squad && !self.is_officer()
    }

    pub(super) fn patrol(&mut self) {
        if self.has_own_route() {
            let walk = self.unit.conduct.own_route;
            if let Some(waypoint) = walk.waypoint(&self.unit.spec.route) {
                self.unit.conduct.own_route =
                    self.walk_route(walk, waypoint, self.profile.walk_speed);
            }
            return;
        }
        let is_sentry = self.keeps_post() && self.unit.spec.route.waypoints.is_empty();
        let march = self.march();
        let walk = march.walk;
        let Some(waypoint) = walk.waypoint(&march.route).filter(|_| !is_sentry) else {
            return self.stand_post();
        };
        if let Some(pace) = self.lead_or_follow(Formation::Column, self.profile.walk_speed) {
            self.march().walk = self.walk_route(walk, waypoint, pace);
        }
    }

    /// Goes to a place and keeps watch from it. Says whether he is there, or as near as he can get.
    pub fn stand_at(&mut self, destination: Destination, facing: Vec3) -> bool {
        let is_there = self.go(destination).is_over();
        if is_there {
            self.keep_watch(facing);
            self.unit.intent.crouching = self.is_panicked();
        }
        is_there
    }

    fn stand_post(&mut self) {
        let Pose { position, facing } = self.unit.post;
        let is_there = self.stand_at(
            Destination::new(position, self.profile.walk_speed).loosely(0.5),
            facing,
        );
        let is_away = !is_there && position.distance(self.position()) > AWAY_FROM_POST;
        self.doing(if is_away {
            Activity::ReturningToPost
        } else {
            Activity::AtPost
        });
    }

    fn walk_route(&mut self, walk: RouteWalk, waypoint: Waypoint, speed: f32) -> RouteWalk {
        let onward = RouteWalk {
            passed: walk.passed + 1,
            wait_until: None,
        };
        self.doing(Activity::WalkingRoute);
        let progress = self.go(Destination::new(waypoint.position, speed));
        let is_passing = waypoint.wait == 0.0
            && flat_distance(self.position(), waypoint.position) < PASSING_DISTANCE
            && self.unit.navigator.corners().count() <= 1;
        match walk.wait_until {
            _ if is_passing => onward,
            Some(until) if until <= self.now => onward,
            Some(_) => {
                self.doing(Activity::PausingOnRoute);
                if let Some(facing) = waypoint.facing {
                    self.keep_watch(facing);
                }
                walk
            }
            None if progress.is_over() => {
                let wait = if progress.has_failed() {
                    waypoint.wait.max(FAILED_WAIT)
                } else {
                    waypoint.wait
                };
                RouteWalk {
                    wait_until: Some(self.after(wait)),
                    ..walk
                }
            }
            None => walk,
        }
    }
}
