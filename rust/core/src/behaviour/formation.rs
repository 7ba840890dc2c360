//! Moving as a squad. One man finds the way, and the rest keep station along his trail,
//! closing into a file wherever the ground is narrow.

use std::collections::VecDeque;

use glam::Vec3;

use super::Activity;
use super::patrol::RouteWalk;
use crate::chain::Throttle;
use crate::geometry::{GOLDEN_ANGLE, direction, right_of, turned};
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{Pose, Route, Time, UnitId};

const CRUMB_SPACING: f32 = 0.5;
const MOST_CRUMBS: usize = 96;
/// A follower's speed for each metre that he is off his station.
const CATCH_UP_RATE: f32 = 1.6;
const SLOWEST: f32 = 0.6;
const HURRY: f32 = 1.5;
/// The man in front slows for a straggler, unless he is so far off as to be on his own.
const LOST_TOUCH: f32 = 25.0;
const WAITING_PACE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Formation {
    Column,
    Wedge,
}

/// What a squad keeps, whoever leads it.
#[derive(Default)]
pub struct March {
    pub route: Route,
    pub leaders_post: Option<Pose>,
    /// What has lately been said on the squad's radio.
    pub net: Throttle,
    pub(super) walk: RouteWalk,
    /// The places its sweep has taken it, the present one last.
    pub swept: Vec<Vec3>,
    pub(super) point: Option<Marcher>,
    pub(super) pace: f32,
    /// Where the point man has been, newest first.
    pub(super) trail: VecDeque<Vec3>,
    pub(super) file: Vec<Marcher>,
}

#[derive(Clone, Copy)]
pub struct Marcher {
    pub unit: UnitId,
    pub serial: u32,
    pub position: Vec3,
    /// How far he is off his station.
    pub lag: f32,
    pub seen_at: Time,
}

impl March {
    pub fn set_route(&mut self, route: &Route) {
        if self.route != *route {
            (self.route, self.walk) = (route.clone(), RouteWalk::default());
        }
    }

    /// The place `distance` back along the trail and the heading there, if it goes back so far.
    fn back_along_trail(&self, head: Vec3, mut distance: f32) -> Option<(Vec3, Vec3)> {
        let mut ahead = head;
        for &crumb in &self.trail {
            let length = ahead.distance(crumb);
            if length >= distance && length > 0.0 {
                // A long gap is a link or a fall, with no ground between its ends.
                let share = if length < 3.0 * CRUMB_SPACING {
                    distance / length
                } else {
                    1.0
                };
                return Some((ahead.lerp(crumb, share), direction(crumb, ahead)));
            }
            distance -= length;
            ahead = crumb;
        }
        None
    }
}

impl Mind<'_> {
    pub fn march(&mut self) -> &mut March {
        let squad = self
            .shared
            .chart
            .squad_id(self.id)
            .expect("every unit has a seat");
        self.shared
            .marches
            .entry(squad)
            .expect("a seated unit's squad exists")
            .or_default()
    }

    /// Takes the point if he leads or nobody else has it, and returns the pace to set.
    /// Otherwise keeps station behind whoever does.
    pub(super) fn lead_or_follow(&mut self, formation: Formation, speed: f32) -> Option<f32> {
        let (unit, serial, position) = (self.id, self.unit.serial, self.position());
        let me = Marcher {
            unit,
            serial,
            position,
            lag: 0.0,
            seen_at: self.now,
        };
        let absent_since = self.after(-(2.0 * self.shared.settings.think_interval + 0.2));
        let (leads, on_link) = (self.is_officer(), self.unit.navigator.is_on_link());
        let straggling = self.profile.spread_limit / 2.0;

        let march = self.march();
        march
            .file
            .retain(|man| man.seen_at > absent_since && man.unit != unit);
        let point = march.point.filter(|point| point.seen_at > absent_since);
        if let Some(point) = point.filter(|point| point.unit != unit && !leads) {
            let index = march.file.partition_point(|man| man.serial < serial);
            let lag = self.keep_station(point.position, index, formation);
            self.march().file.insert(index, Marcher { lag, ..me });
            return None;
        }
        if point.is_none_or(|point| point.unit != unit) {
            march.trail.clear();
        }
        if !on_link
            && march
                .trail
                .front()
                .is_none_or(|last| last.distance(position) >= CRUMB_SPACING)
        {
            march.trail.truncate(MOST_CRUMBS - 1);
            march.trail.push_front(position);
        }
        let has_straggler = march
            .file
            .iter()
            .any(|man| (straggling..LOST_TOUCH).contains(&man.lag));
        (march.point, march.pace) = (Some(me), speed);
        Some(if has_straggler {
            speed * WAITING_PACE
        } else {
            speed
        })
    }

    /// Returns how far he is off his station.
    fn keep_station(&mut self, point: Vec3, index: usize, formation: Formation) -> f32 {
        let spacing = self.profile.formation_spacing;
        let (row, side) = (
            (index / 2 + 1) as f32,
            if index.is_multiple_of(2) { 1.0 } else { -1.0 },
        );
        let (back, aside) = match formation {
            // Staggered, so that the pairs fold into one file in a corridor.
            Formation::Column => (0.6 + 0.6 * index as f32, 0.5 * side),
            Formation::Wedge => (0.5 * row, 1.5 * row * side),
        };
        let march = self.march();
        let (pace, found) = (march.pace, march.back_along_trail(point, back * spacing));
        self.doing(Activity::KeepingFormation);
        let here = self.position();
        let (anchor, heading) = match found {
            Some(found) => found,
            None if here.distance(point) < (back + 2.0) * spacing => return 0.0,
            None => (point, direction(here, point)),
        };
        let offset = if self.is_panicked() {
            turned(Vec3::X, self.unit.serial as f32 * GOLDEN_ANGLE) * 2.5 * spacing
        } else {
            right_of(heading) * aside * spacing
        };
        let station = self
            .ground()
            .walk(anchor, anchor + offset, self.layers())
            .unwrap_or(anchor);
        let lag = here.distance(station);
        let speed = (lag * CATCH_UP_RATE)
            .max(SLOWEST)
            .min((pace * HURRY).min(self.profile.run_speed));
        let outward = turned(
            heading.normalize_or(self.unit.pose.facing),
            side * 0.5 * row.min(4.0),
        );
        let is_there = self.stand_at(
            Destination::new(station, speed).loosely(2.0 * spacing),
            outward,
        );
        if is_there { 0.0 } else { lag }
    }
}
