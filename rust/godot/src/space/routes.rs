//! Waypoints, read from a path or from a node's children.

use godot::prelude::*;
use squad_ai_core::{MovingGround, Vec3, Waypoint};

use super::{BodyFrame, Space};
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::tree;

/// A path that ends this near its start is a closed loop, whose last point is a repeat.
const CLOSING_GAP: f32 = 0.05;

struct Stop {
    position: Vec3,
    /// Seconds, where the route itself says.
    wait: Option<f32>,
    facing: Option<Vec3>,
}

/// A route as it lay on the ground when its property was set.
#[derive(Default)]
pub struct RouteCopy {
    source: Assignment,
    stops: Vec<Stop>,
}

impl RouteCopy {
    /// Reads the route if the property has been set since. It gives false if the route has no
    /// waypoints yet, and then tries again when next called.
    pub fn follow(&mut self, source: Assignment, space: &dyn Space, warnings: &Warnings) -> bool {
        if self.source == source {
            return true;
        }
        let route = source.node();
        self.stops = (route.as_ref().map(|route| read(route, space, warnings))).unwrap_or_default();
        let is_read = route.is_none() || !self.stops.is_empty();
        self.source = if is_read {
            source
        } else {
            Assignment::default()
        };
        is_read
    }

    pub fn carry(&mut self, ground: &MovingGround) {
        for stop in &mut self.stops {
            if let Some(shift) = ground.shift_at(stop.position) {
                stop.position = shift.place(stop.position);
                stop.facing = stop.facing.map(|facing| shift.direction(facing));
            }
        }
    }

    pub fn waypoints(&self, usual_wait: f32) -> Vec<Waypoint> {
        let waypoint = |stop: &Stop| Waypoint {
            position: stop.position,
            wait: stop.wait.unwrap_or(usual_wait),
            facing: stop.facing,
        };
        self.stops.iter().map(waypoint).collect()
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.stops.iter().map(|stop| stop.position).collect()
    }
}

fn read(route: &Gd<Node>, space: &dyn Space, warnings: &Warnings) -> Vec<Stop> {
    let mut stops: Vec<Stop> = match space.curve(route) {
        Some(mut points) => {
            while let [first, _, .., last] = &points[..]
                && first.position.distance(last.position) < CLOSING_GAP
            {
                points.pop();
            }
            let stops = points.into_iter().map(|point| Stop {
                position: point.position,
                wait: (!point.is_placed).then_some(0.0),
                facing: None,
            });
            stops.collect()
        }
        None => (tree::children(route).filter_map(|m| read_marker(&m, space, warnings))).collect(),
    };
    if stops.iter().any(|stop| !stop.position.is_finite()) {
        warnings.warn(route.instance_id(), Mistake::BodyNotFinite);
        stops.retain(|stop| stop.position.is_finite());
    }
    stops
}

fn read_marker(marker: &Gd<Node>, space: &dyn Space, warnings: &Warnings) -> Option<Stop> {
    let pose = space.pose(marker.instance_id(), BodyFrame::EXACT)?;
    let wait = marker.has_meta("wait").then(|| marker.get_meta("wait"));
    let seconds = (wait.as_ref().and_then(|wait| wait.try_to_relaxed().ok()))
        .filter(|seconds: &f32| *seconds >= 0.0);
    if wait.is_some() && seconds.is_none() {
        warnings.warn(marker.instance_id(), Mistake::BadWait);
    }
    Some(Stop {
        position: pose.position,
        wait: seconds,
        facing: seconds.map(|_| pose.facing),
    })
}
