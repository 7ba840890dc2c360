//! Looks, on a fixed stagger: what lies in each unit's cones, for the engine to test.

use glam::Vec3;
use slotmap::Key;

use super::bodies::{Bodies, Body};
use super::{Corpse, Percept, Sighting};
use crate::geometry::{direction, in_cone, nearest_on_segment, right_of};
use crate::ids::{after, since};
use crate::mind::Shared;
use crate::queries::{Lines, Purpose};
use crate::unit::{Unit, Units};
use crate::{BodyId, Line, Pose, SightQuery, TargetKind, Ticket, Time, UnitId};

const LOOK_INTERVAL: f32 = 0.15;
/// A target counts as in view this long after a look, which bridges one that misses.
pub const IN_VIEW_TIME: f32 = 0.35;
/// Head, chest and thigh, as a share of the height and metres to the side.
const STANDING_SAMPLES: &[(f32, f32)] = &[(0.92, 0.0), (0.55, -0.18), (0.35, 0.18)];
const LYING_SAMPLES: &[(f32, f32)] = &[(0.2, 0.0)];
const HEAD_SAMPLE: &[(f32, f32)] = &[(0.92, 0.0)];
/// He feels anyone this near, whichever way he faces.
const TOUCH: f32 = 0.9;
/// A shot shows the shooter for this long.
const MUZZLE_FLASH: f32 = 1.0;
const CORPSE_RANGE_SHARE: f32 = 0.6;
/// With this many enemies in view he has his hands full, and checks for others by turns.
const HANDS_FULL: usize = 3;
const TURNS: u32 = 4;

pub struct Eyes {
    pub(super) next_look: Time,
    pub(super) last_look: Time,
    pub(super) looks: u32,
}

impl Eyes {
    pub fn new(phase: f32, now: Time) -> Self {
        Self {
            next_look: after(phase * LOOK_INTERVAL, now),
            last_look: now,
            looks: 0,
        }
    }

    /// If a look is due, the seconds that it stands for.
    fn blink(&mut self, now: Time) -> Option<f32> {
        if now < self.next_look {
            return None;
        }
        self.next_look = after(LOOK_INTERVAL, self.next_look).max(now);
        self.looks = self.looks.wrapping_add(1);
        Some(since(std::mem::replace(&mut self.last_look, now), now))
    }
}

pub fn look_around(units: &mut Units, bodies: &Bodies, shared: &mut Shared) {
    let now = shared.now;
    for (id, unit) in units {
        let Some(seconds) = unit.eyes.blink(now).filter(|_| unit.is_afield()) else {
            continue;
        };
        let in_view = unit
            .beliefs
            .threats(IN_VIEW_TIME, now)
            .filter(|c| c.is_visible(now))
            .count();
        let look = Look {
            id,
            unit,
            seconds,
            now,
            hands_full: in_view >= HANDS_FULL,
        };
        bodies.visit_near(
            unit.pose.position,
            unit.spec.profile.sight_range,
            |target, body| {
                if let Some((percept, samples)) = look.consider(target, body, shared) {
                    let lines = look.lines_to(body, samples);
                    let floor = unit.pose.position.y;
                    let query = SightQuery {
                        ticket: Ticket::default(),
                        lines,
                        target: Some(target),
                        floor,
                    };
                    shared
                        .queries
                        .ask_sight(id, Purpose::Perceive(percept), query);
                }
            },
        );
    }
}

type Candidate = (Percept, &'static [(f32, f32)]);

struct Look<'a> {
    id: UnitId,
    unit: &'a Unit,
    seconds: f32,
    now: Time,
    hands_full: bool,
}

impl Look<'_> {
    /// What he would perceive of a body if nothing were in the way.
    fn consider(&self, id: BodyId, body: &Body, shared: &Shared) -> Option<Candidate> {
        if Some(id) == self.unit.spec.body {
            return None;
        }
        match (
            shared
                .factions
                .are_hostile(self.unit.spec.faction, body.spec.faction),
            body.is_alive(),
        ) {
            (true, true) => self.enemy(id, body),
            (true, false) => {
                self.unit.beliefs.of(id)?;
                Some((Percept::FallenEnemy(id), self.corpse_samples(body)?))
            }
            (false, true) => self.alerted_ally(body),
            (false, false) => self.fallen_ally(id, body, shared),
        }
    }

    fn enemy(&self, id: BodyId, body: &Body) -> Option<Candidate> {
        let held = self.unit.beliefs.of(id).is_some_and(|contact| contact.held);
        // The turn goes by identity, never by position, so that a hidden enemy takes nobody's.
        let turn = self.unit.eyes.looks.wrapping_add(id.data().as_ffi() as u32);
        if self.hands_full && !held && !turn.is_multiple_of(TURNS) {
            return None;
        }
        let firing = since(body.fired_at, self.now) < MUZZLE_FLASH;
        let visibility = if firing {
            body.visibility.max(1.0)
        } else {
            body.visibility
        };
        let all_round = if held {
            self.unit.spec.profile.close_range.max(TOUCH)
        } else {
            TOUCH
        };
        let sighting = Sighting {
            clarity: self.clarity(self.nearest_part(body), visibility, all_round)? * self.seconds,
            target: body.as_target(id),
            position: body.pose.position,
            velocity: body.velocity,
            time: self.now,
            exposure: 0.0,
            firing,
        };
        Some((Percept::Enemy(sighting), STANDING_SAMPLES))
    }

    fn alerted_ally(&self, body: &Body) -> Option<Candidate> {
        let (report, from) = (body.alarm.as_ref()?, body.driver?);
        let unit = self.unit;
        let is_calm = !unit
            .errand
            .as_ref()
            .is_some_and(|errand| errand.report.confirmed);
        if !(unit.spec.profile.notices_allies && is_calm && unit.beliefs.is_news(report)) {
            return None;
        }
        self.clarity(body.pose.position, body.visibility, TOUCH)?;
        Some((
            Percept::Warning {
                from,
                report: report.clone(),
            },
            HEAD_SAMPLE,
        ))
    }

    fn fallen_ally(&self, id: BodyId, body: &Body, shared: &Shared) -> Option<Candidate> {
        let just_fell = body.is_falling(self.now);
        let unmourned_mate = body.driver.is_some_and(|unit| {
            shared.chart.are_squadmates(self.id, unit) && !self.unit.morale.losses.contains(&unit)
        });
        let matters = body.spec.faction == self.unit.spec.faction
            && body.spec.kind == TargetKind::Mobile
            && self.unit.beliefs.known_dead_since(id) < body.died_at
            && (just_fell || unmourned_mate || body.found.is_none());
        if !matters {
            return None;
        }
        let (unit, position) = (body.driver, body.pose.position);
        let corpse = Corpse {
            body: id,
            unit,
            position,
            just_fell,
            found_earlier: false,
        };
        Some((Percept::FallenAlly(corpse), self.corpse_samples(body)?))
    }

    fn corpse_samples(&self, body: &Body) -> Option<&'static [(f32, f32)]> {
        let position = self.nearest_part(body);
        if body.is_falling(self.now) {
            let all_round = self.unit.spec.profile.close_range;
            return self
                .clarity(position, body.visibility, all_round)
                .map(|_| HEAD_SAMPLE);
        }
        let visibility = body.visibility * CORPSE_RANGE_SHARE * CORPSE_RANGE_SHARE;
        self.clarity(position, visibility, TOUCH)
            .filter(|_| !body.spec.corpse_hidden)?;
        Some(LYING_SAMPLES)
    }

    /// How well he sees a place, where 1 is a plain view at half range; `None` if not at all.
    fn clarity(&self, position: Vec3, visibility: f32, all_round: f32) -> Option<f32> {
        let profile = &self.unit.spec.profile;
        let pose = Pose {
            facing: self.unit.eye_pose().facing,
            ..self.unit.pose
        };
        let offset = position - pose.position;
        let distance = offset.length();
        let acuity =
            if distance <= all_round || in_cone(pose.facing, offset, profile.focus_angle_degrees) {
                1.0
            } else if in_cone(pose.facing, offset, profile.peripheral_angle_degrees) {
                profile.peripheral_acuity
            } else {
                return None;
            };
        let range = profile.sight_range * acuity * visibility.min(1.0).sqrt();
        (distance < range)
            .then(|| acuity * visibility / (0.25 + 1.5 * distance / profile.sight_range))
    }

    /// A wide obstacle is seen where he would walk into it, rather than at its middle.
    fn nearest_part(&self, body: &Body) -> Vec3 {
        let TargetKind::Obstacle { width } = body.spec.kind else {
            return body.pose.position;
        };
        let half = right_of(body.pose.facing) * width * 0.4;
        let centre = body.pose.position;
        nearest_on_segment(self.unit.pose.position, centre - half, centre + half)
    }

    fn lines_to(&self, body: &Body, samples: &[(f32, f32)]) -> Lines {
        let from = self.unit.eye_pose().position;
        let feet = self.nearest_part(body);
        let side = right_of(direction(from, feet));
        let line = |&(up, aside): &(f32, f32)| Line {
            from,
            to: feet + Vec3::Y * body.height * up + side * aside,
        };
        samples.iter().map(line).collect()
    }
}
