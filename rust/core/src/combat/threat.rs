//! Telling a fight from a chase: whether some enemy is fresh and near enough to be fought.

use glam::Vec3;

use super::ranges::LEEWAY;
use crate::BodyId;
use crate::behaviour::Origin;
use crate::geometry::cheapest;
use crate::knowledge::Contact;
use crate::mind::Mind;

/// A rifleman fights an enemy he has no fresh news of for this long, more if he is given to
/// hiding, because enemies duck. Then he hunts.
const PATIENCE: f32 = 4.0;
/// He starts to fight, rather than run, at this multiple of his weapon's range.
const FIGHTING_DISTANCE: f32 = 1.3;

/// The enemy that he is fighting, as he believes it to be.
#[derive(Clone, Copy)]
pub struct Threat {
    pub body: BodyId,
    pub position: Vec3,
    /// The floor beneath him.
    pub place: Vec3,
    /// How far an attack on him must carry.
    pub reach: f32,
    pub velocity: Vec3,
    pub is_visible: bool,
}

impl Mind<'_> {
    /// The nearest enemy who is fresh and close enough to fight, rather than run to or search for.
    pub fn hot_threat(&self) -> Option<Threat> {
        let errand = self
            .unit
            .errand
            .as_ref()
            .filter(|errand| errand.report.confirmed)?;
        let (profile, here, now) = (self.profile, self.position(), self.now);
        let is_wary = self.unit.cover.spot().is_some() || self.hangs_back();
        let reach = (FIGHTING_DISTANCE * profile.attack_range).max(if is_wary {
            profile.sight_range
        } else {
            0.0
        });
        let reach = reach
            + if self.unit.ranges.enemy.is_some() {
                LEEWAY
            } else {
                0.0
            };
        let patience = if is_wary {
            profile.lost_grace + PATIENCE + self.unit.morale.hiding * profile.max_cover_time
        } else {
            profile.lost_grace
        };
        let is_hot = |contact: &&Contact| {
            let is_held =
                errand.origin == Origin::Contact && (contact.held || contact.is_visible(now));
            if profile.is_ranged() {
                let is_near = contact.report.position.distance(here) < reach;
                is_held || (is_near && self.since(contact.report.time) <= patience)
            } else {
                is_held && contact.report.body() == errand.report.body()
            }
        };
        let hot = self.unit.beliefs.threats(f32::INFINITY, now).filter(is_hot);
        // Old news of a near enemy yields to fresh news of one a little further off.
        let contact = cheapest(hot, |c| {
            let loyalty = if c.report.body() == self.unit.ranges.enemy {
                LEEWAY
            } else {
                0.0
            };
            c.report.position.distance(here) + 1.5 * self.since(c.report.time) - loyalty
        })?;
        Some(Threat {
            body: contact.report.body()?,
            position: contact.expected_position(now),
            place: contact.expected_position(now) - Vec3::Y * contact.report.elevation,
            reach: self.reach_to(contact),
            velocity: contact.report.velocity,
            is_visible: contact.is_visible(now),
        })
    }
}
