//! What a soldier perceives and believes.
//!
//! [`senses`] alone see the true state of the world, and turn it into percepts. [`Perception`]
//! turns percepts and hearsay into beliefs, of which it is the only writer, and gives a
//! [`Stimulus`] for whatever calls for a response.

mod awareness;
mod beliefs;
mod casualties;
mod danger;
mod exposure;
mod hazards;
mod incoming;
mod interpret;
mod meter;
mod misgivings;
mod percept;
mod report;
mod saved;
pub mod senses;
mod stimulus;

use glam::Vec3;

pub use beliefs::{Beliefs, Contact};
pub use casualties::{Casualties, Casualty, KillingGround};
pub use danger::Dangers;
pub use exposure::{cover_lines, shot_line};
pub use hazards::{Hazard, Hazards};
pub use incoming::{Incoming, UnderFire};
pub use percept::{Corpse, Cry, Find, Percept, Shout, Sighting, Word};
pub use report::Report;
pub use stimulus::Stimulus;

use crate::agent::{Agent, Soldier};
use crate::base::ids::{LONG_AGO, since};
use crate::perception::misgivings::Misgivings;
use crate::{BodyId, Event, Profile, Rules, Source, Time, UnitEvent, UnitId};
use awareness::Awareness;
use meter::Meters;
use report::halved;
use senses::Eyes;

/// A crouching man's share of his standing height.
pub const CROUCH_SHARE: f32 = 0.55;
/// A target counts as in view this long after a look, which bridges one that misses.
const IN_VIEW_TIME: f32 = 0.35;

/// He remembers for this long where he saw an ally whom he might run to.
const HELPER_MEMORY: f32 = 5.0;

/// An ally who can fight, as he was seen.
pub struct Helper {
    pub unit: UnitId,
    pub position: Vec3,
    pub seen_at: Time,
}

pub struct Perception {
    eyes: Eyes,
    /// What has reached his senses, and has yet to be interpreted.
    percepts: Vec<Percept>,
    meters: Meters,
    beliefs: Beliefs,
    dangers: Dangers,
    awareness: Awareness,
    misgivings: Misgivings,
    hit_at: Time,
    last_attacker: Option<BodyId>,
    /// When he last had cause to think that the enemy had started a fight.
    provoked_at: Option<Time>,
    helpers: Vec<Helper>,
    /// The bodies that the game has made easier or harder for him to see, and by what factor.
    veils: Vec<(BodyId, f32)>,
}

impl Perception {
    /// `phase`, from 0 to 1, staggers his looks.
    pub fn new(profile: &Profile, phase: f32, now: Time) -> Self {
        Self {
            eyes: Eyes::new(profile, phase, now),
            percepts: Vec::new(),
            meters: Meters::default(),
            beliefs: Beliefs::default(),
            dangers: Dangers::default(),
            awareness: Awareness::default(),
            misgivings: Misgivings::default(),
            hit_at: LONG_AGO,
            last_attacker: None,
            provoked_at: None,
            helpers: Vec::new(),
            veils: Vec::new(),
        }
    }

    pub fn beliefs(&self) -> &Beliefs {
        &self.beliefs
    }

    /// How alert he is, 0 to 1.
    pub fn awareness(&self) -> f32 {
        self.awareness.level()
    }

    /// His sight meter for one target, 0 to 1.
    pub fn detection_of(&self, target: BodyId) -> f32 {
        self.meters.fill_of(target)
    }

    /// His fullest sight meter, 0 to 1.
    pub fn detection(&self) -> f32 {
        self.meters.fullest()
    }

    pub fn hit_at(&self) -> Time {
        self.hit_at
    }

    pub fn last_attacker(&self) -> Option<BodyId> {
        self.last_attacker
    }

    pub fn helpers(&self) -> &[Helper] {
        &self.helpers
    }

    pub fn is_provoked(&self, profile: &Profile, now: Time) -> bool {
        (self.provoked_at).is_some_and(|time| since(time, now) < profile.provoked_time)
    }

    /// His rules as they bind him now. Returning fire comes to holding it, or to being free.
    pub fn rules(&self, soldier: &Soldier, now: Time) -> Rules {
        match soldier.spec.rules() {
            Rules::ReturnFire if self.is_provoked(&soldier.spec.profile, now) => Rules::Free,
            Rules::ReturnFire => Rules::HoldFire,
            rules => rules,
        }
    }

    pub fn provoke(&mut self, time: Time) {
        self.provoked_at = Some(self.provoked_at.map_or(time, |last| last.max(time)));
    }

    /// What a body's visibility is multiplied by for him.
    pub fn visibility_of(&self, body: BodyId) -> f32 {
        let veil = self.veils.iter().find(|&&(veiled, _)| veiled == body);
        veil.map_or(1.0, |&(_, factor)| factor)
    }

    /// The bodies that the game has made harder for him to see.
    pub fn disguised(&self) -> impl Iterator<Item = BodyId> + '_ {
        let thick = self.veils.iter().filter(|&&(_, factor)| factor < 1.0);
        thick.map(|&(body, _)| body)
    }

    pub fn set_visibility_of(&mut self, body: BodyId, factor: f32) {
        self.veils.retain(|&(veiled, _)| veiled != body);
        self.veils.extend((factor != 1.0).then_some((body, factor)));
    }

    /// Keeps what the game has set, for a man who otherwise starts afresh.
    pub fn take_settings_from(&mut self, old: Self) {
        self.veils = old.veils;
    }

    /// A stunned man feels a blow when he comes to, and has missed everything else.
    pub fn miss_all_but_hits(&mut self) {
        self.percepts
            .retain(|percept| matches!(percept, Percept::Hit { .. }));
    }

    /// If a look is due, the seconds that it stands for.
    pub fn begin_look(&mut self, profile: &Profile, now: Time) -> Option<f32> {
        self.eyes.begin_look(profile, now)
    }

    pub fn receive(&mut self, percept: Percept) {
        self.percepts.push(percept);
    }

    pub fn has_percepts(&self) -> bool {
        !self.percepts.is_empty()
    }

    pub fn take_percepts(&mut self) -> Vec<Percept> {
        std::mem::take(&mut self.percepts)
    }

    /// Whether a report is about an enemy who, as far as he knows, is still alive.
    pub fn is_live_matter(&self, me: Agent, report: &Report) -> bool {
        report.target.is_none_or(|target| {
            me.is_hostile_to(target.faction) && self.beliefs.known_dead_since(target.body).is_none()
        })
    }

    /// Records a report, his own or hearsay, and says whether it is still worth acting on.
    pub fn believe(&mut self, me: Agent, report: &Report) -> bool {
        if let Some(body) = report.body().filter(|_| report.source != Source::Injected) {
            self.beliefs.learn_alive(body, report.time);
        }
        if !self.is_live_matter(me, report) {
            return false;
        }
        self.beliefs.learn(report);
        self.dangers.fire.note(me, report);
        self.misgivings.note(me, report);
        if !report.is_static() {
            self.awareness.decay(me.profile, me.now);
            self.awareness.raise_to(worth(me, report));
            if report.is_grave() {
                self.stay_wary(me);
            }
        }
        true
    }

    pub fn stay_wary(&mut self, me: Agent) {
        self.awareness.stay_wary(me.profile, me.now);
    }

    /// Being sent on a hunt makes him wary, however faint the word behind it.
    pub fn become_wary(&mut self, me: Agent) {
        self.awareness.raise_to(me.profile.wary_awareness);
        self.stay_wary(me);
    }

    /// A report as he would tell it to the next man.
    pub fn retell(&self, me: Agent, report: &Report) -> Report {
        report.passed_on(me.id, self.awareness(), me.profile)
    }

    /// Forgets a dead enemy, and says whether his death was news.
    pub fn learn_enemy_dead(&mut self, me: Agent, body: BodyId, events: &mut Vec<Event>) -> bool {
        let is_news = self.beliefs.learn_dead(body, me.now);
        if is_news {
            self.meters.discard(body);
            let lost = self
                .beliefs
                .forget(|contact| contact.report.body() == Some(body));
            announce_lost(me, &lost, events);
            if !lost.is_empty() && self.beliefs.threats(f32::INFINITY, me.now).next().is_none() {
                self.dangers.casualties.lift();
                self.end_incoming_fire();
            }
        }
        is_news
    }

    /// He has stood where this enemy was, and found nothing.
    pub fn mark_cold(&mut self, body: BodyId) {
        if let Some(contact) = self.beliefs.of_mut(body) {
            contact.cold = true;
        }
    }

    /// Records that a turret or an obstacle is his business.
    pub fn mark_menacing(&mut self, report: Report) -> Option<Stimulus> {
        let contact = self.beliefs.of_mut(report.body()?)?;
        let is_new = !std::mem::replace(&mut contact.menacing, true);
        Some(Stimulus::Menace {
            is_threat: contact.is_threat(),
            is_new,
            report,
        })
    }

    /// Lets time work on what he knows. Gives the glimpses that came to nothing more.
    pub fn review(&mut self, me: Agent, events: &mut Vec<Event>) -> Vec<Stimulus> {
        self.awareness.decay(me.profile, me.now);
        self.awareness
            .raise_to(me.common.factions.alert_level(me.faction()));
        self.helpers
            .retain(|helper| me.since(helper.seen_at) < HELPER_MEMORY);
        self.dangers.casualties.review(me);
        self.dangers.hazards.forget_spent(me.now);
        if self.is_provoked(me.profile, me.now) && self.beliefs.holds_any_threat() {
            self.provoke(me.now);
        }
        let unresolved = (self.meters.drain(me.profile, me.now).into_iter())
            .filter_map(|target| self.beliefs.of(target))
            .filter(|contact| !contact.report.confirmed)
            .map(|contact| Stimulus::UnresolvedGlimpse(contact.report.clone()))
            .collect();
        let mut lost = self.beliefs.forget(|Contact { report, .. }| {
            me.since(report.time) > me.profile.memory_time
                || report
                    .target
                    .is_some_and(|target| !me.is_hostile_to(target.faction))
        });
        for contact in self.beliefs.contacts_mut() {
            if contact.held
                && !contact.is_visible(me.now)
                && me.since(contact.seen_at) > me.profile.lost_grace
            {
                lost.push(contact.clone());
                contact.held = false;
            }
        }
        announce_lost(me, &lost, events);
        unresolved
    }

    /// Ends his contacts at once, because nothing lapses for a man who no longer looks.
    pub fn stop_looking(&mut self, me: Agent, events: &mut Vec<Event>) {
        announce_lost(me, &self.beliefs.forget(|contact| contact.held), events);
        self.meters = Meters::default();
    }

    pub fn forget_everything(&mut self) {
        (
            self.meters,
            self.beliefs,
            self.dangers,
            self.awareness,
            self.misgivings,
        ) = Default::default();
        (self.hit_at, self.last_attacker, self.provoked_at) = (LONG_AGO, None, None);
    }
}

/// The awareness that a report warrants. Hearsay is worth less with age and distance.
fn worth(me: Agent, report: &Report) -> f32 {
    if report.witness == Some(me.id) {
        return report.strength;
    }
    let distance = if me.soldier.has_body() {
        report.position.distance(me.position())
    } else {
        0.0
    };
    report.confidence(me.profile, me.now) * halved(distance, me.profile.hearsay_half_distance)
}

fn announce_lost(me: Agent, contacts: &[Contact], events: &mut Vec<Event>) {
    let views = (contacts.iter().filter(|contact| contact.held))
        .map(|contact| contact.view(me.id, me.profile, me.now));
    events.extend(views.map(|view| Event::Unit(me.id, UnitEvent::ContactLost(view))));
}
