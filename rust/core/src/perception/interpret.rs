//! Turning one percept into a belief and a stimulus.

use glam::Vec3;

use super::Word;
use super::meter::{Grade, Look};
use super::misgivings::ODD_NOISE;
use super::percept::Sighting;
use super::report::Target;
use super::{Helper, Percept, Perception, Report, Stimulus};
use crate::agent::Agent;
use crate::base::geometry::Cone;
use crate::{Event, FixtureEvent, Source, TargetKind, UnitEvent};

/// A target is in the open when this much of him shows.
const OPEN_EXPOSURE: f32 = 0.6;
const SAME_LEVEL: f32 = 0.05;
const AMONG_THE_DEAD: f32 = 8.0;

impl Perception {
    /// `route` is places along his path, to tell whether a turret covers it.
    pub fn interpret(
        &mut self,
        me: Agent,
        percept: Percept,
        route: impl Iterator<Item = Vec3>,
        events: &mut Vec<Event>,
    ) -> Option<Stimulus> {
        match percept {
            Percept::Enemy(sighting) if sighting.target.kind == TargetKind::Mobile => {
                self.see(me, &sighting, events)
            }
            Percept::Enemy(sighting) => self.see_static(me, &sighting, route, events),
            Percept::FallenEnemy(body) => {
                let was_mobile = self
                    .beliefs
                    .of(body)
                    .is_some_and(|contact| !contact.report.is_static());
                let is_news = self.learn_enemy_dead(me, body, events);
                is_news.then_some(Stimulus::EnemyDead { body, was_mobile })
            }
            Percept::FallenAlly(corpse) => {
                let fire = self.see_fallen(me, &corpse);
                Some(Stimulus::AllyDead { corpse, fire })
            }
            Percept::Squadmate { unit, position } => Some(Stimulus::Squadmate { unit, position }),
            Percept::Noise {
                position,
                elevation,
                time,
                is_shot,
                travel,
            } => {
                events.push(Event::Unit(me.id, UnitEvent::NoiseHeard(position)));
                let noise = Report::new(Source::Noise, position, Some(me.id), time);
                let report = grounded(
                    me,
                    Report {
                        elevation,
                        velocity: travel,
                        oddness: if is_shot { 0.0 } else { ODD_NOISE },
                        ..noise
                    },
                );
                let report = if is_shot {
                    self.hear_shot(me, report)
                } else {
                    report
                };
                self.believe(me, &report).then_some(Stimulus::Noise(report))
            }
            Percept::Evidence(find) => {
                events.push(Event::Unit(
                    me.id,
                    UnitEvent::Fixture(find.id, FixtureEvent::Noticed),
                ));
                let report = Report::new(Source::Evidence, find.position, Some(me.id), me.now);
                let report = grounded(
                    me,
                    Report {
                        oddness: find.weight,
                        ..report
                    },
                );
                self.believe(me, &report)
                    .then_some(Stimulus::Evidence { find, report })
            }
            Percept::Hit { attacker, toward } => Some(self.feel_shot(me, attacker, toward, true)),
            Percept::NearMiss { attacker, toward } => {
                Some(self.feel_shot(me, attacker, toward, false))
            }
            Percept::Hazard(hazard) => self
                .learn_hazard(hazard)
                .then_some(Stimulus::Hazard(hazard)),
            Percept::Word(word) => {
                if let Word::Hazard(hazard) = word {
                    self.learn_hazard(hazard);
                }
                Some(Stimulus::Word(word))
            }
            Percept::Warning { from, report } => {
                let is_news = self.beliefs.is_news(&report)
                    && !report.came_through(me.id)
                    && me.since(report.time) < me.profile.memory_time;
                (is_news && self.believe(me, &report)).then_some(Stimulus::Warning { from, report })
            }
            Percept::Tip(report) => {
                let report = grounded(me, report);
                self.believe(me, &report).then_some(Stimulus::Tip(report))
            }
            Percept::Sensed(report) => self.sense(me, grounded(me, report), events),
            Percept::Helper { unit, position } => {
                self.helpers.retain(|helper| helper.unit != unit);
                self.helpers.push(Helper {
                    unit,
                    position,
                    seen_at: me.now,
                });
                None
            }
        }
    }

    /// Adds one look at a mobile enemy to his meter, which makes it a glimpse or a sighting.
    fn see(&mut self, me: Agent, sighting: &Sighting, events: &mut Vec<Event>) -> Option<Stimulus> {
        let target = sighting.target.body;
        let is_expected = (self.beliefs.threats(me.profile.expected_enemy_time, me.now))
            .any(|contact| contact.report.body() == Some(target));
        let is_close = sighting.position.distance(me.position()) <= me.profile.close_range;
        let look = Look {
            target,
            worth: sighting.clarity * sighting.exposure.unwrap_or(0.0).max(0.5),
            is_obvious: is_expected || sighting.firing,
            shows_enough: is_close
                || self.is_in_the_open(sighting)
                || self.is_among_the_dead(sighting.position),
        };
        match self
            .meters
            .fill(look, self.awareness.level(), me.profile, me.now)
        {
            Grade::Clear => {
                if sighting.firing || (sighting.is_alarmed && !me.profile.starts_fights) {
                    self.provoke(me.now);
                }
                let (report, is_new) = self.see_clearly(me, sighting, events)?;
                Some(Stimulus::Sighting { report, is_new })
            }
            Grade::Glimpsed { .. } if !is_expected => {
                let report = report_of(me, sighting, Source::Glimpse);
                self.believe(me, &report)
                    .then_some(Stimulus::Glimpse(report))
            }
            Grade::Glimpsed { .. } | Grade::Unnoticed => None,
        }
    }

    /// A sure sense is as good as sight. A faint one is a lead, and no news of a man whom he has in view.
    fn sense(&mut self, me: Agent, report: Report, events: &mut Vec<Event>) -> Option<Stimulus> {
        if report.confirmed {
            let is_new = self.gain_contact(me, &report, false, events)?;
            return (!report.is_static()).then_some(Stimulus::Sighting { report, is_new });
        }
        let contact = report.body().and_then(|body| self.beliefs.of(body));
        let is_news = contact.is_none_or(|contact| !contact.held);
        (is_news && self.believe(me, &report)).then_some(Stimulus::Noise(report))
    }

    /// A turret or an obstacle is seen at once. A turret matters only to those whom it affects.
    fn see_static(
        &mut self,
        me: Agent,
        sighting: &Sighting,
        mut route: impl Iterator<Item = Vec3>,
        events: &mut Vec<Event>,
    ) -> Option<Stimulus> {
        let (report, _) = self.see_clearly(me, sighting, events)?;
        let Target {
            body,
            kind: TargetKind::Turret { range, arc_degrees },
            facing,
            ..
        } = sighting.target
        else {
            return None;
        };
        let covers = |place: Vec3| {
            place.distance(report.position) <= range
                && Cone::new(facing, arc_degrees).contains(place - report.position)
        };
        let affects_him = self
            .beliefs
            .of(body)
            .is_some_and(|contact| contact.menacing)
            || self.last_attacker == Some(body)
            || covers(me.position())
            || route.any(covers);
        affects_him.then(|| self.mark_menacing(report))?
    }

    /// Gives the report, and whether he has only now gained the contact.
    fn see_clearly(
        &mut self,
        me: Agent,
        sighting: &Sighting,
        events: &mut Vec<Event>,
    ) -> Option<(Report, bool)> {
        let report = report_of(me, sighting, Source::Sight);
        let is_new = self.gain_contact(me, &report, self.is_in_the_open(sighting), events)?;
        Some((report, is_new))
    }

    /// Says whether he has only now gained it. `None` if it is no enemy that he can keep in mind.
    fn gain_contact(
        &mut self,
        me: Agent,
        report: &Report,
        in_the_open: bool,
        events: &mut Vec<Event>,
    ) -> Option<bool> {
        if !self.believe(me, report) {
            return None;
        }
        let contact = self.beliefs.of_mut(report.body()?)?;
        (contact.seen_at, contact.in_the_open) = (me.now, in_the_open);
        let is_new = !std::mem::replace(&mut contact.held, true);
        if is_new {
            let view = contact.view(me.id, me.profile, me.now);
            events.push(Event::Unit(me.id, UnitEvent::ContactGained(view)));
        }
        Some(is_new)
    }

    /// There any part of a man is enough. Otherwise one who watches a choke might glimpse him for ever.
    fn is_among_the_dead(&self, place: Vec3) -> bool {
        let losses = self.dangers.casualties.known().iter();
        losses
            .filter(|it| it.fell && it.position.distance(place) < AMONG_THE_DEAD)
            .count()
            >= 2
    }

    fn is_in_the_open(&self, sighting: &Sighting) -> bool {
        match sighting.exposure {
            Some(exposure) => exposure >= OPEN_EXPOSURE,
            None => self
                .beliefs
                .of(sighting.target.body)
                .is_some_and(|contact| contact.in_the_open),
        }
    }
}

fn report_of(me: Agent, sighting: &Sighting, source: Source) -> Report {
    // Most targets are on his own floor, which saves a look at the mesh.
    let is_level = (sighting.position.y - me.position().y).abs() < SAME_LEVEL;
    let elevation = (!is_level).then(|| me.elevation_of(sighting.position));
    Report {
        target: Some(sighting.target),
        elevation: elevation.flatten().unwrap_or(0.0),
        velocity: sighting.velocity,
        seen_from: Some(me.position()),
        ..Report::new(source, sighting.position, Some(me.id), sighting.time)
    }
}

/// The engine's floor may be a table top, so the place is brought on down to the mesh.
fn grounded(me: Agent, report: Report) -> Report {
    let elevation = report.elevation + me.elevation_of(report.place()).unwrap_or(0.0);
    Report {
        elevation,
        ..report
    }
}
