//! Reading a man's posture off what he means to do.

use glam::Vec3;

use super::Simulation;
use super::pipeline::Pipeline;
use crate::actions::Activity;
use crate::agent::Agent;
use crate::base::geometry::{Cone, flat, right_of};
use crate::decision::{Controller, Pursuit};
use crate::perception::CROUCH_SHARE;
use crate::{AimReason, Handiwork, Likeness, LinkSpec, Posture, UnitId};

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

impl Simulation {
    /// The little of [`Self::status`] that is cheap enough to ask of a whole army in each frame.
    pub fn likeness(&self, id: UnitId) -> Option<Likeness> {
        let announced = &self.units.get(id)?.pipeline.announced;
        Some(Likeness {
            state: announced.state,
            rank: announced.rank,
            crouching: announced.crouching,
        })
    }

    /// Where a unit aims and why, and how he stands.
    pub fn posture(&self, id: UnitId) -> Option<Posture> {
        let (me, pipeline) = self.units.get(id)?.view(id, &self.common);
        if !me.soldier.is_afield() {
            return Some(Posture::default());
        }
        let target = self.aim_point(id).map(|point| (point, AimReason::Target));
        let aim = target.or_else(|| attention(me, pipeline));
        let offset = aim.map_or(Vec3::ZERO, |(point, _)| point - eyes(me, pipeline));
        let side = |peek: Vec3| right_of(me.facing()).dot(peek).round() as i8;
        let crossing = pipeline
            .navigation
            .navigator()
            .crossing()
            .filter(|it| it.stage().is_on_link());
        let link_kind = crossing.and_then(|it| self.claims.links.kind(it.link()?));
        Some(Posture {
            aim: aim.map(|(point, _)| point),
            reason: aim.map_or(AimReason::None, |(_, reason)| reason),
            pitch: libm::atan2f(offset.y, flat(offset).length()),
            yaw: libm::atan2f(right_of(me.facing()).dot(offset), me.facing().dot(offset)),
            lean: pipeline.actions.peek().map_or(0, side),
            handiwork: match pipeline.actions.intent().activity {
                _ if link_kind == Some(LinkSpec::LADDER) => Handiwork::Climbing,
                Activity::Working
                | Activity::SoundingAlarm
                | Activity::Opening
                | Activity::Fixing => Handiwork::Working,
                Activity::Waking => Handiwork::Tending,
                Activity::Idling => Handiwork::Resting,
                _ => Handiwork::None,
            },
        })
    }

    /// The point that a unit aims at, on his target as he believes it to stand.
    pub fn aim_point(&self, id: UnitId) -> Option<Vec3> {
        let (me, pipeline) = self.units.get(id)?.view(id, &self.common);
        let body = (pipeline.actions.weapon().target()).or(pipeline.arbiter.foe())?;
        let contact = pipeline.perception.beliefs().of(body)?;
        let height = contact.report.target?.height;
        let chosen = self.bodies.get(body).and_then(|body| body.spec.aim_height);
        let lift = chosen.map_or(CHEST_SHARE * height, |chosen| {
            chosen.min(HEAD_SHARE * height)
        });
        Some(contact.nearest_part(me.position(), me.now) + Vec3::Y * lift)
    }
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
