//! The standing job of a man with no other: a route, or a post.

use super::formation::Place;
use super::lookout::Lookout;
use super::{Action, Activity, Actor, March, Outcome, RouteWalk, Surveyor};
use crate::base::geometry::flat_distance;
use crate::navigation::Destination;
use crate::{Formation, Pose, Route};

/// He rounds a waypoint with no wait this far from it, so as not to break step.
const PASSING_DISTANCE: f32 = 0.8;
/// The least he waits at a waypoint he could not reach, which keeps dear queries rare.
const FAILED_WAIT: f32 = 2.0;
const AWAY_FROM_POST: f32 = 2.5;

pub struct Patrol<'a> {
    pub own_route: &'a mut RouteWalk,
    pub march: &'a mut March,
    pub lookout: &'a mut Option<Box<Lookout>>,
    pub surveyor: Surveyor<'a>,
}

impl Action for Patrol<'_> {
    fn run(mut self, actor: &mut Actor) {
        let (me, march) = (actor.me, self.march);
        let (route, speed) = (&me.soldier.spec.route, me.profile.walk_speed);
        if me.has_own_route() {
            return walk_route(actor, self.own_route, route, speed);
        }
        let stays_behind = me.is_sentry() && route.waypoints.is_empty();
        if stays_behind || march.route.waypoints.is_empty() {
            if stand_post(actor) && me.profile.idle_look_degrees > 0.0 {
                let facing = actor.facts.mission.post().facing;
                self.lookout
                    .get_or_insert_default()
                    .look_about(actor, facing, &mut self.surveyor);
            }
            return;
        }
        if let Place::Ahead(pace) = march
            .procession
            .fall_in(actor, &Formation::Column, speed, None)
        {
            walk_route(actor, &mut march.walk, &march.route, pace);
        }
    }
}

/// Says whether he is there.
fn stand_post(actor: &mut Actor) -> bool {
    let Pose { position, facing } = actor.facts.mission.post();
    let destination = Destination::new(position, actor.me.profile.walk_speed).loosely(0.5);
    let is_there = actor.stand_at(destination, facing);
    let is_away = !is_there && position.distance(actor.me.position()) > AWAY_FROM_POST;
    actor.doing(if is_away {
        Activity::ReturningToPost
    } else {
        Activity::AtPost
    });
    is_there
}

fn walk_route(actor: &mut Actor, walk: &mut RouteWalk, route: &Route, speed: f32) {
    let Some((index, waypoint)) = walk.waypoint(route) else {
        return;
    };
    let me = actor.me;
    // A route of one waypoint is a post, which he reaches only once.
    let is_only_stop = route.waypoints.len() == 1;
    actor.doing(Activity::WalkingRoute);
    let progress = actor.go(Destination::new(waypoint.position, speed));

    let is_passing = waypoint.wait == 0.0
        && !is_only_stop
        && flat_distance(me.position(), waypoint.position) < PASSING_DISTANCE
        && actor.facts.navigator.corners().count() <= 1;
    let has_arrived =
        is_passing || (progress.is_over() && actor.shortfall(waypoint.position).is_none());
    if has_arrived && walk.wait_until.is_none() {
        actor.report(Outcome::ReachedWaypoint {
            index,
            position: waypoint.position,
        });
    }
    let has_waited = walk.wait_until.is_some_and(|until| until <= me.now);
    if is_passing || (has_waited && !(is_only_stop && has_arrived)) {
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
