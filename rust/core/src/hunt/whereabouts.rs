//! One man's belief about where a lost enemy may be, cell by cell.

use glam::Vec3;

use super::floor_plan::FloorPlan;
use crate::agent::Agent;
use crate::base::geometry::{Cone, direction, flat};
use crate::base::ids::since;
use crate::perception::Report;
use crate::{FixtureKind, Time};

/// An enemy who stood still when last seen is taken to make off at this speed.
const LEAST_SPEED: f32 = 3.0;
/// The chance that he has crossed ground which was being watched.
const SLIPPED_PAST: f32 = 0.1;
/// This near to where he was lost, the witness's view rules nothing out.
const LOST_WITHIN: f32 = 4.0;
/// How long cleared ground takes to fill again from the cell beside it, and how much of that cell's share it gets.
const SEEP_TIME: f32 = 30.0;
const SEEP_SHARE: f32 = 0.8;
const SPREAD_INTERVAL: f32 = 1.0;
/// The chance halves this far from where he was lost.
const HALF_DISTANCE: f32 = 25.0;
const HEADING_LEAN: f32 = 0.7;
const HIDING_PLACE_LEAN: f32 = 2.0;
/// A look is trusted out to this share of his sight range.
const SURE_RANGE_SHARE: f32 = 0.5;
/// He sees this far whichever way he faces.
const AT_HAND: f32 = 1.5;
/// A fresh sign is worth this many times the old trail, and counts for this far round it.
const SIGN_SHARE: f32 = 3.0;
const SIGN_REACH: f32 = 15.0;

/// How an enemy was lost.
#[derive(Clone, Copy)]
pub struct Trail {
    pub(super) place: Vec3,
    pub(super) velocity: Vec3,
    /// Where the witness stood.
    pub(super) seen_from: Option<Vec3>,
    pub(super) time: Time,
}

impl Trail {
    pub fn of(report: &Report) -> Self {
        Self {
            place: report.place(),
            velocity: flat(report.velocity),
            seen_from: report.seen_from,
            time: report.time,
        }
    }
}

pub struct Whereabouts {
    /// How far each cell is from being ruled out: 0 just after a look, and 1 if nothing speaks against it.
    pub(super) shares: Vec<f32>,
    /// The second of game time in which each was last looked at, or heard from. It is 0 for never.
    pub(super) known_at: Vec<u32>,
    /// How many of the cells he has had time to reach.
    pub(super) front: usize,
    pub(super) spread_at: Time,
}

impl Whereabouts {
    /// What the witness could see, and all that lies behind it, starts out unlikely.
    pub(super) fn new(me: Agent, plan: &FloorPlan, trail: Trail) -> Self {
        let count = plan.cells().len();
        let mut belief = Self {
            shares: vec![1.0; count],
            known_at: vec![0; count],
            front: count.min(1),
            spread_at: me.now,
        };
        let witness = trail
            .seen_from
            .and_then(|from| me.ground().nearest(from, 1.0, u32::MAX));
        for (index, cell) in plan.cells().iter().enumerate().skip(1) {
            let is_in_view = |from: Vec3| {
                from.distance(cell.position) < me.profile.sight_range
                    && me.ground().is_open_between(from, cell.position)
            };
            let inflow = belief.inflow(plan, index);
            let is_watched = inflow > SLIPPED_PAST
                && cell.distance > LOST_WITHIN
                && witness.is_some_and(is_in_view);
            belief.shares[index] = if is_watched { SLIPPED_PAST } else { inflow };
        }
        belief
    }

    pub(super) fn fits(&self, plan: &FloorPlan) -> bool {
        let count = plan.cells().len();
        self.shares.len() == count && self.known_at.len() == count && self.front <= count
    }

    /// Moves the front out at his speed, and lets him seep back into ground that was cleared.
    pub(super) fn spread(&mut self, plan: &FloorPlan, trail: Trail, now: Time) {
        if self.front > 1 && since(self.spread_at, now) < SPREAD_INTERVAL {
            return;
        }
        let reach = trail.velocity.length().max(LEAST_SPEED) * (now - trail.time) as f32;
        while plan
            .cells()
            .get(self.front)
            .is_some_and(|cell| cell.distance <= reach)
        {
            self.shares[self.front] = self.shares[self.front].min(self.inflow(plan, self.front));
            self.front += 1;
        }
        let rate = ((now - std::mem::replace(&mut self.spread_at, now)) as f32 / SEEP_TIME)
            .clamp(0.0, 1.0);
        for index in 0..self.front {
            let beside = plan
                .neighbours(index)
                .filter(|&it| it < self.front)
                .map(|it| self.shares[it])
                .fold(0.0, f32::max);
            self.shares[index] += rate * (SEEP_SHARE * beside - self.shares[index]).max(0.0);
        }
    }

    /// Clears what he can see. Gives the cell that would most repay turning his head.
    pub(super) fn look(&mut self, me: Agent, plan: &FloorPlan) -> Option<usize> {
        let (profile, here) = (
            me.profile,
            me.ground().nearest(me.position(), 1.0, u32::MAX)?,
        );
        let cone = |degrees| Cone::new(me.soldier.eye_facing(), degrees);
        let (focus, periphery) = (
            cone(profile.focus_angle_degrees),
            cone(profile.peripheral_angle_degrees),
        );
        let (range, mut best) = (profile.sight_range * SURE_RANGE_SHARE, (0.0, None));
        for (index, cell) in plan.cells().iter().enumerate() {
            let offset = cell.position - here;
            if offset.length_squared() > range * range
                || !me.ground().is_open_between(here, cell.position)
            {
                continue;
            }
            let clearness = me
                .common
                .terrain
                .territories
                .clearness(here + Vec3::Y, cell.position + Vec3::Y / 2.0);
            let (distance, range) = (offset.length(), range * clearness.sqrt());
            if distance < AT_HAND
                || (focus.contains(offset) && distance < range)
                || (periphery.contains(offset) && distance < range * profile.peripheral_acuity)
            {
                self.clear(index, me.now);
            } else if distance < range && self.share(index) / (distance + range) > best.0 {
                best = (self.share(index) / (distance + range), Some(index));
            }
        }
        best.1
    }

    pub(super) fn clear(&mut self, index: usize, now: Time) {
        (self.shares[index], self.known_at[index]) = (0.0, second(now));
    }

    /// Gathers the belief round a noise or the like, even on ground that was cleared.
    pub(super) fn sharpen(&mut self, plan: &FloorPlan, sign: usize, time: Time) {
        for (index, distance) in plan
            .distances_from(sign, SIGN_REACH)
            .into_iter()
            .enumerate()
        {
            if distance.is_finite() && self.known_at[index] <= second(time) {
                self.shares[index] =
                    self.shares[index].max(SIGN_SHARE * (1.0 - distance / SIGN_REACH));
                (self.known_at[index], self.front) = (second(time), self.front.max(index + 1));
            }
        }
    }

    /// The cells that were cleared since `then`, each with its second.
    pub(super) fn cleared_since(&self, then: Time) -> Vec<(u32, u32)> {
        let cells = (0..).zip(self.known_at.iter().copied()).zip(&self.shares);
        cells
            .filter(|&((_, at), &share)| at >= second(then) && share < SEEP_SHARE / 2.0)
            .map(|(cell, _)| cell)
            .collect()
    }

    pub(super) fn learn(&mut self, cleared: &[(u32, u32)]) {
        for &(index, at) in cleared {
            if let Some((known_at, share)) = self
                .known_at
                .get_mut(index as usize)
                .zip(self.shares.get_mut(index as usize))
                && *known_at < at
            {
                (*known_at, *share) = (at, 0.0);
            }
        }
    }

    /// Nothing, if he has not had time to get there.
    pub fn share(&self, index: usize) -> f32 {
        if index < self.front {
            self.shares[index]
        } else {
            0.0
        }
    }

    /// The most that can have reached a cell from those nearer to the origin.
    fn inflow(&self, plan: &FloorPlan, index: usize) -> f32 {
        let nearer = plan.neighbours(index).filter(|&it| it < index);
        nearer
            .map(|it| self.shares[it])
            .fold(SLIPPED_PAST, f32::max)
            .min(1.0)
    }
}

/// How likely each cell was to begin with: near by, along his heading, and beside a hiding place.
pub(super) fn priors(me: Agent, plan: &FloorPlan, trail: Trail) -> Vec<f32> {
    let heading = (trail.velocity / LEAST_SPEED).clamp_length_max(1.0);
    let prior = |cell: &super::floor_plan::Cell| {
        let lean = 1.0 + HEADING_LEAN * heading.dot(direction(trail.place, cell.position));
        cell.size.sqrt() * lean / (1.0 + cell.distance / HALF_DISTANCE)
    };
    let mut priors: Vec<f32> = plan.cells().iter().map(prior).collect();
    let reach = plan.cells().last().map_or(0.0, |cell| cell.distance);
    for fixture in &me.common.terrain.fixtures {
        if matches!(fixture.kind, FixtureKind::HidingPlace { .. })
            && fixture.pose.position.distance(trail.place) < reach
            && let Some(index) = plan.cell_at(fixture.pose.position, |_| true)
        {
            priors[index] *= HIDING_PLACE_LEAN;
        }
    }
    priors
}

fn second(time: Time) -> u32 {
    (time as u32).saturating_add(1)
}
