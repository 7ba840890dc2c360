//! Keeping near someone who moves.

use glam::Vec3;

use super::formation::shapes;
use super::{Activity, Actor};
use crate::Formation;
use crate::agent::Agent;
use crate::navigation::Destination;

/// An escort lets his charge get this far from his station before he moves.
const SLACK: f32 = 2.0;
const SLACK_IN_FORMATION: f32 = 1.0;
/// His speed for each metre that he is off his station.
const CATCH_UP_RATE: f32 = 1.5;
/// Footsteps are heard above this multiple of his walking speed.
const QUIET_PACE: f32 = 1.45;
/// This far behind he stops sneaking, to catch up.
const LEFT_BEHIND: f32 = 10.0;
/// A companion walks this many spacings behind his place in a column.
const HANGING_BACK: f32 = 0.8;

pub fn escort(actor: &mut Actor, place: Vec3, ordinal: usize) {
    let (me, profile) = (actor.me, actor.me.profile);
    let charge = actor.facts.mission.charge().map(|(_, charge)| charge);
    let formed = charge.and_then(|charge| station(me, ordinal, charge.heading));
    let crowded = || me.crowd_offset(place, ordinal + 2, profile.formation_spacing);
    let (offset, slack) = formed.map_or_else(|| (crowded(), SLACK), |it| (it, SLACK_IN_FORMATION));
    let station = actor.within_leash(me.beside(place, offset));
    let lag = station.distance(me.position());
    let height = charge.and_then(|charge| charge.height);
    let sneaks = lag < LEFT_BEHIND && height.is_some_and(|it| it < profile.sneaks_below_height);
    actor.doing(Activity::Escorting);
    actor.intent.crouching = sneaks;
    if lag > slack || actor.facts.navigator.destination().is_some() {
        let fastest = if sneaks {
            profile.walk_speed * QUIET_PACE
        } else {
            profile.run_speed
        };
        let speed = (lag * CATCH_UP_RATE)
            .max(profile.walk_speed)
            .min(actor.marching_speed(fastest));
        actor.go(Destination::new(station, speed).loosely(SLACK));
    } else if let Some(facing) = charge
        .and_then(|it| it.facing)
        .filter(|_| profile.keeps_out_of_the_way)
    {
        actor.keep_watch(facing);
    } else {
        actor.keep_watch(offset.normalize_or(me.facing()));
    }
}

/// His offset from a charge who heads one way, unless he is only to stand somewhere near.
fn station(me: Agent, ordinal: usize, heading: Vec3) -> Option<Vec3> {
    let (spacing, count) = (me.profile.formation_spacing, me.squad()?.members().count());
    let station = match &me.doctrine().formation {
        Formation::Automatic if me.profile.keeps_out_of_the_way => {
            shapes::station(&Formation::Column, ordinal, count, spacing)
                + glam::Vec2::Y * HANGING_BACK * spacing
        }
        Formation::Automatic => return None,
        shape => shapes::station(shape, ordinal, count, spacing),
    };
    Some(shapes::offset(station, heading))
}
