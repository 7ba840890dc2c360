//! Taking aim at each think, and asking to attack at any step, so that the rate of fire owes
//! nothing to the think rate.

use glam::Vec3;

use super::Intent;
use crate::agent::Agent;
use crate::base::geometry::Cone;
use crate::base::ids::{LONG_AGO, after};
use crate::decision::Facts;
use crate::perception::Contact;
use crate::{BodyId, Time};

/// How much further he reaches by leaning. It makes up for the mesh's margin round a crate.
pub const LEAN: f32 = 0.75;
/// He starts to aim this far before a target comes into range.
const READY_MARGIN: f32 = 3.0;
/// With a friend in the way he looks again after this long.
const MASKED_PAUSE: f32 = 0.1;

pub struct Weapon {
    /// What he is aiming at, and since when.
    pub(super) aim: Option<(BodyId, Time)>,
    pub(super) next_attack: Time,
    pub(super) fired_at: Time,
    /// Since when a friend has stood in his line of fire.
    pub(super) masked_since: Option<Time>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            aim: None,
            next_attack: LONG_AGO,
            fired_at: LONG_AGO,
            masked_since: None,
        }
    }
}

impl Weapon {
    pub fn target(&self) -> Option<BodyId> {
        self.aim.map(|(body, _)| body)
    }

    pub fn fired_at(&self) -> Time {
        self.fired_at
    }

    /// Whether a friend has been in his line of fire for longer than `seconds`.
    pub(super) fn is_masked_for(&self, me: Agent, seconds: f32) -> bool {
        self.masked_since
            .is_some_and(|time| me.since(time) > seconds)
    }

    /// Where he believes that his target is by now, while he can see it.
    pub(super) fn aim_point(&self, facts: &Facts) -> Option<Vec3> {
        Some(in_view(facts, self.target()?)?.nearest_part(facts.me.position(), facts.me.now))
    }

    /// Settles what he aims at, and gives where that is.
    pub(super) fn take_aim(
        &mut self,
        facts: &Facts,
        intent: &Intent,
        foe: Option<BodyId>,
    ) -> Option<Vec3> {
        let me = facts.me;
        let objective = intent.may_attack.filter(|_| facts.rules().allow_fire());
        let contact = (intent.must_attack.or(foe).or(objective))
            .filter(|_| !intent.holds_fire && me.soldier.is_afield())
            .and_then(|body| in_view(facts, body))
            .filter(|contact| facts.reach_to(contact) <= me.profile.attack_range + READY_MARGIN);
        let target = contact.and_then(|contact| contact.report.body());
        if self.target() != target {
            (self.aim, self.masked_since) = (target.map(|body| (body, me.now)), None);
        }
        self.aim_point(facts)
    }

    pub(super) fn fire(
        &mut self,
        facts: &Facts,
        is_leaning: bool,
        delta: f32,
        is_masked: impl FnOnce(Vec3) -> bool,
    ) -> Option<BodyId> {
        let (me, profile) = (facts.me, facts.me.profile);
        let (target, aiming_since) = self.aim?;
        if me.now < self.next_attack || me.since(aiming_since) < profile.reaction_time {
            return None;
        }
        let contact = in_view(facts, target)?;
        let place = contact.nearest_part(me.position(), me.now);
        let range = profile.attack_range + if is_leaning { LEAN } else { 0.0 };
        let sights = Cone::new(me.soldier.eye_facing(), profile.aim_cone_degrees);
        if facts.reach_to(contact) > range || !sights.contains(place - me.position()) {
            return None;
        }
        if profile.is_ranged() && is_masked(place) {
            self.masked_since.get_or_insert(me.now);
            self.next_attack = me.after(MASKED_PAUSE);
            return None;
        }
        // Counting from when it was due keeps the length of a step out of the rate.
        let is_on_the_beat = me.since(self.next_attack) <= delta;
        self.next_attack = after(
            profile.attack_interval,
            if is_on_the_beat {
                self.next_attack
            } else {
                me.now
            },
        );
        self.masked_since = None;
        Some(target)
    }
}

fn in_view<'a>(facts: &Facts<'a>, body: BodyId) -> Option<&'a Contact> {
    facts
        .beliefs()
        .of(body)
        .filter(|contact| contact.is_visible(facts.me.now))
}
