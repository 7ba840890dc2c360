//! Choosing an enemy, keeping to him, and taking aim.

use glam::Vec3;

use crate::geometry::cheapest;
use crate::ids::LONG_AGO;
use crate::knowledge::Contact;
use crate::mind::Mind;
use crate::{BodyId, Time};

/// He changes target only for one this much nearer.
const LOYALTY: f32 = 0.5;
/// Someone who has just hit him counts as this much nearer.
const GRUDGE: f32 = 0.75;
/// So does someone with no cover.
const EASY_MARK: f32 = 0.55;
/// And the man whom his leader calls out, so that the squad's fire tells on one enemy at a time.
const CALLED_OUT: f32 = 0.62;
const GRUDGE_TIME: f32 = 3.0;
/// He starts to aim this far before a target comes into range.
const READY_MARGIN: f32 = 3.0;

pub struct Weapon {
    /// The visible enemy whom he has chosen.
    pub foe: Option<BodyId>,
    pub fired_at: Time,
    pub hit_at: Time,
    pub last_attacker: Option<BodyId>,
    /// What he is aiming at, which may be an obstacle instead, and since when.
    pub(super) aim: Option<(BodyId, Time)>,
    pub(super) next_attack: Time,
    /// Since when a friend has stood in his line of fire.
    pub(super) masked_since: Option<Time>,
    /// Since when he has been unable to get at his enemy.
    pub(super) stalled_since: Option<Time>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            foe: None,
            fired_at: LONG_AGO,
            hit_at: LONG_AGO,
            last_attacker: None,
            aim: None,
            next_attack: LONG_AGO,
            masked_since: None,
            stalled_since: None,
        }
    }
}

impl Weapon {
    pub fn target(&self) -> Option<BodyId> {
        self.aim.map(|(body, _)| body)
    }

    pub fn fought_at(&self) -> Time {
        self.fired_at.max(self.hit_at)
    }

    pub fn note_hit(&mut self, attacker: Option<BodyId>, now: Time) {
        (self.last_attacker, self.hit_at) = (attacker, now);
    }
}

impl Mind<'_> {
    pub fn pick_foe(&mut self) {
        let weapon = &self.unit.weapon;
        let attacker = weapon
            .last_attacker
            .filter(|_| self.since(weapon.hit_at) < GRUDGE_TIME);
        let cost = |contact: &&Contact| {
            let body = contact.report.body();
            contact.report.position.distance(self.position())
                * if body == weapon.foe.or(self.quarry()) {
                    LOYALTY
                } else {
                    1.0
                }
                * if body == self.unit.team.part.mark {
                    CALLED_OUT
                } else {
                    1.0
                }
                * if body == attacker { GRUDGE } else { 1.0 }
                * if contact.in_the_open { EASY_MARK } else { 1.0 }
        };
        let visible = self
            .unit
            .beliefs
            .contacts()
            .filter(|c| c.is_threat() && c.is_visible(self.now));
        self.unit.weapon.foe = cheapest(visible, cost).and_then(|contact| contact.report.body());
    }

    /// How far his attack on a contact would have to carry.
    pub fn reach_to(&self, contact: &Contact) -> f32 {
        contact.reach(self.position(), self.profile.height, self.now)
    }

    /// Settles what he aims at, and returns where that is.
    pub fn take_aim(&mut self) -> Option<Vec3> {
        let (intent, here) = (&self.unit.intent, self.position());
        let choice = intent
            .must_attack
            .or(self.unit.weapon.foe)
            .or(intent.may_attack);
        let aim = choice
            .filter(|_| !intent.holds_fire && self.unit.is_afield())
            .and_then(|body| {
                let contact = self
                    .unit
                    .beliefs
                    .of(body)
                    .filter(|contact| contact.is_visible(self.now))?;
                let place = contact.nearest_part(here, self.now);
                (self.reach_to(contact) <= self.profile.attack_range + READY_MARGIN)
                    .then_some((body, place))
            });
        let weapon = &mut self.unit.weapon;
        if weapon.target() != aim.map(|(body, _)| body) {
            (weapon.aim, weapon.masked_since) = (aim.map(|(body, _)| (body, self.now)), None);
        }
        aim.map(|(_, place)| place)
    }

    /// Whether a friend has been in his line of fire for longer than `seconds`.
    pub(super) fn is_masked_for(&self, seconds: f32) -> bool {
        self.unit
            .weapon
            .masked_since
            .is_some_and(|time| self.since(time) > seconds)
    }
}
