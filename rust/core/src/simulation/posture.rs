//! Reading a man's posture off what he means to do.

use glam::Vec3;

use super::pipeline::Pipeline;
use crate::actions::Activity;
use crate::agent::Agent;
use crate::base::geometry::{Cone, flat, right_of};
use crate::decision::{Controller, Pursuit};
use crate::navigation::Links;
use crate::perception::CROUCH_SHARE;
use crate::{AimReason, BodyId, Handiwork, Posture};

/// The shares of a target's height at which he aims: as a rule, and at most.
const CHEST_SHARE: f32 = 0.7;
const HEAD_SHARE: f32 = 0.95;
/// How far off he looks when he looks at nothing in particular.
const MIDDLE_DISTANCE: f32 = 10.0;
/// His eyes do most of looking up and down, and his head only this share.
const NOD_SHARE: f32 = 0.2;
/// On his way to a place he looks at it, if it is within this cone and not yet underfoot.
const AHEAD_DEGREES: f32 = 120.0;
const UNDERFOOT: f32 = 2.5;

/// `on_target` is his [`aim_point`].
pub fn posture(me: Agent, pipeline: &Pipeline, on_target: Option<Vec3>, links: &Links) -> Posture {
    if !me.soldier.is_afield() {
        return Posture::default();
    }
    let target = on_target.map(|point| (point, AimReason::Target));
    let aim = target.or_else(|| attention(me, pipeline));
    let offset = aim.map_or(Vec3::ZERO, |(point, _)| point - eyes(me, pipeline));
    let side = |peek: Vec3| right_of(me.facing()).dot(peek).round() as i8;
    Posture {
        aim: aim.map(|(point, _)| point),
        reason: aim.map_or(AimReason::None, |(_, reason)| reason),
        pitch: libm::atan2f(offset.y, flat(offset).length()),
        yaw: libm::atan2f(right_of(me.facing()).dot(offset), me.facing().dot(offset)),
        lean: pipeline.actions.peek().map_or(0, side),
        handiwork: match pipeline.actions.intent().activity {
            _ if pipeline.navigation.is_climbing(me, links) => Handiwork::Climbing,
            Activity::Working | Activity::SoundingAlarm | Activity::Opening | Activity::Fixing => {
                Handiwork::Working
            }
            Activity::Waking => Handiwork::Tending,
            Activity::Idling => Handiwork::Resting,
            _ => Handiwork::None,
        },
    }
}

/// The point on his target, as he believes it to stand.
pub fn aim_point(
    me: Agent,
    pipeline: &Pipeline,
    aim_height_of: impl Fn(BodyId) -> Option<f32>,
) -> Option<Vec3> {
    let body = (pipeline.actions.weapon().target()).or(pipeline.arbiter.foe())?;
    let contact = pipeline.perception.beliefs().of(body)?;
    let height = contact.report.target?.height;
    let chosen = aim_height_of(body);
    let lift = chosen.map_or(CHEST_SHARE * height, |chosen| {
        chosen.min(HEAD_SHARE * height)
    });
    Some(contact.nearest_part(me.position(), me.now) + Vec3::Y * lift)
}

fn eyes(me: Agent, pipeline: &Pipeline) -> Vec3 {
    let share = if pipeline.actions.intent().crouching {
        CROUCH_SHARE
    } else {
        1.0
    };
    me.position() + Vec3::Y * me.profile.eye_height * share
}

/// What a man with no target in view looks at.
fn attention(me: Agent, pipeline: &Pipeline) -> Option<(Vec3, AimReason)> {
    let (intent, focus) = (pipeline.actions.intent(), pipeline.arbiter.focus(me.now));
    if let Some((_, place)) = intent.suppresses {
        return Some((place, AimReason::Suppressing));
    }
    let pursuit = focus
        .pursuit
        .filter(|_| pipeline.arbiter.controller() == Controller::Pursuit);
    let reason = match pursuit {
        _ if intent.activity == Activity::Throwing => AimReason::Throwing,
        _ if focus.glance.is_some() => AimReason::Disturbance,
        Some(pursuit) if pursuit.report.confirmed => AimReason::Expected,
        Some(_) => AimReason::Disturbance,
        None => AimReason::Watching,
    };
    let goal = || goal_ahead(me, pursuit?).filter(|_| intent.gaze.is_none());
    if let Some(place) = intent.watched.or_else(goal) {
        return Some((place + Vec3::Y * CHEST_SHARE * me.profile.height, reason));
    }
    let rise = libm::tanf(intent.pitch.unwrap_or(0.0) * NOD_SHARE);
    let point = eyes(me, pipeline) + intent.gaze?.with_y(rise) * MIDDLE_DISTANCE;
    Some((point, AimReason::Watching))
}

fn goal_ahead(me: Agent, pursuit: &Pursuit) -> Option<Vec3> {
    let offset = flat(pursuit.report.position - me.position());
    let is_ahead =
        offset.length() > UNDERFOOT && Cone::new(me.facing(), AHEAD_DEGREES).contains(offset);
    (is_ahead && !pursuit.is_searching).then_some(pursuit.report.position)
}
