//! Noticing that he is getting nowhere, and stepping round whatever the mesh does not show.

use glam::Vec3;

use super::blockages::Blockage;
use super::shortcuts::on_mesh;
use super::{Destination, Navigator, Progress};
use crate::agent::Agent;
use crate::base::geometry::{direction, flat_distance, right_of};
use crate::{PathPoint, Pose, Time};

const TRIES: u32 = 3;
/// He is getting somewhere if he makes this share of his speed.
const LEAST_HEADWAY: f32 = 0.15;
/// This far from where he stuck, it is behind him.
const CLEAR_OF_IT: f32 = 6.0;
const SIDESTEP: f32 = 1.5;
const PINNED: f32 = 0.02;
/// A queue is not a wall, so he gives it this many times longer.
const PATIENCE_IN_A_CROWD: f32 = 4.0;
/// What stopped him is taken to stand this far ahead, and to reach this far to either side.
const BARRIER_AHEAD: f32 = 0.3;
const BARRIER_REACH: f32 = 3.0;
/// It overlaps the edge of the mesh, so that no path slips by along that.
const BARRIER_OVERLAP: f32 = 0.3;
/// Seconds for which he goes another way.
const BARRIER_RETRY_TIME: f32 = 60.0;
/// A goal this near what stopped him is probably inside it.
const INSIDE_IT: f32 = 2.0;
/// Stopped this many times in one place, he looks no further for a way round.
const MOST_BARRIERS: usize = 4;

#[derive(Default)]
pub struct StuckWatch {
    /// Where he last made headway, and when.
    pub(super) checkpoint: Vec3,
    pub(super) passed_at: Time,
    pub(super) watched_at: Time,
    pub(super) stuck_at: Vec3,
    /// The way that he was going when he first stuck, and where that was.
    pub(super) first_stuck: Option<Pose>,
    pub(super) tries: u32,
    pub(super) detour_until: Time,
}

impl StuckWatch {
    pub fn is_detouring(&self, now: Time) -> bool {
        now < self.detour_until
    }
}

/// Checks his headway. With none for long enough, he steps round it or gives up.
pub fn watch(me: Agent, navigator: &mut Navigator, is_crowded: bool) {
    let (here, stuck_time) = (me.position(), me.profile.stuck_time);
    let patience = stuck_time * if is_crowded { PATIENCE_IN_A_CROWD } else { 1.0 };
    let speed = navigator.destination.map_or(0.0, |goal| goal.speed);
    let corner = navigator.next_corner().filter(|_| speed > 0.0);
    let watch = &mut navigator.watch;
    let was_resting =
        me.since(std::mem::replace(&mut watch.watched_at, me.now)) > me.longest_think_gap();
    if here.distance(watch.stuck_at) > CLEAR_OF_IT {
        watch.tries = 0;
    }
    let step = here - watch.checkpoint;
    let headway = match corner {
        // Sliding back along what he has just tried to step round gets him no further.
        Some(corner) if watch.tries > 0 => step.dot(direction(here, corner)).abs(),
        _ => step.length(),
    };
    let made_headway = headway > speed * stuck_time * LEAST_HEADWAY;
    let Some(corner) = corner.filter(|_| !made_headway && !was_resting) else {
        (watch.checkpoint, watch.passed_at) = (here, me.now);
        return;
    };
    if me.since(watch.passed_at) <= patience {
        return;
    }
    let is_at_hand = |goal: Destination| {
        flat_distance(goal.position, here) < goal.slack.min(1.0) + me.profile.personal_radius
    };
    if !is_crowded && navigator.destination.is_some_and(is_at_hand) {
        // Something stands on the very spot, so no way round would lead to it.
        navigator.end(Progress::Arrived, here, me.now);
    } else {
        step_round(me, navigator, direction(here, corner), speed);
    }
}

/// Steps to the right, then further to the left, then further still to the right.
fn step_round(me: Agent, navigator: &mut Navigator, heading: Vec3, speed: f32) {
    let meets_more_of_it = navigator.is_going_round() && barriers_near(me, navigator) > 0;
    let (here, watch) = (me.position(), &mut navigator.watch);
    let last_stuck = std::mem::replace(&mut watch.stuck_at, here);
    watch.passed_at = me.now;
    if watch.tries == 0 {
        watch.first_stuck = Some(Pose {
            position: here,
            facing: heading,
        });
    }
    watch.tries = watch.tries.saturating_add(1);
    if watch.tries > TRIES || meets_more_of_it {
        watch.tries = 0;
        // One who cannot even step aside is held fast, and no other way would help.
        (watch.first_stuck).take_if(|first| {
            [first.position, last_stuck]
                .iter()
                .all(|&it| flat_distance(it, here) < PINNED)
        });
        return give_up(me, navigator);
    }
    let reach = SIDESTEP * watch.tries as f32;
    let side = if watch.tries % 2 == 1 {
        right_of(heading)
    } else {
        -right_of(heading)
    };
    let walk = |from: Vec3, to: Vec3| me.ground().walk(from, to, me.layers()).unwrap_or(from);
    // What stopped him may hold him at the edge of the mesh, or just off it.
    let aside = walk(
        on_mesh(me, here),
        on_mesh(me, here + side * reach - heading * 0.3),
    );
    let past = walk(aside, aside + heading * SIDESTEP);
    watch.detour_until = me.after((reach + SIDESTEP) / speed);
    navigator.replan();
    navigator.follow(me, [here, aside, past].map(PathPoint::at));
}

/// Takes the way to be blocked, and plans again. If he has been stopped hereabouts before he is
/// stuck, so that whoever sent him can think of something better.
fn give_up(me: Agent, navigator: &mut Navigator) {
    let (here, goal) = (me.position(), navigator.destination());
    let barrier = (navigator.watch.first_stuck.take())
        .map(|pose| barrier_before(me, pose))
        .filter(|barrier| goal.is_some_and(|goal| barrier.centre().distance(goal) > INSIDE_IT));
    if barrier.is_some_and(|barrier| navigator.blockages.meet(barrier)) {
        match barriers_near(me, navigator) {
            ..=1 => {
                navigator.path.clear();
                return navigator.replan();
            }
            MOST_BARRIERS.. => navigator.blockages.hopeless = goal,
            _ => {}
        }
    }
    navigator.end(Progress::Stuck, here, me.now);
}

fn barriers_near(me: Agent, navigator: &Navigator) -> usize {
    let is_near = |it: &&Blockage| !it.is_link && it.distance_to(me.position()) < CLEAR_OF_IT;
    navigator.blockages().iter().filter(is_near).count()
}

/// A line across his way, as wide as his steps to the side have shown it to be blocked.
fn barrier_before(me: Agent, Pose { position, facing }: Pose) -> Blockage {
    let centre = position + facing * BARRIER_AHEAD;
    let [from, to] = [right_of(facing), -right_of(facing)].map(|side| {
        let edge = (me.ground()).walk(centre, centre + side * BARRIER_REACH, me.layers());
        edge.unwrap_or(centre + side * SIDESTEP) + side * BARRIER_OVERLAP
    });
    Blockage::barrier(from, to, me.now, BARRIER_RETRY_TIME)
}
