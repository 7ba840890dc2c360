//! Going to the mark of each step of a role, and playing it.

use super::{Action, Activity, Actor, Outcome};
use crate::StepKind;
use crate::base::geometry::{direction, flat_distance, turn_between};
use crate::navigation::{Destination, Progress};
use crate::objectives::{Cue, Mark};

/// In radians.
const FACING_TOLERANCE: f32 = 0.15;
/// Further than this from an anchor, it must be a thing to face rather than a place to stand.
const OFF_THE_MARK: f32 = 0.6;

pub struct PlayRole {
    pub cue: Option<Cue>,
}

impl Action for PlayRole {
    fn run(self, actor: &mut Actor) {
        match self.cue {
            Some(Cue::Guard(mark)) => {
                let destination = Destination::new(
                    mark.position,
                    actor.marching_speed(actor.me.profile.run_speed),
                );
                let is_there =
                    actor.stand_at(destination, mark.facing.normalize_or(actor.me.facing()));
                actor.doing(if is_there {
                    Activity::Guarding
                } else {
                    Activity::Travelling
                });
            }
            Some(Cue::Perform(kind, mark)) => perform(actor, kind, mark),
            Some(Cue::AwaitGame) => {
                actor.intent.holds_fire = true;
                actor.doing(Activity::Acting);
            }
            None => {}
        }
    }
}

fn perform(actor: &mut Actor, kind: StepKind, mark: Mark) {
    let me = actor.me;
    let progress = actor.go(Destination::new(
        mark.position,
        actor.marching_speed(me.profile.run_speed),
    )
    .loosely(0.1));
    // Work cannot be done from as near as he can get, though watching and waiting can.
    let is_deed = matches!(kind, StepKind::Work | StepKind::Action);
    let is_there = progress == Progress::Arrived && me.is_in_bounds(mark.position);
    if !is_there && (is_deed || !progress.is_over()) {
        actor.doing(Activity::Travelling);
        return actor.report(Outcome::AwayFromMark);
    }
    let faces_it = is_deed && flat_distance(me.position(), mark.position) > OFF_THE_MARK;
    let facing = if faces_it {
        direction(me.position(), mark.position)
    } else {
        mark.facing
    };
    let facing = facing.normalize_or(me.facing());
    actor.intent.look_along(Some(facing));
    actor.intent.holds_fire = matches!(kind, StepKind::Face | StepKind::Work);
    match kind {
        StepKind::Guard => {
            actor.doing(Activity::Guarding);
            actor.keep_watch(facing);
        }
        StepKind::Work => actor.doing(Activity::Working),
        StepKind::GoTo | StepKind::Face | StepKind::Wait | StepKind::Action => {
            actor.doing(Activity::Waiting)
        }
    }
    let has_turned = turn_between(me.facing(), facing).abs() < FACING_TOLERANCE;
    actor.report(Outcome::AtMark { has_turned });
}
