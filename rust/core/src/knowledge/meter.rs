//! Graded sight: each target in view fills a meter, past a glimpse to a clear sighting.

use super::Report;
use crate::ids::since;
use crate::mind::Mind;
use crate::senses::{IN_VIEW_TIME, Sighting};
use crate::{BodyId, Source, TargetKind, Time};

/// The meter must drain below this before a clear sighting has to be earned again.
const STAYS_CLEAR_ABOVE: f32 = 0.6;
/// With less of a target showing than this, the meter stops short of full.
const ENOUGH_TO_BE_SURE: f32 = 0.6;
/// A confirmed enemy is looked for this long, and any part of him is enough.
const EXPECTED_FOR: f32 = 8.0;
const EXPECTED_BOOST: f32 = 3.0;
/// He looks twice before he reports a glimpse, since most become sightings by then.
const SECOND_LOOK: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub enum Grade {
    Unnoticed,
    Glimpsed { report_at: Option<Time> },
    Clear,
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
        self.meters
            .iter()
            .find(|meter| meter.target == target)
            .map_or(0.0, |meter| meter.fill)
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

    fn entry(&mut self, target: BodyId, keenness: f32, now: Time) -> &mut Meter {
        let index = self.meters.iter().position(|meter| meter.target == target);
        let index = index.unwrap_or_else(|| {
            let grade = Grade::Unnoticed;
            self.meters.push(Meter {
                target,
                fill: 0.0,
                grade,
                keenness,
                seen_at: now,
            });
            self.meters.len() - 1
        });
        &mut self.meters[index]
    }
}

impl Mind<'_> {
    /// Takes one look's worth of a living enemy.
    pub(super) fn see(&mut self, sighting: &Sighting) {
        let elevation = self.elevation_of(sighting.position).unwrap_or(0.0);
        let report = |source| Report {
            target: Some(sighting.target),
            elevation,
            velocity: sighting.velocity,
            ..Report::new(source, sighting.position, Some(self.id), sighting.time)
        };
        let (clear, glimpse) = (report(Source::Sight), report(Source::Glimpse));
        let known = || self.unit.beliefs.of(sighting.target.body);
        let in_the_open = match sighting.exposure {
            Some(exposure) => exposure >= ENOUGH_TO_BE_SURE,
            None => known().is_some_and(|contact| contact.in_the_open),
        };
        if sighting.target.kind != TargetKind::Mobile {
            return self.see_clearly(&clear, in_the_open);
        }
        let (profile, now, body) = (self.profile, self.now, sighting.target.body);
        let expected = self
            .unit
            .beliefs
            .threats(EXPECTED_FOR, now)
            .any(|c| c.report.body() == Some(body));
        let obvious = expected || sighting.firing;
        let can_be_sure = obvious
            || in_the_open
            || sighting.position.distance(self.position()) <= profile.close_range;
        let ceiling = if can_be_sure {
            1.0
        } else {
            (1.0 + profile.glimpse_threshold) / 2.0
        };

        let report_at = Some(self.after(SECOND_LOOK));
        let meter = self
            .unit
            .meters
            .entry(body, self.unit.awareness.level(), now);
        let gain = sighting.clarity * sighting.exposure.unwrap_or(0.0).max(0.5)
            / profile.detection_time
            * (1.0 + profile.awareness_detection_boost * meter.keenness)
            * if obvious { EXPECTED_BOOST } else { 1.0 };
        meter.fill = (meter.fill + gain).min(ceiling.max(meter.fill));
        meter.seen_at = now;
        if meter.fill >= 1.0 {
            meter.grade = Grade::Clear;
        } else if meter.grade == Grade::Unnoticed && meter.fill >= profile.glimpse_threshold {
            meter.grade = Grade::Glimpsed { report_at };
        }
        match meter.grade {
            Grade::Clear => self.see_clearly(&clear, in_the_open),
            Grade::Glimpsed { .. } if !expected => self.follow_hunch(&glimpse),
            _ => {}
        }
    }

    /// Drains the meters of targets out of view, and reports the glimpses that came to no more.
    pub(super) fn drain_meters(&mut self) -> Vec<Report> {
        let (profile, now) = (self.profile, self.now);
        let meters = &mut self.unit.meters;
        let drain = since(meters.drained_at, now) / profile.meter_drain_time;
        meters.drained_at = now;
        let mut unreported = Vec::new();
        meters.meters.retain_mut(|meter| {
            if since(meter.seen_at, now) > IN_VIEW_TIME {
                meter.fill = (meter.fill - drain).max(0.0);
            }
            meter.grade = match meter.grade {
                Grade::Clear if meter.fill < STAYS_CLEAR_ABOVE => {
                    Grade::Glimpsed { report_at: None }
                }
                Grade::Glimpsed {
                    report_at: Some(due),
                } if due <= now || meter.fill == 0.0 => {
                    unreported.push(meter.target);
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
        let reports = unreported
            .into_iter()
            .filter_map(|target| self.unit.beliefs.of(target));
        reports
            .map(|contact| contact.report.clone())
            .filter(|report| !report.confirmed)
            .collect()
    }
}
