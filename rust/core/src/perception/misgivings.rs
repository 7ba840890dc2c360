//! Slight signs that add up, so that a trick wears out however it is spaced.

use super::Perception;
use super::report::Report;
use crate::agent::Agent;
use crate::{Source, Time};

/// What a noise with no shot in it adds.
pub const ODD_NOISE: f32 = 0.4;
/// Two such noises are worth a squad, and three are a trick.
const WORTH_A_SQUAD: f32 = 0.75;
const A_TRICK: f32 = 1.15;
/// Noises closer together than this are one, such as a run of footsteps.
const SAME_NOISE: Time = 6.0;
const MOST_SIGNS: usize = 8;
/// How far back along its flight he guesses that a thing was thrown from.
const THROW: f32 = 10.0;

#[derive(Default)]
pub struct Misgivings {
    /// When each was perceived, and its weight. The newest is first.
    pub(super) signs: Vec<(Time, f32)>,
}

impl Misgivings {
    pub(super) fn note(&mut self, me: Agent, report: &Report) {
        let apart = if report.source == Source::Noise {
            SAME_NOISE
        } else {
            Time::EPSILON
        };
        let is_another = |&(time, _): &(Time, f32)| (report.time - time).abs() >= apart;
        if report.oddness > 0.0
            && me.profile.misgiving_time > 0.0
            && self.signs.iter().all(is_another)
        {
            self.signs.truncate(MOST_SIGNS - 1);
            self.signs.insert(0, (report.time, report.oddness));
        }
    }

    fn level(&self, me: Agent) -> f32 {
        self.signs
            .iter()
            .filter(|&&(time, _)| me.since(time) < me.profile.misgiving_time)
            .map(|(_, weight)| weight)
            .sum()
    }
}

impl Perception {
    /// Whether this sign, with those before it, is more than one man should check.
    pub fn is_one_too_many(&self, me: Agent, sign: &Report) -> bool {
        sign.oddness > 0.0 && self.misgivings.level(me) >= WORTH_A_SQUAD
    }

    /// Where he thinks that the man behind a sign is, once there have been too many to be chance.
    pub fn see_through(&self, me: Agent, sign: &Report) -> Option<Report> {
        (sign.oddness > 0.0 && self.misgivings.level(me) >= A_TRICK).then(|| Report {
            velocity: -sign.velocity,
            ..Report::new(
                Source::Trick,
                me.beside(sign.place(), -sign.velocity.normalize_or_zero() * THROW),
                Some(me.id),
                me.now,
            )
        })
    }
}
