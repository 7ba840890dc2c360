//! Where a man goes when he gives way: out of the asker's lane, or back along it.

use std::f32::consts::TAU;

use glam::Vec3;

use super::give_way::Need;
use super::walker::{Walker, allies};
use crate::agent::Agent;
use crate::base::geometry::{
    by_cost, cheapest, direction, distance_to_segment, flat, flat_distance, right_of, turned,
};

/// He stands this much further from the lane than is strictly needed.
const ELBOW_ROOM: f32 = 0.12;
const PROBE_STEP: f32 = 0.35;
const DIRECTIONS: u32 = 12;
/// An asker this far off, or this far past, no longer needs the way.
const OUT_OF_PLAY: f32 = 2.5;
const PAST: f32 = 0.4;
/// If no step gains this much, he is in a corner.
const LEAST_GAIN: f32 = 0.08;
/// How far he looks for a way out of one.
const LOOK_AHEAD: f32 = 1.5;
/// His way out may pass the asker at this share of the room that they need. Steering keeps them apart.
const BRUSHING: f32 = 0.7;

/// The direction that clears the asker's lane: zero if he is clear, and `None` once the asker has
/// no more need of it. `last` is the way that he went before.
pub fn clear_the_lane(
    me: Agent,
    walker: &Walker,
    asker: &Walker,
    others: &[Walker],
    last: Vec3,
) -> Option<Vec3> {
    let lane = asker.wish.try_normalize()?;
    let offset = flat(walker.position - asker.position);
    let is_passed = offset.dot(lane) < -PAST;
    if offset.length() > OUT_OF_PLAY || (is_passed && !walker.touches(asker)) {
        return None;
    }
    let clearance = walker.radius + asker.radius + ELBOW_ROOM;
    let aside = |offset: Vec3| right_of(lane).dot(offset).abs().min(clearance);
    let headings = (0..DIRECTIONS).map(|i| turned(lane, TAU * i as f32 / DIRECTIONS as f32));
    // Before a player there is no time to try for the side of a passage that has no room.
    let is_for_player = walker.precedence.need == Need::MakingWay;
    if is_for_player && !is_passed && is_narrow(me, headings.clone()) {
        return Some(back_away(me, walker, asker, headings).unwrap_or(lane));
    }
    if aside(offset) >= clearance || is_passed {
        // Out of the lane, he still makes room for whoever is pressed against him.
        let pressing =
            allies(others).filter(|other| other.wish != Vec3::ZERO && walker.touches(other));
        let away: Vec3 = pressing
            .map(|other| flat(walker.position - other.position))
            .sum();
        return Some(away.normalize_or_zero());
    }
    let retreats = headings
        .clone()
        .filter(|heading| heading.dot(offset) >= 0.0);
    let steps = retreats.filter_map(|heading| {
        let step = flat(me.walk(heading * PROBE_STEP)? - walker.position);
        let gain = aside(offset + step) - aside(offset) + 0.4 * step.dot(lane);
        (step.length() > PROBE_STEP / 2.0).then_some((heading, step, gain))
    });
    let best = cheapest(steps, |&(_, step, gain)| {
        let moved = Walker {
            position: walker.position + step,
            ..*walker
        };
        0.2 * others
            .iter()
            .filter(|other| moved.gap_to(other) < 0.0)
            .count() as f32
            - gain
    });
    Some(match best {
        Some((heading, _, gain)) if gain >= LEAST_GAIN && heading.dot(last) >= 0.0 => heading,

        _ => back_away(me, walker, asker, headings)
            .or(best.map(|(heading, ..)| heading))
            .unwrap_or(lane),
    })
}

/// Whether he is in a passage, where the ground soon ends in nearly every direction.
fn is_narrow(me: Agent, headings: impl Iterator<Item = Vec3>) -> bool {
    let open = headings.filter(|&heading| me.has_room(heading, LOOK_AHEAD));
    open.count() <= DIRECTIONS as usize / 3
}

/// The way that gets him furthest from the asker in a few steps. Unlike the lane, it follows a bend.
fn back_away(
    me: Agent,
    walker: &Walker,
    asker: &Walker,
    headings: impl Iterator<Item = Vec3>,
) -> Option<Vec3> {
    let (here, ground) = (walker.position, me.ground());
    let distance = flat_distance(here, asker.position);
    let nearest_pass = BRUSHING * distance.min(walker.radius + asker.radius);
    let ends = headings
        .filter_map(|heading| ground.nearest(here + heading * LOOK_AHEAD, LOOK_AHEAD, me.layers()))
        .filter(|&end| flat_distance(end, asker.position) > distance + LEAST_GAIN)
        .filter(|&end| distance_to_segment(asker.position, here, end) > nearest_pass);
    by_cost(ends.collect(), |&end| -flat_distance(end, asker.position))
        .into_iter()
        .find(|&end| ground.is_straight_walk(here, end, me.layers()))
        .map(|end| direction(here, end))
}
