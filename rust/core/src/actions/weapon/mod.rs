//! Taking aim at each think, and asking to attack at any step, so that the rate of fire owes
//! nothing to the think rate.

pub mod magazine;
pub mod steadiness;
pub mod turns;

use glam::Vec3;

use super::Intent;
use crate::agent::Agent;
use crate::base::geometry::Cone;
use crate::base::ids::{LONG_AGO, after};
use crate::base::random;
use crate::decision::Facts;
use crate::perception::Contact;
use crate::{BodyId, Time, UnitEvent};
use magazine::Magazine;
use steadiness::Steadiness;
use turns::Turn;

/// How much further he reaches by leaning. It makes up for the mesh's margin round a crate.
pub const LEAN: f32 = 0.75;
/// He starts to aim this far before a target comes into range.
const READY_MARGIN: f32 = 3.0;
/// With a friend in the way he looks again after this long.
const MASKED_PAUSE: f32 = 0.1;
/// A target whom he has left alone for this long gets another warning.
const WARNING_LASTS: f32 = 6.0;

const FRUITLESS_AFTER: f32 = 10.0;
/// A man who rushes a choke has his weapon up, and needs only this share of his time to react.
const RUSHING_REACTION: f32 = 0.3;

/// Where his friends truly are. Like spacing, it creates no belief.
pub trait Friends {
    fn mask(&self, place: Vec3) -> bool;
    fn are_within(&self, radius: f32, place: Vec3) -> bool;
}

pub struct Weapon {
    /// What he is aiming at, and since when.
    pub(super) aim: Option<(BodyId, Time)>,
    pub(super) next_attack: Time,
    pub(super) fired_at: Time,
    /// Since when a friend has stood in his line of fire.
    pub(super) masked_since: Option<Time>,
    /// Whom he last warned or attacked, and when.
    pub(super) warned: Option<(BodyId, Time)>,
    /// The attacks so far in this burst.
    pub(super) burst: u32,
    pub(super) magazine: Magazine,
    pub(super) steadiness: Steadiness,
    /// His place among those who want to attack his target, if their number is limited.
    pub(super) turn: Option<Turn>,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            aim: None,
            next_attack: LONG_AGO,
            fired_at: LONG_AGO,
            masked_since: None,
            warned: None,
            burst: 0,
            magazine: Magazine::default(),
            steadiness: Steadiness::default(),
            turn: None,
        }
    }
}

impl Weapon {
    pub fn target(&self) -> Option<BodyId> {
        self.aim.map(|(body, _)| body)
    }

    pub(super) fn aimed_since(&self) -> Option<Time> {
        self.aim.map(|(_, since)| since)
    }

    pub fn fired_at(&self) -> Time {
        self.fired_at
    }

    /// A warning counts as the start of an attack.
    pub(super) fn has_attacked_within(&self, me: Agent, seconds: f32) -> bool {
        self.warned
            .is_some_and(|(_, time)| me.since(time) < seconds)
    }

    pub fn magazine(&self) -> &Magazine {
        &self.magazine
    }

    /// How wide his next shot should go, in degrees.
    pub fn aim_error(&self, facts: &Facts) -> f32 {
        let (me, fire) = (facts.me, &facts.perception.dangers().fire);
        self.steadiness.wideness(me) * me.profile.initial_aim_error_degrees
            + fire.suppression(me) * me.profile.suppressed_aim_error_degrees
    }

    /// Whether he would attack, but as many as may are doing so.
    pub fn awaits_turn(&self) -> bool {
        self.turn.is_some_and(|turn| !turn.is_held)
    }

    /// Whether he has been shooting for a long time at the little that shows of his target.
    pub(super) fn is_fruitless(&self, facts: &Facts) -> bool {
        let Some((target, since)) = self.aim else {
            return false;
        };
        facts.me.since(since) > FRUITLESS_AFTER
            && in_view(facts, target).is_some_and(|it| !it.in_the_open && !it.report.is_static())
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
        rng: &mut fastrand::Rng,
    ) -> Option<Vec3> {
        let me = facts.me;
        let margin = intent.suppresses.map_or(READY_MARGIN, |_| 0.0);
        let objective = intent.may_attack.filter(|_| facts.rules().allow_fire());
        let contact = (intent.must_attack.or(foe).or(objective))
            .filter(|_| !intent.holds_fire && me.soldier.is_afield())
            .and_then(|body| in_view(facts, body))
            .filter(|contact| facts.reach_to(contact) <= me.profile.attack_range + margin);
        let target = contact.and_then(|contact| contact.report.body());
        if self.target() != target {
            let since = target.map(|body| (body, me.after(hesitation(me, rng))));
            (self.aim, self.masked_since, self.burst) = (since, None, 0);
        }
        self.steadiness.follow(me, foe.or(target));
        // A rifleman's turn would be wasted out of range, but a man who attacks by touch needs his to close in.
        let is_placed = |it: &&Contact| {
            !me.profile.is_ranged() || facts.reach_to(it) <= me.profile.attack_range
        };
        let wanted = contact
            .filter(|it| is_placed(it) && !it.report.is_static())
            .and_then(|it| it.report.body());
        let wanted = wanted.or(intent.suppresses.map(|(body, _)| body));
        self.queue_for(me, wanted.filter(|_| self.magazine.is_ready(me)));
        self.aim_point(facts)
            .or(intent.suppresses.map(|(_, place)| place))
    }

    /// The warning or the attack that is due in this step, if any.
    pub(super) fn fire(
        &mut self,
        facts: &Facts,
        intent: &Intent,
        delta: f32,
        friends: &impl Friends,
        rng: &mut fastrand::Rng,
    ) -> Option<UnitEvent> {
        let (me, profile) = (facts.me, facts.me.profile);
        if me.now < self.next_attack || self.awaits_turn() || !self.magazine.is_ready(me) {
            return None;
        }
        let (target, place, reaction_left) = match self.aim {
            Some((target, since)) => {
                let contact = in_view(facts, target)?;
                let range = profile.attack_range + if intent.leaning { LEAN } else { 0.0 };
                let place = (facts.reach_to(contact) <= range)
                    .then(|| contact.nearest_part(me.position(), me.now))?;
                let share = if facts.is_rushing() {
                    RUSHING_REACTION
                } else {
                    1.0
                };
                (
                    target,
                    place,
                    profile.reaction_time * share - me.since(since),
                )
            }
            None => intent
                .suppresses
                .map(|(target, place)| (target, place, 0.0))?,
        };
        let is_warned = self
            .warned
            .is_some_and(|(body, time)| body == target && me.since(time) < WARNING_LASTS);
        let warning = if is_warned || self.aim.is_none() {
            0.0
        } else {
            profile.attack_warning_time
        };
        let sights = Cone::new(me.soldier.eye_facing(), profile.aim_cone_degrees);
        if reaction_left > warning || !sights.contains(place - me.position()) {
            return None;
        }
        if profile.is_ranged() && friends.mask(place) {
            self.masked_since.get_or_insert(me.now);
            self.next_attack = me.after(MASKED_PAUSE);
            return None;
        }
        (self.masked_since, self.warned) =
            (None, self.aim.map(|_| (target, me.now)).or(self.warned));
        if warning > 0.0 {
            self.next_attack = me.after(warning);
            return Some(UnitEvent::AttackImminent(target));
        }
        self.spend_round(me, delta, rng);
        Some(match self.aim {
            Some(_) => UnitEvent::AttackRequested(target),
            None => UnitEvent::SuppressRequested(place),
        })
    }

    fn spend_round(&mut self, me: Agent, delta: f32, rng: &mut fastrand::Rng) {
        let profile = me.profile;
        self.magazine.spend(profile);
        self.burst = self
            .burst
            .saturating_add(1)
            .checked_rem(profile.burst_size)
            .unwrap_or(0);
        let pause = match profile.burst_size > 0 && self.burst == 0 {
            true => profile.burst_pause * random::between(rng, 0.75, 1.25),
            false => 0.0,
        };
        // Counting from when it was due keeps the length of a step out of the rate.
        let is_on_the_beat = me.since(self.next_attack) <= delta;
        let start = if is_on_the_beat {
            self.next_attack
        } else {
            me.now
        };
        self.next_attack = after(profile.attack_interval.max(pause), start);
    }
}

/// Draws nothing if it is off, so that a seed's other choices stay as they are.
fn hesitation(me: Agent, rng: &mut fastrand::Rng) -> f32 {
    match me.profile.reaction_spread {
        0.0 => 0.0,
        spread => spread * rng.f32(),
    }
}

fn in_view<'a>(facts: &Facts<'a>, body: BodyId) -> Option<&'a Contact> {
    facts
        .beliefs()
        .of(body)
        .filter(|contact| contact.is_visible(facts.me.now))
}
