//! Right of way, for doorways and corridors where swerving is not enough.
//!
//! A man who is held up asks whoever is in front to give way. The lesser in precedence steps
//! out of the lane, or backs down it, and meanwhile carries the asker's precedence. So a whole
//! queue backs out before one man, and no two can wait for each other.

use std::cmp::Reverse;
use std::f32::consts::TAU;

use glam::Vec3;

use super::crowd::{TOUCHING, Walker};
use crate::geometry::{cheapest, flat, right_of, turned};
use crate::{Time, UnitId};

/// He stands this much further from the lane than is strictly needed.
const ELBOW_ROOM: f32 = 0.12;
const PROBE_STEP: f32 = 0.35;
const DIRECTIONS: u32 = 12;
/// An asker this far off, or this far past, no longer needs the way.
const OUT_OF_PLAY: f32 = 2.5;
const PAST: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Standing,
    /// A few steps from his goal, as when going back to a post that he was moved from.
    Settling,
    Travelling,
}

/// Whole squads go before or after each other, so that they do not interleave in a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precedence {
    pub need: Need,
    /// The serial number of the first man in his squad.
    pub squad: Reverse<u32>,
    /// Within a squad, whoever has the shortest way left, in decimetres, is the one in front.
    pub way_left: Reverse<u32>,
    pub serial: Reverse<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct GivingWay {
    pub to: UnitId,
    pub precedence: Precedence,
    pub until: Time,
}

/// The velocity that clears the asker's lane, or `None` once he has no more need of it.
pub fn clear_the_lane(
    me: &Walker,
    asker: &Walker,
    others: &[Walker],
    speed: f32,
    walk: impl Fn(Vec3) -> Option<Vec3>,
) -> Option<Vec3> {
    let lane = asker.wish.try_normalize()?;
    let offset = flat(me.position - asker.position);
    let is_touching = me.gap_to(asker) < TOUCHING;
    if offset.length() > OUT_OF_PLAY || (offset.dot(lane) < -PAST && !is_touching) {
        return None;
    }
    let clearance = me.radius + asker.radius + ELBOW_ROOM;
    let aside = |offset: Vec3| right_of(lane).dot(offset).abs().min(clearance);
    if aside(offset) >= clearance || offset.dot(lane) < -PAST {
        // Out of the lane, he still makes room for whoever is pressed against him.
        let presses = |other: &&Walker| {
            other.is_ally_of(me) && other.wish != Vec3::ZERO && me.gap_to(other) < TOUCHING
        };
        let away: Vec3 = others
            .iter()
            .filter(presses)
            .map(|other| flat(me.position - other.position))
            .sum();
        return Some(away.normalize_or_zero() * speed);
    }
    let headings = (0..DIRECTIONS).map(|i| turned(lane, TAU * i as f32 / DIRECTIONS as f32));
    let steps = headings
        .filter(|heading| heading.dot(offset) >= 0.0)
        .filter_map(|heading| {
            let step = flat(walk(heading * PROBE_STEP)? - me.position);
            (step.length() > PROBE_STEP / 2.0).then_some((heading, step))
        });
    let best = cheapest(steps, |&(_, step)| {
        let in_the_way = |other: &&Walker| {
            flat(other.position - me.position - step).length() < me.radius + other.radius
        };
        let crowding = others.iter().filter(in_the_way).count() as f32;
        0.2 * crowding - aside(offset + step) - 0.4 * step.dot(lane)
    });
    Some(best.map_or(lane, |(heading, _)| heading) * speed)
}

/// Whether a man who has just been in a jam should let more oncoming traffic through first.
pub fn must_wait(me: &Walker, others: &[Walker]) -> bool {
    others.iter().any(|other| {
        let (mine, theirs) = (me.precedence, other.precedence);
        let is_oncoming =
            other.wish.dot(me.wish) < 0.0 && me.wish.dot(other.position - me.position) > 0.0;
        other.is_ally_of(me)
            && theirs.need == Need::Travelling
            && (theirs.need, theirs.squad) > (mine.need, mine.squad)
            && (is_oncoming || mine.need == Need::Settling)
    })
}
