//! Turrets and obstacles, which matter only to those they affect.

use glam::Vec3;

use crate::TargetKind;
use crate::behaviour::{Activity, Origin};
use crate::geometry::{Cone, cheapest, gap_between_segments};
use crate::knowledge::{Contact, Report, Target};
use crate::mind::Mind;

/// A route is tested for a turret's fire this often, and this far ahead.
const ROUTE_SAMPLE_SPACING: f32 = 2.0;
const ROUTE_SAMPLES: usize = 24;
/// He stops to attack an obstacle at this share of his range, and no further off than this.
const BREACH_RANGE_SHARE: f32 = 0.8;
const FURTHEST_BREACH: f32 = 10.0;

impl Mind<'_> {
    /// Decides whether a turret in view is his business.
    pub fn weigh_fixture(&mut self, report: &Report) {
        let Some(Target {
            body,
            kind: TargetKind::Turret { range, arc_degrees },
            facing,
            ..
        }) = report.target
        else {
            return;
        };
        let covers = |place: Vec3| {
            place.distance(report.position) <= range
                && Cone::new(facing, arc_degrees).contains(place - report.position)
        };
        let affects_him = covers(self.position())
            || self.unit.weapon.last_attacker == Some(body)
            || self.route_samples().any(covers);
        if affects_him
            || self
                .unit
                .beliefs
                .of(body)
                .is_some_and(|contact| contact.menacing)
        {
            self.mark_menacing(report);
        }
    }

    fn route_samples(&self) -> impl Iterator<Item = Vec3> + '_ {
        let samples = self
            .unit
            .navigator
            .way_ahead(self.position())
            .flat_map(|(from, to)| {
                let count = (from.distance(to) / ROUTE_SAMPLE_SPACING).ceil() as usize;
                (1..=count).map(move |step| from.lerp(to, step as f32 / count as f32))
            });
        samples.take(ROUTE_SAMPLES)
    }

    pub fn mark_menacing(&mut self, report: &Report) {
        let Some(contact) = report
            .body()
            .and_then(|body| self.unit.beliefs.of_mut(body))
        else {
            return;
        };
        let is_new = !std::mem::replace(&mut contact.menacing, true);
        let (is_threat, is_own) = (contact.is_threat(), report.witness == Some(self.id));
        if is_threat {
            self.offer_errand(
                if is_own {
                    Origin::Contact
                } else {
                    Origin::Order
                },
                report,
                None,
            );
        }
        if is_new && is_own && self.profile.shares_obstacles {
            self.shout(report);
        }
    }

    /// Stops to attack an obstacle that lies across his path, whatever he was on his way to do.
    pub fn breach_obstacles(&mut self) {
        let (here, now, unit) = (self.position(), self.now, &*self.unit);
        let reach = (self.profile.attack_range * BREACH_RANGE_SHARE).min(FURTHEST_BREACH);
        let blocks_him = |contact: &&Contact| {
            let Some(span) = contact.span().filter(|_| unit.intent.travelling) else {
                return false;
            };
            let crosses =
                |stretch| gap_between_segments(stretch, span) < self.profile.personal_radius;
            let was_warned = contact.menacing && contact.report.witness != Some(self.id);
            self.reach_to(contact) <= reach
                && (was_warned || unit.navigator.way_ahead(here).any(crosses))
        };
        let obstacles = unit.beliefs.contacts().filter(blocks_him);
        let nearest = cheapest(obstacles, |contact| {
            contact.nearest_part(here, now).distance(here)
        });
        let obstacle = nearest.map(|c| {
            (
                c.report.clone(),
                c.nearest_part(here, now),
                c.is_visible(now),
            )
        });
        self.unit.navigator.paused = obstacle
            .as_ref()
            .is_some_and(|&(.., is_visible)| is_visible);
        let Some((report, place, is_visible)) = obstacle else {
            return;
        };
        self.face(place);
        if is_visible {
            self.doing(Activity::Breaching);
            (self.unit.intent.must_attack, self.unit.intent.holds_fire) = (report.body(), false);
            self.mark_menacing(&report);
        }
    }
}
