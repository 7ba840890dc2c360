//! Moving as a squad. One man finds the way, and the rest keep station on him, closing into a file
//! along his trail wherever the ground is narrow.

pub mod shapes;

use std::collections::VecDeque;

use glam::{Vec2, Vec3};

use super::{Activity, Actor};
use crate::base::geometry::{GOLDEN_ANGLE, cheapest, direction, flat_distance, right_of, turned};
use crate::navigation::Destination;
use crate::{Formation, OrderFailure, Time, UnitId};

const CRUMB_SPACING: f32 = 0.5;
const MOST_CRUMBS: usize = 96;
/// A follower faces this many crumbs further up the trail.
const CRUMBS_AHEAD: usize = 3;
/// A follower's speed for each metre that he is off his station.
const CATCH_UP_RATE: f32 = 1.6;
const SLOWEST: f32 = 0.6;
/// A follower goes at most this multiple of the point man's pace.
const HURRY: f32 = 1.5;
/// The man in front slows for a straggler, unless he is so far off as to be on his own.
const LOST_TOUCH: f32 = 25.0;
const WAITING_PACE: f32 = 0.5;
/// In a shape that the game chose he leaves the others this share of their speed in hand.
const FASTEST_PACE: f32 = 0.75;
/// The formation turns with his last few steps.
const TURNING_LENGTH: f32 = 2.0;
/// A station with less than this share of its room is given up for a place in the file.
const LEAST_ROOM: f32 = 0.7;
const SAME_GOAL: f32 = 1.0;

/// A squad on the move.
#[derive(Default)]
pub struct Procession {
    /// The man in front.
    pub(super) point: Option<Marcher>,
    pub(super) pace: f32,
    /// Where he has been, newest first.
    pub(super) trail: VecDeque<Vec3>,
    /// The rest, in their order of joining.
    pub(super) file: Vec<Marcher>,
    /// Where he is taking them, unless it is on patrol.
    pub(super) goal: Option<Vec3>,
    /// How far he has got.
    pub(super) lead: Lead,
}

/// What the man in front passes back.
#[derive(Clone, Copy, Default)]
pub struct Lead {
    pub is_moving: bool,
    pub waypoints_passed: usize,
    pub has_finished: bool,
    pub failure: Option<OrderFailure>,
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

pub enum Place {
    /// He finds the way, at this speed.
    Ahead(f32),
    /// He has been sent to his station, and may be there.
    Behind { is_there: bool },
}

impl Procession {
    /// Takes the point if he leads or nobody else has it, and otherwise keeps station on whoever
    /// does. `usual` is the shape unless the game has chosen one. A man with another goal than his
    /// squad's goes alone.
    pub fn fall_in(
        &mut self,
        actor: &mut Actor,
        usual: &Formation,
        speed: f32,
        goal: Option<Vec3>,
    ) -> Place {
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
        let is_same_goal = match (goal, self.goal) {
            (Some(own), Some(theirs)) => own.distance(theirs) < SAME_GOAL,
            (own, theirs) => own == theirs,
        };
        if let Some(point) = point.filter(|point| point.unit != unit && !me.is_officer()) {
            if !is_same_goal {
                return Place::Ahead(speed);
            }
            let index = self.file.partition_point(|man| man.serial < serial);
            let lag = self.keep_station(actor, point.position, index, usual);
            self.file.insert(index, Marcher { lag, ..marcher });
            return Place::Behind {
                is_there: lag == 0.0,
            };
        }
        if point.is_none_or(|point| point.unit != unit) {
            self.trail.clear();
        }
        let has_moved_on =
            (self.trail.front()).is_none_or(|last| last.distance(position) >= CRUMB_SPACING);
        if has_moved_on && !actor.facts.navigator.is_on_link() {
            self.trail.truncate(MOST_CRUMBS - 1);
            self.trail.push_front(position);
        }
        let speed = match me.doctrine().formation {
            Formation::Automatic => speed,
            _ if self.file.is_empty() => speed,
            _ => speed.min(me.profile.run_speed * FASTEST_PACE),
        };
        let straggling = me.profile.spread_limit / 2.0..LOST_TOUCH;
        let has_straggler = self.file.iter().any(|man| straggling.contains(&man.lag));
        (self.point, self.pace, self.goal) = (Some(marcher), speed, goal);
        self.lead = Lead {
            is_moving: actor.facts.navigator.next_corner().is_some(),
            waypoints_passed: actor.facts.mission.waypoints_passed(),
            ..Lead::default()
        };
        Place::Ahead(if has_straggler {
            speed * WAITING_PACE
        } else {
            speed
        })
    }

    /// Has the man in front pass back that he has got as far as he will.
    pub fn finish(&mut self, unit: UnitId, failure: Option<OrderFailure>) {
        if self.point.is_some_and(|point| point.unit == unit) {
            (self.lead.has_finished, self.lead.failure) = (true, failure);
        }
    }

    /// Gives how far he is off his station.
    fn keep_station(&self, actor: &mut Actor, point: Vec3, index: usize, usual: &Formation) -> f32 {
        let (me, here) = (actor.me, actor.me.position());
        let spacing = me.profile.formation_spacing;
        let station_in = |shape| shapes::station(shape, index, self.file.len() + 1, spacing);
        actor.doing(Activity::KeepingFormation);
        let found = match &me.doctrine().formation {
            Formation::Automatic => self.by_trail(actor, point, index, station_in(usual)),
            shape => (*shape != Formation::Column && !actor.facts.is_panicked())
                .then(|| self.in_the_open(actor, point, station_in(shape)))
                .flatten()
                .or_else(|| self.by_trail(actor, point, index, station_in(&Formation::Column))),
        };
        let Some((station, outward)) = found else {
            return 0.0;
        };
        let lag = here.distance(station);
        let speed = (lag * CATCH_UP_RATE)
            .max(SLOWEST)
            .min((self.pace * HURRY).min(me.profile.run_speed));
        let is_there = actor.stand_at(
            Destination::new(station, speed).loosely(2.0 * spacing),
            outward,
        );
        // On the march he is there one moment and not the next, and must not swing round each time.
        if self.lead.is_moving && lag < spacing {
            let depth = station_in(&Formation::Column).y + 2.0 * spacing;
            actor
                .intent
                .look_along(self.heading_near(here, point, depth));
        }
        if is_there { 0.0 } else { lag }
    }

    /// His station and the way to watch from it, in a shape that turns as one, if there is room.
    fn in_the_open(&self, actor: &Actor, point: Vec3, station: Vec2) -> Option<(Vec3, Vec3)> {
        let me = actor.me;
        let behind = self
            .back_along_trail(point, TURNING_LENGTH)
            .map(|(place, _)| place);
        let heading = (behind.map(|behind| direction(behind, point)))
            .or_else(|| Some(direction(point, self.goal?)))?
            .try_normalize()?;
        // He hurries only as he lags, so he aims ahead by the lag that keeps him at their pace.
        let ahead = if self.lead.is_moving {
            self.pace / CATCH_UP_RATE
        } else {
            0.0
        };
        let offset = shapes::offset(station, heading);
        let spot = me.ground().walk(point, point + offset, me.layers())?;
        let outward = (heading + offset.normalize_or_zero() * 1.5).normalize_or(heading);
        (flat_distance(point, spot) >= LEAST_ROOM * offset.length())
            .then(|| (me.beside(spot, heading * ahead), outward))
    }

    /// The same in a shape that bends with the trail. `None` if he is to wait for it to lengthen.
    fn by_trail(
        &self,
        actor: &Actor,
        point: Vec3,
        index: usize,
        station: Vec2,
    ) -> Option<(Vec3, Vec3)> {
        let (me, here) = (actor.me, actor.me.position());
        let spacing = me.profile.formation_spacing;
        let (anchor, heading) = match self.back_along_trail(point, station.y) {
            Some(found) => found,
            None if here.distance(point) < station.y + 2.0 * spacing => return None,
            None => (point, direction(here, point)),
        };
        let offset = if actor.facts.is_panicked() {
            turned(Vec3::X, me.soldier.serial as f32 * GOLDEN_ANGLE) * 2.5 * spacing
        } else {
            right_of(heading) * station.x
        };
        let spot = me.ground().walk(anchor, anchor + offset, me.layers());
        let turn = (0.5 * (index / 2 + 1).min(4) as f32).copysign(station.x);
        Some((
            spot.unwrap_or(anchor),
            turned(heading.normalize_or(me.facing()), turn),
        ))
    }

    /// The way that the man in front was going when he passed nearest to `place`, in his last
    /// `depth` metres. Before that he may have passed it going the other way.
    fn heading_near(&self, place: Vec3, head: Vec3, depth: f32) -> Option<Vec3> {
        let recent = (depth / CRUMB_SPACING) as usize;
        let crumbs = self.trail.iter().take(recent).enumerate();
        let (index, &crumb) = cheapest(crumbs, |(_, crumb)| crumb.distance_squared(place))?;
        let ahead = index
            .checked_sub(CRUMBS_AHEAD)
            .map_or(head, |index| self.trail[index]);
        direction(crumb, ahead).try_normalize()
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
