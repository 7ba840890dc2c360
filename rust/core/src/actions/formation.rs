//! Moving as a squad. One man finds the way, and the rest keep station along his trail,
//! closing into a file wherever the ground is narrow.

use std::collections::VecDeque;

use glam::Vec3;

use super::{Activity, Actor};
use crate::base::geometry::{GOLDEN_ANGLE, direction, right_of, turned};
use crate::navigation::Destination;
use crate::{Time, UnitId};

const CRUMB_SPACING: f32 = 0.5;
const MOST_CRUMBS: usize = 96;
/// A follower's speed for each metre that he is off his station.
const CATCH_UP_RATE: f32 = 1.6;
const SLOWEST: f32 = 0.6;
/// A follower goes at most this multiple of the point man's pace.
const HURRY: f32 = 1.5;
/// The man in front slows for a straggler, unless he is so far off as to be on his own.
const LOST_TOUCH: f32 = 25.0;
const WAITING_PACE: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Shape {
    Column,
    Wedge,
}

#[derive(Default)]
pub struct Formation {
    /// The man in front.
    pub(super) point: Option<Marcher>,
    pub(super) pace: f32,
    /// Where he has been, newest first.
    pub(super) trail: VecDeque<Vec3>,
    /// The rest, in their order of joining.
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

impl Formation {
    /// Takes the point if he leads or nobody else has it, and gives the pace to set.
    /// Otherwise keeps station behind whoever does.
    pub fn lead_or_follow(&mut self, actor: &mut Actor, shape: Shape, speed: f32) -> Option<f32> {
        let me = actor.me;
        let (unit, serial, position) = (me.id, me.soldier.serial, me.position());
        let marcher = Marcher {
            unit,
            serial,
            position,
            lag: 0.0,
            seen_at: me.now,
        };
        let absent_since = me.after(-me.longest_think_gap());
        self.file
            .retain(|man| man.seen_at > absent_since && man.unit != unit);
        let point = self.point.filter(|point| point.seen_at > absent_since);
        if let Some(point) = point.filter(|point| point.unit != unit && !me.is_officer()) {
            let index = self.file.partition_point(|man| man.serial < serial);
            let lag = self.keep_station(actor, point.position, index, shape);
            self.file.insert(index, Marcher { lag, ..marcher });
            return None;
        }
        if point.is_none_or(|point| point.unit != unit) {
            self.trail.clear();
        }
        let has_moved_on = self
            .trail
            .front()
            .is_none_or(|last| last.distance(position) >= CRUMB_SPACING);
        if has_moved_on && !actor.facts.navigator.is_on_link() {
            self.trail.truncate(MOST_CRUMBS - 1);
            self.trail.push_front(position);
        }
        let straggling = me.profile.spread_limit / 2.0..LOST_TOUCH;
        let has_straggler = self.file.iter().any(|man| straggling.contains(&man.lag));
        (self.point, self.pace) = (Some(marcher), speed);
        Some(if has_straggler {
            speed * WAITING_PACE
        } else {
            speed
        })
    }

    /// Gives how far he is off his station.
    fn keep_station(&self, actor: &mut Actor, point: Vec3, index: usize, shape: Shape) -> f32 {
        let (me, here, spacing) = (
            actor.me,
            actor.me.position(),
            actor.me.profile.formation_spacing,
        );
        let row = (index / 2 + 1) as f32;
        let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let (back, aside) = match shape {
            // Staggered, so that the pairs fold into one file in a corridor.
            Shape::Column => (0.6 + 0.6 * index as f32, 0.5 * side),
            Shape::Wedge => (0.5 * row, 1.5 * row * side),
        };
        actor.doing(Activity::KeepingFormation);
        let (anchor, heading) = match self.back_along_trail(point, back * spacing) {
            Some(found) => found,
            None if here.distance(point) < (back + 2.0) * spacing => return 0.0,
            None => (point, direction(here, point)),
        };
        let offset = if actor.facts.is_panicked() {
            turned(Vec3::X, me.soldier.serial as f32 * GOLDEN_ANGLE) * 2.5 * spacing
        } else {
            right_of(heading) * aside * spacing
        };
        let station = me
            .ground()
            .walk(anchor, anchor + offset, me.layers())
            .unwrap_or(anchor);
        let lag = here.distance(station);
        let speed = (lag * CATCH_UP_RATE)
            .max(SLOWEST)
            .min((self.pace * HURRY).min(me.profile.run_speed));
        let outward = turned(heading.normalize_or(me.facing()), side * 0.5 * row.min(4.0));
        let is_there = actor.stand_at(
            Destination::new(station, speed).loosely(2.0 * spacing),
            outward,
        );
        if is_there { 0.0 } else { lag }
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
