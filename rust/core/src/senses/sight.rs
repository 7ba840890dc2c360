//! Looks, on a fixed stagger: what lies in each unit's cones, for the engine to test.

use glam::Vec3;
use smallvec::SmallVec;

use super::attention::{Attention, Regard};
use super::bodies::{Bodies, Body, Figure};
use super::view::{Region, View};
use super::{Corpse, Percept, Sighting};
use crate::geometry::{direction, nearest_on_segment, right_of};
use crate::ids::{after, since};
use crate::mind::Shared;
use crate::queries::{Lines, Purpose};
use crate::unit::{Unit, Units};
use crate::{BodyId, Line, SightQuery, TargetKind, Ticket, Time, UnitId};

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
    let due: SmallVec<[(UnitId, f32); 32]> = (units.iter_mut())
        .filter_map(|(id, unit)| Some((id, unit.eyes.blink(now).filter(|_| unit.is_afield())?)))
        .collect();
    for (id, seconds) in due {
        let look = Look::new(id, units, seconds, now);
        let (here, range) = (look.unit.pose.position, look.unit.spec.profile.sight_range);
        bodies.visit_near(here, range, |position, figure| {
            let is_hostile = (shared.factions).are_hostile(look.unit.spec.faction, figure.faction);
            if let Some(regard) = look.regard(position, figure, is_hostile) {
                look.examine(figure.body, is_hostile, regard, bodies, shared);
            }
        });
    }
}

type Candidate = (Percept, &'static [(f32, f32)]);

struct Look<'a> {
    id: UnitId,
    unit: &'a Unit,
    units: &'a Units,
    seconds: f32,
    now: Time,
    eye: Vec3,
    view: View,
    /// Where he also looks, above or below the way his eye points.
    glance: Option<View>,
    attention: Option<Attention<'a>>,
    heeds_alarms: bool,
    /// His men who have not answered the roll, and are out of earshot.
    sought: SmallVec<[UnitId; 4]>,
}

impl<'a> Look<'a> {
    fn new(id: UnitId, units: &'a Units, seconds: f32, now: Time) -> Self {
        let unit = &units[id];
        let (profile, eye) = (&unit.spec.profile, unit.eye_pose());
        let view = View::new(eye.facing, unit.eye_facing(), profile);
        let is_calm = (unit.errand.as_ref()).is_none_or(|errand| !errand.report.confirmed);
        Self {
            id,
            unit,
            units,
            seconds,
            now,
            eye: eye.position,
            glance: unit.intent.pitch.map(|pitch| view.pitched(pitch)),
            view,
            attention: Attention::divided(unit, now),
            heeds_alarms: profile.notices_allies && is_calm,
            sought: (unit.desk.men_unaccounted_for())
                .filter(|&man| unit.team.mates().all(|mate| mate != man))
                .collect(),
        }
    }

    /// Passes over the many who could mean nothing to him in this look.
    #[inline]
    fn regard(&self, position: Vec3, figure: &Figure, is_hostile: bool) -> Option<Regard> {
        match &self.attention {
            _ if !figure.is_alive => Some(Regard::FULL),
            _ if !is_hostile => {
                let is_sought = figure
                    .driver
                    .is_some_and(|ally| self.sought.contains(&ally));
                (is_sought || (figure.is_alarmed && self.heeds_alarms)).then_some(Regard::FULL)
            }
            Some(attention) if figure.is_mobile => {
                attention.regard(figure.body, position.distance(self.unit.pose.position))
            }
            _ => Some(Regard::FULL),
        }
    }

    /// Asks about the lines to a body, if he would perceive anything were they clear.
    fn examine(
        &self,
        id: BodyId,
        is_hostile: bool,
        regard: Regard,
        bodies: &Bodies,
        shared: &mut Shared,
    ) {
        let Some(body) = bodies.get(id).filter(|_| Some(id) != self.unit.spec.body) else {
            return;
        };
        let candidate = match (is_hostile, body.is_alive()) {
            (true, true) => self.enemy(id, body, regard),
            (true, false) => self.fallen_enemy(id, body),
            (false, true) => self.sought_man(body).or_else(|| self.alerted_ally(body)),
            (false, false) => self.fallen_ally(id, body, shared),
        };
        if let Some((percept, samples)) = candidate {
            let query = SightQuery {
                ticket: Ticket::default(),
                lines: self.lines_to(body, samples),
                target: Some(id),
                floor: self.unit.pose.position.y,
            };
            (shared.queries).ask_sight(self.id, Purpose::Perceive(percept), query);
        }
    }

    fn enemy(&self, id: BodyId, body: &Body, regard: Regard) -> Option<Candidate> {
        let held = self.unit.beliefs.of(id).is_some_and(|contact| contact.held);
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
            clarity: self.clarity(body, visibility, all_round)?
                * self.seconds
                * regard.looks as f32,
            target: body.as_target(id),
            position: body.pose.position,
            velocity: body.velocity,
            time: self.now,
            exposure: None,
            firing,
        };
        let samples = if regard.is_glance {
            HEAD_SAMPLE
        } else {
            STANDING_SAMPLES
        };
        Some((Percept::Enemy(sighting), samples))
    }

    fn fallen_enemy(&self, id: BodyId, body: &Body) -> Option<Candidate> {
        self.unit.beliefs.of(id)?;
        Some((Percept::FallenEnemy(id), self.corpse_samples(body)?))
    }

    fn sought_man(&self, body: &Body) -> Option<Candidate> {
        let unit = body.driver.filter(|man| self.sought.contains(man))?;
        self.clarity(body, body.visibility, TOUCH)?;
        let position = body.pose.position;
        Some((Percept::Squadmate { unit, position }, HEAD_SAMPLE))
    }

    fn alerted_ally(&self, body: &Body) -> Option<Candidate> {
        self.clarity(body, body.visibility, TOUCH)?;
        let from = body.driver?;
        let ally = self.units.get(from)?;
        let alarm = (ally.visible_alarm()).filter(|alarm| self.unit.beliefs.is_news(alarm))?;
        let report = alarm.passed_on(from, ally.awareness.level(), &ally.spec.profile);
        Some((Percept::Warning { from, report }, HEAD_SAMPLE))
    }

    fn fallen_ally(&self, id: BodyId, body: &Body, shared: &Shared) -> Option<Candidate> {
        let just_fell = body.is_falling(self.now);
        let is_unmourned_mate = |unit| {
            !self.unit.morale.losses.contains(&unit) && shared.chart.are_squadmates(self.id, unit)
        };
        let matters = body.spec.faction == self.unit.spec.faction
            && body.spec.kind == TargetKind::Mobile
            && self.unit.beliefs.known_dead_since(id) < body.died_at
            && (just_fell || body.found.is_none() || body.driver.is_some_and(is_unmourned_mate));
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
        if body.is_falling(self.now) {
            let all_round = self.unit.spec.profile.close_range;
            return self
                .clarity(body, body.visibility, all_round)
                .map(|_| HEAD_SAMPLE);
        }
        let visibility = body.visibility * CORPSE_RANGE_SHARE * CORPSE_RANGE_SHARE;
        self.clarity(body, visibility, TOUCH)
            .filter(|_| !body.spec.corpse_hidden)?;
        Some(LYING_SAMPLES)
    }

    /// How well he sees a body, where 1 is a plain view at half range; `None` if not at all.
    fn clarity(&self, body: &Body, visibility: f32, all_round: f32) -> Option<f32> {
        let profile = &self.unit.spec.profile;
        let feet = self.nearest_part(body);
        let distance = feet.distance(self.unit.pose.position);
        let region_in = |view: &View| view.region_of(feet - self.eye, body.height);
        let region = match region_in(&self.view) {
            _ if distance <= all_round => Region::Focus,
            Region::Focus => Region::Focus,
            region => self.glance.iter().map(region_in).fold(region, Region::max),
        };
        let acuity = match region {
            Region::Focus => 1.0,
            Region::Periphery => profile.peripheral_acuity,
            Region::Outside => return None,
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
        let from = self.eye;
        let feet = self.nearest_part(body);
        let side = right_of(direction(from, feet));
        let line = |&(up, aside): &(f32, f32)| Line {
            from,
            to: feet + Vec3::Y * body.height * up + side * aside,
        };
        samples.iter().map(line).collect()
    }
}
