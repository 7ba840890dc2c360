//! Graded sight: each target in view fills a meter, past a glimpse to a clear sighting.

use super::IN_VIEW_TIME;
use crate::base::ids::{after, since};
use crate::{BodyId, Profile, Time};

/// The meter must drain below this before a clear sighting has to be earned again.
const STAYS_CLEAR_ABOVE: f32 = 0.6;
/// How much faster it fills for an enemy who is expected, or is firing.
const OBVIOUS_BOOST: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Unnoticed,
    /// He reports it at `report_at`, unless he is sure by then.
    Glimpsed {
        report_at: Option<Time>,
    },
    Clear,
}

/// One look's contribution to a meter.
#[derive(Clone, Copy)]
pub struct Look {
    pub target: BodyId,
    /// In seconds of a plain view at half range.
    pub worth: f32,
    /// Whether the target is expected or firing, so that any part of him is enough.
    pub is_obvious: bool,
    /// Whether enough of him shows to be sure. Otherwise the meter stops short of full.
    pub shows_enough: bool,
}

pub struct Meter {
    pub target: BodyId,
    pub fill: f32,
    pub grade: Grade,
    /// His awareness when the meter started, so that a glimpse does not hasten itself.
    pub keenness: f32,
    pub seen_at: Time,
}

#[derive(Default)]
pub struct Meters {
    pub(super) meters: Vec<Meter>,
    pub(super) drained_at: Time,
}

impl Meters {
    pub fn fill_of(&self, target: BodyId) -> f32 {
        let meter = self.meters.iter().find(|meter| meter.target == target);
        meter.map_or(0.0, |meter| meter.fill)
    }

    pub fn fullest(&self) -> f32 {
        self.meters
            .iter()
            .map(|meter| meter.fill)
            .fold(0.0, f32::max)
    }

    pub fn discard(&mut self, target: BodyId) {
        self.meters.retain(|meter| meter.target != target);
    }

    /// Adds a look, and gives the grade that the meter has reached.
    pub fn fill(&mut self, look: Look, awareness: f32, profile: &Profile, now: Time) -> Grade {
        let meter = self.entry(look.target, awareness, now);
        let ceiling = if look.is_obvious || look.shows_enough {
            1.0
        } else {
            (1.0 + profile.glimpse_threshold) / 2.0
        };
        let gain = look.worth / profile.detection_time
            * (1.0 + profile.awareness_detection_boost * meter.keenness)
            * if look.is_obvious { OBVIOUS_BOOST } else { 1.0 };
        meter.fill = (meter.fill + gain).min(ceiling.max(meter.fill));
        meter.seen_at = now;
        if meter.fill >= 1.0 {
            meter.grade = Grade::Clear;
        } else if meter.grade == Grade::Unnoticed && meter.fill >= profile.glimpse_threshold {
            meter.grade = Grade::Glimpsed {
                report_at: Some(after(profile.second_look_time, now)),
            };
        }
        meter.grade
    }

    /// Drains the meters of targets out of view. Gives those whose glimpse is due to be reported.
    pub fn drain(&mut self, profile: &Profile, now: Time) -> Vec<BodyId> {
        let drain = since(self.drained_at, now) / profile.meter_drain_time;
        self.drained_at = now;
        let mut due = Vec::new();
        self.meters.retain_mut(|meter| {
            if since(meter.seen_at, now) > IN_VIEW_TIME {
                meter.fill = (meter.fill - drain).max(0.0);
            }
            meter.grade = match meter.grade {
                Grade::Clear if meter.fill < STAYS_CLEAR_ABOVE => {
                    Grade::Glimpsed { report_at: None }
                }
                Grade::Glimpsed {
                    report_at: Some(time),
                } if time <= now || meter.fill == 0.0 => {
                    due.push(meter.target);
                    Grade::Glimpsed { report_at: None }
                }
                Grade::Glimpsed { report_at: None }
                    if meter.fill < profile.glimpse_threshold / 2.0 =>
                {
                    Grade::Unnoticed
                }
                grade => grade,
            };
            meter.fill > 0.0
        });
        due
    }

    fn entry(&mut self, target: BodyId, keenness: f32, now: Time) -> &mut Meter {
        let index = self.meters.iter().position(|meter| meter.target == target);
        let index = index.unwrap_or_else(|| {
            self.meters.push(Meter {
                target,
                fill: 0.0,
                grade: Grade::Unnoticed,
                keenness,
                seen_at: now,
            });
            self.meters.len() - 1
        });
        &mut self.meters[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look(worth: f32, shows_enough: bool) -> Look {
        Look {
            target: BodyId::default(),
            worth,
            is_obvious: false,
            shows_enough,
        }
    }

    #[test]
    fn a_mostly_hidden_target_never_gets_past_a_glimpse() {
        let (mut meters, profile) = (Meters::default(), Profile::default());
        let grade = meters.fill(look(100.0, false), 0.0, &profile, 0.0);
        assert!(matches!(grade, Grade::Glimpsed { .. }));
        assert_eq!(
            meters.fill(look(0.5, true), 0.0, &profile, 0.1),
            Grade::Clear
        );
    }

    #[test]
    fn a_glimpse_is_reported_once_after_a_second_look() {
        let (mut meters, profile) = (Meters::default(), Profile::default());
        meters.fill(look(0.6, true), 0.0, &profile, 0.0);
        let reports = [0.7, 0.9, 1.1].map(|now| meters.drain(&profile, now).len());
        assert_eq!(reports, [0, 1, 0]);
    }
}
