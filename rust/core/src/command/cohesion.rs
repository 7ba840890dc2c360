//! Keeping a squad together by its mean distance from its centre, so that one outlier is tolerated.

use glam::Vec3;

use super::{CheckIn, Team};
use crate::agent::Agent;
use crate::base::geometry::{flat, flat_distance};
use crate::{Pose, Profile, UnitId};

/// Once it starts closing in, a squad goes on until its spread is this share of the limit.
const CLOSED_UP: f32 = 0.8;
/// How far a standing man shifts at each check-in.
const SHUFFLE: f32 = 1.0;

impl Team {
    /// How much a spot goes against the squad's closing in, in metres.
    pub fn straying(&self, spot: Vec3) -> f32 {
        self.rallying_point()
            .map_or(0.0, |centre| 0.5 * centre.distance(spot))
    }

    /// A step toward the centre, while the squad is closing in.
    pub fn closing_step(&self, me: Agent) -> Option<Vec3> {
        let offset = flat(self.rallying_point()? - me.position());
        Some(me.beside(me.position(), offset.clamp_length_max(SHUFFLE)))
    }

    /// Where a private who is standing at `post` should move it to, if anywhere. With a wall between
    /// him and the centre he stays, or he would only end up facing that wall.
    pub fn closer_post(&self, me: Agent, post: Pose) -> Option<Pose> {
        let step = self.closing_step(me)?;
        let shifts = post.position.distance(me.position()) < SHUFFLE && !me.is_officer();
        let way = flat(self.rallying_point()? - me.position());
        let is_open =
            || (me.walk(way)).is_none_or(|end| flat_distance(end, me.position() + way) < SHUFFLE);
        (shifts && is_open()).then_some(Pose {
            position: step.with_y(post.position.y),
            ..post
        })
    }

    fn rallying_point(&self) -> Option<Vec3> {
        self.centre.filter(|_| self.closing)
    }
}

/// Finds the squad's centre, and whether `unit` should close in on it.
pub(super) fn update(
    team: &mut Team,
    unit: UnitId,
    calls: &[CheckIn],
    is_panicked: bool,
    profile: &Profile,
) {
    let Some(own) = calls.iter().find(|call| call.unit == unit) else {
        return;
    };
    // Men who are off after something must not drag those who stayed behind from their posts.
    let company = calls
        .iter()
        .filter(|call| !call.is_detached && call.is_pursuing == own.is_pursuing);
    let weight = |call: &CheckIn| {
        if call.leads {
            profile.leader_weight
        } else {
            1.0
        }
    };
    let total: f32 = company.clone().map(weight).sum();
    if total == 0.0 {
        (team.centre, team.closing) = (None, false);
        return;
    }
    let centre = company
        .clone()
        .map(|call| call.position * weight(call))
        .sum::<Vec3>()
        / total;
    let distances = company.map(|call| call.position.distance(centre));
    let spread = distances.clone().sum::<f32>() / distances.count() as f32;
    let limit = profile.spread_limit * if team.closing { CLOSED_UP } else { 1.0 };
    (team.centre, team.closing) = (
        Some(centre),
        spread > limit && !own.is_detached && !is_panicked,
    );
}
