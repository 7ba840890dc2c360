//! The standing job of a man with no other: a route, or a post.

use super::formation::Shape;
use super::{Action, Activity, Actor, March, RouteWalk};
use crate::base::geometry::flat_distance;
use crate::navigation::Destination;
use crate::{Pose, Waypoint};

/// He rounds a waypoint with no wait this far from it, so as not to break step.
const PASSING_DISTANCE: f32 = 0.8;
/// The least he waits at a waypoint he could not reach, which keeps dear queries rare.
const FAILED_WAIT: f32 = 2.0;
const AWAY_FROM_POST: f32 = 2.5;

pub struct Patrol<'a> {
    pub own_route: &'a mut RouteWalk,
    pub march: &'a mut March,
}

impl Action for Patrol<'_> {
    fn run(self, actor: &mut Actor) {
        let (me, march) = (actor.me, self.march);
        let (route, speed) = (&me.soldier.spec.route, me.profile.walk_speed);
        if me.has_own_route() {
            if let Some(waypoint) = self.own_route.waypoint(route) {
                walk_route(actor, self.own_route, waypoint, speed);
            }
            return;
        }
        let stays_behind = me.is_sentry() && route.waypoints.is_empty();
        let Some(waypoint) = march.walk.waypoint(&march.route).filter(|_| !stays_behind) else {
            return stand_post(actor);
        };
        if let Some(pace) = march.formation.lead_or_follow(actor, Shape::Column, speed) {
            walk_route(actor, &mut march.walk, waypoint, pace);
        }
    }
}

fn stand_post(actor: &mut Actor) {
    let Pose { position, facing } = actor.facts.mission.post();
    let destination = Destination::new(position, actor.me.profile.walk_speed).loosely(0.5);
    let is_away = !actor.stand_at(destination, facing)
        && position.distance(actor.me.position()) > AWAY_FROM_POST;
    actor.doing(if is_away {
        Activity::ReturningToPost
    } else {
        Activity::AtPost
    });
}

fn walk_route(actor: &mut Actor, walk: &mut RouteWalk, waypoint: Waypoint, speed: f32) {
    let me = actor.me;
    actor.doing(Activity::WalkingRoute);
    let progress = actor.go(Destination::new(waypoint.position, speed));
    let is_passing = waypoint.wait == 0.0
        && flat_distance(me.position(), waypoint.position) < PASSING_DISTANCE
        && actor.facts.navigator.corners().count() <= 1;
    if is_passing || walk.wait_until.is_some_and(|until| until <= me.now) {
        *walk = RouteWalk {
            passed: walk.passed + 1,
            wait_until: None,
        };
    } else if walk.wait_until.is_some() {
        actor.doing(Activity::PausingOnRoute);
        if let Some(facing) = waypoint.facing {
            actor.keep_watch(facing);
        }
    } else if progress.is_over() {
        let wait = if progress.has_failed() {
            waypoint.wait.max(FAILED_WAIT)
        } else {
            waypoint.wait
        };
        walk.wait_until = Some(me.after(wait));
    }
}
