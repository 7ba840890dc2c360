//! Going to a fixture or a fallen man, and spending a while there.

use super::Action;
use super::actor::Actor;
use super::intent::{Activity, Outcome};
use crate::base::geometry::flat_distance;
use crate::decision::{Chore, ChoreKind};
use crate::navigation::Destination;

/// A thing on a wall or in a corner is worked from as near as the mesh goes.
const ARMS_LENGTH: f32 = 1.8;
/// A lamp may be this far over his head, but not on another storey.
const HIGHEST: f32 = 2.6;
/// He stops this short of whatever he does not sit or stand on.
const BESIDE: f32 = 1.0;

pub struct DoChore {
    pub chore: Chore,
}

impl Action for DoChore {
    fn run(self, actor: &mut Actor) {
        let (me, Chore { kind, pose, .. }) = (actor.me, self.chore);
        let (gap, is_level) = (
            flat_distance(me.position(), pose.position),
            (-1.0..HIGHEST).contains(&(pose.position.y - me.position().y)),
        );
        let is_beside = kind != ChoreKind::Pastime && gap < BESIDE;
        let (on_the_way, at_work, speed) = match kind {
            ChoreKind::SoundAlarm => (
                Activity::RunningToAlarm,
                Activity::SoundingAlarm,
                me.profile.run_speed,
            ),
            ChoreKind::Wake => (
                Activity::Approaching,
                Activity::Waking,
                actor.stalking_speed(),
            ),
            ChoreKind::Open => (
                Activity::Searching,
                Activity::Opening,
                me.profile.walk_speed,
            ),
            ChoreKind::Fix => (
                Activity::Approaching,
                Activity::Fixing,
                me.profile.walk_speed,
            ),
            ChoreKind::Pastime => (Activity::Strolling, Activity::Idling, me.profile.walk_speed),
        };
        actor.intent.holds_fire = kind == ChoreKind::SoundAlarm;

        let has_stopped = self.chore.begun_at.is_some() || (is_beside && is_level) || {
            let floor =
                pose.position - glam::Vec3::Y * me.elevation_of(pose.position).unwrap_or(0.0);
            actor
                .go(Destination::new(floor, speed).loosely(0.3))
                .is_over()
        };
        if !has_stopped {
            return actor.doing(on_the_way);
        } else if gap > ARMS_LENGTH || !is_level {
            return actor.report(Outcome::ChoreOutOfReach);
        }
        actor.doing(at_work);
        actor.intent.destination = None;
        actor.intent.crouching = kind == ChoreKind::Wake;
        match kind {
            ChoreKind::Pastime => actor.intent.look_along(Some(pose.facing)),
            _ => actor.face(pose.position),
        }
        actor.report(Outcome::AtChore);
    }
}
