//! Looks, on a fixed stagger: what lies in a soldier's view, for the engine to test.

use std::cell::OnceCell;

use glam::Vec3;
use smallvec::SmallVec;

use super::attention::{Attention, Regard};
use super::bodies::{Bodies, Body, Figure};
use super::view::{Region, View};
use crate::agent::Agent;
use crate::base::geometry::Cone;
use crate::base::geometry::{direction, nearest_on_segment, right_of};
use crate::base::ids::{after, since};
use crate::perception::Hazards;
use crate::perception::percept::Sighting;
use crate::perception::{Beliefs, Corpse, Percept, Perception, Report};
use crate::{BodyId, Line, Pose, Profile, SightQuery, TargetKind, Time, UnitId};

/// Points on a body, each as a share of its height and metres to the side.
type Samples = &'static [(f32, f32)];
/// Head, chest and thigh.
const STANDING_SAMPLES: Samples = &[(0.92, 0.0), (0.55, -0.18), (0.35, 0.18)];
const LYING_SAMPLES: Samples = &[(0.2, 0.0)];
const HEAD_SAMPLE: Samples = &[(0.92, 0.0)];
/// A shot shows the shooter for this long.
const MUZZLE_FLASH: f32 = 1.0;
/// On his way to a fight he heeds the freshly dead this near, though others have found them.
const GRIM_SIGHT: f32 = 15.0;
/// A death this soon after a hit is from that hit.
const FATAL_WITHIN: Time = 0.2;
/// He hears or feels a hazard this far beyond its reach, whichever way he faces.
const HAZARD_NOTICE: f32 = 2.0;
const HAZARD_HEIGHT: f32 = 0.3;
/// Haze hides a man if it lies before this share of his height.
const CHEST_SHARE: f32 = 0.7;

pub struct Eyes {
    pub(in crate::perception) next_look: Time,
    pub(in crate::perception) last_look: Time,
    pub(in crate::perception) looks: u32,
}

impl Eyes {
    pub fn new(profile: &Profile, phase: f32, now: Time) -> Self {
        Self {
            next_look: after(phase * profile.look_interval, now),
            last_look: now,
            looks: 0,
        }
    }

    /// If a look is due, the seconds that it stands for.
    pub fn begin_look(&mut self, profile: &Profile, now: Time) -> Option<f32> {
        if now < self.next_look {
            return None;
        }
        self.next_look = after(profile.look_interval, self.next_look).max(now);
        self.looks = self.looks.wrapping_add(1);
        Some(since(std::mem::replace(&mut self.last_look, now), now))
    }
}

/// Where a man is looking and what he is looking for, as the later layers last left it.
pub struct Interest<'a> {
    pub eye: Pose,
    /// Radians above level at which he also looks.
    pub pitch: Option<f32>,
    /// The enemy whom he has chosen.
    pub foe: Option<BodyId>,
    /// The enemy whom his leader has called out.
    pub mark: Option<BodyId>,
    /// Whether he is after a confirmed enemy already, so that an ally's alarm is no news.
    pub is_alerted: bool,
    /// The squadmates whom he knows to be dead.
    pub losses: &'a [UnitId],
    /// His men who have not answered the roll, and are out of earshot.
    pub sought: SmallVec<[UnitId; 4]>,
    /// Whether he is looking for an ally to run to.
    pub seeks_help: bool,
}

/// What can be told of an ally by looking at him.
pub trait Allies {
    /// What his manner says that he is alarmed about.
    fn alarm_of(&self, ally: UnitId) -> Option<Report>;
    /// Whether he is someone who fights.
    fn can_help(&self, ally: UnitId) -> bool;
}

/// Takes one look, which stands for `seconds`. `ask` is given each percept that he has if any of
/// its lines is clear.
pub fn look(
    me: Agent,
    perception: &Perception,
    interest: &Interest,
    seconds: f32,
    bodies: &Bodies,
    allies: &impl Allies,
    mut ask: impl FnMut(Percept, SightQuery),
) {
    let (factions, side) = (&me.common.factions, me.faction());
    let look = Look {
        me,
        perception,
        beliefs: &perception.beliefs,
        interest,
        seconds,
        views: OnceCell::new(),
        heeds_alarms: me.profile.notices_allies && !interest.is_alerted,
        seeks_men: !interest.sought.is_empty(),
        attention: Attention::divided(me, perception, interest),
    };
    bodies.visit_near(me.position(), me.profile.sight_range, |position, figure| {
        let is_hostile = factions.are_hostile(side, figure.faction);
        let Some(regard) = look.regard(position, figure, is_hostile) else {
            return;
        };
        let id = figure.body;
        let Some(body) = bodies.get(id).filter(|_| Some(id) != me.soldier.spec.body) else {
            return;
        };
        let candidate = match (is_hostile, body.is_alive()) {
            (true, true) if body.has_surrendered => look.prisoner(id, body),
            (true, true) => look.enemy(id, body, regard),
            (true, false) => look.fallen_enemy(id, body),
            (false, true) => look.ally(body, allies),
            (false, false) => look.fallen_ally(id, body),
        };
        if let Some((percept, samples)) = candidate {
            ask(
                percept,
                SightQuery::new(look.lines_to(body, samples), Some(id), me.position().y),
            );
        }
    });
}

/// The same for the hazards that he does not know of.
pub fn look_for_hazards(
    me: Agent,
    perception: &Perception,
    eye: Pose,
    hazards: &Hazards,
    mut ask: impl FnMut(Percept, SightQuery),
) {
    let known = &perception.dangers.hazards;
    for hazard in hazards.active() {
        let (offset, profile) = (hazard.position - eye.position, me.profile);
        let is_in_view = || {
            offset.length() < profile.sight_range
                && Cone::new(me.soldier.eye_facing(), profile.peripheral_angle_degrees)
                    .contains(offset)
        };
        if (offset.length() < hazard.radius + HAZARD_NOTICE || is_in_view()) && !known.holds(hazard)
        {
            // A grenade shows at its foot, and a fire over a low wall.
            let lines = [HAZARD_HEIGHT, profile.eye_height.min(hazard.radius)].map(|height| Line {
                from: eye.position,
                to: hazard.position + Vec3::Y * height,
            });
            ask(
                Percept::Hazard(*hazard),
                SightQuery::new(lines, None, me.position().y),
            );
        }
    }
}

type Candidate = (Percept, Samples);

struct Look<'a> {
    me: Agent<'a>,
    perception: &'a Perception,
    beliefs: &'a Beliefs,
    interest: &'a Interest<'a>,
    seconds: f32,
    /// The view of his eye, and the one that he has pitched. Most looks need neither.
    views: OnceCell<(View, Option<View>)>,
    heeds_alarms: bool,
    seeks_men: bool,
    attention: Option<Attention<'a>>,
}

impl Look<'_> {
    /// Passes over the many who could mean nothing to him in this look.
    #[inline]
    fn regard(&self, position: Vec3, figure: &Figure, is_hostile: bool) -> Option<Regard> {
        match &self.attention {
            _ if !figure.is_alive => Some(Regard::FULL),
            _ if !is_hostile => {
                let is_sought = self.seeks_men
                    && figure
                        .driver
                        .is_some_and(|ally| self.interest.sought.contains(&ally));
                let is_alarming = figure.is_alarmed && self.heeds_alarms;
                (is_sought || is_alarming || self.interest.seeks_help).then_some(Regard::FULL)
            }
            Some(attention) if figure.is_mobile => {
                attention.regard(figure.body, position.distance(self.me.position()))
            }
            _ => Some(Regard::FULL),
        }
    }

    fn enemy(&self, id: BodyId, body: &Body, regard: Regard) -> Option<Candidate> {
        let Profile {
            close_range,
            proximity_range,
            ..
        } = *self.me.profile;
        let is_held = self.beliefs.of(id).is_some_and(|contact| contact.held);
        let all_round = if is_held {
            close_range.max(proximity_range)
        } else {
            proximity_range
        };
        let firing = self.me.since(body.fired_at) < MUZZLE_FLASH;
        let veiled = body.visibility * self.perception.visibility_of(id);
        let visibility = if firing { veiled.max(1.0) } else { veiled };
        let sighting = Sighting {
            clarity: self.clarity(body, visibility, all_round)?
                * self.seconds
                * regard.looks as f32,
            target: body.as_target(id),
            position: body.pose.position,
            velocity: body.velocity,
            time: self.me.now,
            exposure: None,
            firing,
            is_alarmed: body.is_alarmed,
        };
        let samples = if regard.is_head_only {
            HEAD_SAMPLE
        } else {
            STANDING_SAMPLES
        };
        Some((Percept::Enemy(sighting), samples))
    }

    fn fallen_enemy(&self, id: BodyId, body: &Body) -> Option<Candidate> {
        self.beliefs.of(id)?;
        Some((Percept::FallenEnemy(id), self.corpse_samples(body)?))
    }

    /// A man who has given up is as good as fallen.
    fn prisoner(&self, id: BodyId, body: &Body) -> Option<Candidate> {
        self.beliefs.of(id)?;
        self.clarity(body, body.visibility, self.me.profile.close_range)?;
        Some((Percept::FallenEnemy(id), HEAD_SAMPLE))
    }

    fn ally(&self, body: &Body, allies: &impl Allies) -> Option<Candidate> {
        let (unit, profile) = (body.driver?, self.me.profile);
        if self.interest.seeks_help && allies.can_help(unit) {
            self.clarity(body, body.visibility, profile.close_range)?;
            let position = body.pose.position;
            return Some((Percept::Helper { unit, position }, HEAD_SAMPLE));
        }
        self.clarity(body, body.visibility, profile.proximity_range)?;
        let percept = if self.interest.sought.contains(&unit) {
            Percept::Squadmate {
                unit,
                position: body.pose.position,
            }
        } else {
            let is_news = |alarm: &Report| self.heeds_alarms && self.beliefs.is_news(alarm);
            let report = allies.alarm_of(unit).filter(is_news)?;
            Percept::Warning { from: unit, report }
        };
        Some((percept, HEAD_SAMPLE))
    }

    fn fallen_ally(&self, id: BodyId, body: &Body) -> Option<Candidate> {
        let just_fell = body.is_falling(self.me.now);
        let is_unmourned_mate =
            |unit| !self.interest.losses.contains(&unit) && self.me.is_squadmate(unit);
        let fell_at = body.died_at?;
        let is_a_warning = || {
            self.interest.is_alerted
                && self.interest.foe.is_none()
                && self.me.since(fell_at) < self.me.profile.danger_memory_time / 2.0
                && body.pose.position.distance(self.me.position()) < GRIM_SIGHT
        };
        let matters = body.spec.faction == self.me.faction()
            && body.spec.kind == TargetKind::Mobile
            && self.beliefs.known_dead_since(id) < body.died_at
            && (just_fell
                || body.found.is_none()
                || body.driver.is_some_and(is_unmourned_mate)
                || is_a_warning());
        if !matters {
            return None;
        }
        let corpse = Corpse {
            body: id,
            unit: body.driver,
            position: body.pose.position,
            just_fell,
            found_earlier: false,
            fell_at,
            struck_from: match just_fell && fell_at - body.struck_at < FATAL_WITHIN {
                true => body.struck_from,
                false => Vec3::ZERO,
            },
        };
        Some((Percept::FallenAlly(corpse), self.corpse_samples(body)?))
    }

    fn corpse_samples(&self, body: &Body) -> Option<Samples> {
        let profile = self.me.profile;
        if body.is_falling(self.me.now) {
            return self
                .clarity(body, body.visibility, profile.close_range)
                .map(|_| HEAD_SAMPLE);
        }
        // Range goes by the square root of visibility.
        let visibility = body.visibility * profile.corpse_range_share * profile.corpse_range_share;
        self.clarity(body, visibility, profile.proximity_range)
            .filter(|_| !body.spec.corpse_hidden)?;
        Some(LYING_SAMPLES)
    }

    /// How well he sees a body, where 1 is a plain view at half range; `None` if not at all.
    /// Within `all_round` it does not matter which way he faces.
    fn clarity(&self, body: &Body, visibility: f32, all_round: f32) -> Option<f32> {
        let (profile, feet) = (self.me.profile, self.nearest_part(body));
        let distance = feet.distance(self.me.position());
        let region_in =
            |view: &View| view.region_of(feet - self.interest.eye.position, body.height);
        let (view, pitched_view) = self.views.get_or_init(|| {
            let view = View::new(
                self.interest.eye.facing,
                self.me.soldier.eye_facing(),
                profile,
            );
            let pitched_view = self.interest.pitch.map(|pitch| view.pitched(pitch));
            (view, pitched_view)
        });
        let region = match region_in(view) {
            _ if distance <= all_round => Region::Focus,
            Region::Focus => Region::Focus,
            region => pitched_view.iter().map(region_in).fold(region, Region::max),
        };
        let acuity = match region {
            Region::Focus => 1.0,
            Region::Periphery => profile.peripheral_acuity,
            Region::Outside => return None,
        };
        let chest = feet + Vec3::Y * body.height * CHEST_SHARE;
        let visibility = visibility
            * self
                .me
                .common
                .terrain
                .territories
                .clearness(self.interest.eye.position, chest);
        let range = profile.sight_range * acuity * visibility.min(1.0).sqrt();
        (distance < range)
            .then(|| acuity * visibility / (0.25 + 1.5 * distance / profile.sight_range))
    }

    /// A wide obstacle is seen where he would walk into it, rather than at its middle.
    fn nearest_part(&self, body: &Body) -> Vec3 {
        let centre = body.pose.position;
        let TargetKind::Obstacle { width } = body.spec.kind else {
            return centre;
        };
        let half = right_of(body.pose.facing) * width * 0.4;
        nearest_on_segment(self.me.position(), centre - half, centre + half)
    }

    fn lines_to(&self, body: &Body, samples: Samples) -> impl Iterator<Item = Line> {
        let (from, feet, height) = (
            self.interest.eye.position,
            self.nearest_part(body),
            body.height,
        );
        let side = right_of(direction(from, feet));
        samples.iter().map(move |&(up, aside)| Line {
            from,
            to: feet + Vec3::Y * height * up + side * aside,
        })
    }
}
