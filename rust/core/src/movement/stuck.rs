//! Noticing that he is getting nowhere, and stepping round whatever the mesh does not show.

use glam::Vec3;

use super::navigator::{Destination, Progress};
use crate::geometry::{direction, flat_distance, right_of};
use crate::mind::Mind;
use crate::{PathPoint, Time};

const TRIES: u32 = 3;
/// He is getting somewhere if he makes this share of his speed.
const LEAST_HEADWAY: f32 = 0.15;
/// This far from where he stuck, it is behind him.
const CLEAR_OF_IT: f32 = 6.0;
const SIDESTEP: f32 = 1.5;
/// A queue is not a wall, so he gives it this many times longer.
const PATIENCE_IN_A_CROWD: f32 = 4.0;

#[derive(Default)]
pub struct StuckWatch {
    pub(super) checkpoint: Vec3,
    pub(super) passed_at: Time,
    pub(super) watched_at: Time,
    pub(super) stuck_at: Vec3,
    pub(super) tries: u32,
    pub(super) detour_until: Time,
}

impl StuckWatch {
    pub fn is_detouring(&self, now: Time) -> bool {
        now < self.detour_until
    }
}

impl Mind<'_> {
    pub(super) fn watch_for_sticking(&mut self) {
        let (here, now) = (self.position(), self.now);
        let patience = self.profile.stuck_time
            * if self.unit.gait.is_crowded(now) {
                PATIENCE_IN_A_CROWD
            } else {
                1.0
            };
        let was_resting = self.since(self.unit.navigator.watch.watched_at)
            > 2.0 * self.shared.settings.think_interval + 0.2;
        let navigator = &mut self.unit.navigator;
        let speed = navigator.destination.map_or(0.0, |goal| goal.speed);
        let corner = navigator.next_corner().filter(|_| speed > 0.0);
        let watch = &mut navigator.watch;
        watch.watched_at = now;
        if here.distance(watch.stuck_at) > CLEAR_OF_IT {
            watch.tries = 0;
        }
        let made_headway =
            here.distance(watch.checkpoint) > speed * self.profile.stuck_time * LEAST_HEADWAY;
        match corner {
            Some(corner) if !made_headway && !was_resting => {
                if (now - watch.passed_at) as f32 > patience {
                    self.try_another_way(direction(here, corner), speed);
                }
            }
            _ => (watch.checkpoint, watch.passed_at) = (here, now),
        }
    }

    /// Steps to the right, then further to the left, then further still to the right.
    fn try_another_way(&mut self, heading: Vec3, speed: f32) {
        let (here, now) = (self.position(), self.now);
        let is_at_hand = |goal: Destination| {
            flat_distance(goal.position, here) < goal.slack.min(1.0) + self.profile.personal_radius
        };
        // Something stands on the very spot, so no way round would lead to it.
        if !self.unit.gait.is_crowded(now)
            && self.unit.navigator.destination.is_some_and(is_at_hand)
        {
            return self.unit.navigator.end(Progress::Arrived, here, now);
        }
        let watch = &mut self.unit.navigator.watch;
        (watch.stuck_at, watch.passed_at) = (here, now);
        watch.tries = watch.tries.saturating_add(1);
        if watch.tries > TRIES {
            watch.tries = 0;
            return self.unit.navigator.end(Progress::Stuck, here, now);
        }
        let reach = SIDESTEP * watch.tries as f32;
        let side = if watch.tries % 2 == 1 {
            right_of(heading)
        } else {
            -right_of(heading)
        };
        let aside = self
            .ground()
            .walk(here, here + side * reach - heading * 0.3, self.layers());
        let aside = aside.unwrap_or(here);
        let past = self
            .ground()
            .walk(aside, aside + heading * SIDESTEP, self.layers())
            .unwrap_or(aside);
        let detour_until = self.after((reach + SIDESTEP) / speed);
        let navigator = &mut self.unit.navigator;
        navigator.replan();
        navigator.follow([here, aside, past].map(PathPoint::at), here);
        navigator.watch.detour_until = detour_until;
    }
}
