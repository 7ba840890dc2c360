//! Turns percepts and hearsay into beliefs, errands and reports.

use glam::Vec3;

use super::report::halved;
use super::{Contact, Report};
use crate::behaviour::Origin;
use crate::ids::since;
use crate::mind::Mind;
use crate::senses::{Percept, Shout};
use crate::{BodyId, Source, UnitEvent, UnitId};

/// A hit gives only a direction, so he looks for the attacker this far along it.
const GUESSED_ATTACKER_DISTANCE: f32 = 8.0;
/// A shout takes as long as a quick takedown.
const SHOUT_TIME: f32 = 0.5;
const SHOUT_PAUSE: f32 = 5.0;

impl Mind<'_> {
    /// Handles everything that he has perceived since the last step.
    pub fn perceive(&mut self) {
        for percept in std::mem::take(&mut self.unit.percepts) {
            match percept {
                Percept::Enemy(sighting) => self.see(&sighting),
                Percept::FallenEnemy(body) => self.see_enemy_dead(body),
                Percept::FallenAlly(corpse) => self.see_ally_dead(&corpse),
                Percept::Noise {
                    position,
                    elevation,
                    time,
                } => {
                    self.emit(UnitEvent::NoiseHeard(position));
                    let noise = Report::new(Source::Noise, position, Some(self.id), time);
                    self.suspect(&self.grounded(Report { elevation, ..noise }));
                }
                Percept::Hit { attacker, toward } => self.take_hit(attacker, toward),
                Percept::Warning { from, report } => self.take_warning(from, &report),
                Percept::Squadmate { unit, position } => self.find_present(unit, position),
                Percept::Camera(report) => {
                    let report = self.grounded(report);
                    if self.believe(&report) {
                        self.act_on_camera(&report);
                    }
                }
            }
            self.weigh_proposals();
        }
    }

    /// Lets time work on what he knows.
    pub fn review_beliefs(&mut self) {
        let (profile, now) = (self.profile, self.now);
        self.unit.awareness.decay(profile, now);
        let unreported = self.drain_meters();

        let (factions, side) = (&self.shared.factions, self.unit.spec.faction);
        let mut lost = self.unit.beliefs.forget(|contact| {
            since(contact.report.time, now) > profile.memory_time
                || contact
                    .report
                    .target
                    .is_some_and(|t| !factions.are_hostile(side, t.faction))
        });
        for contact in self.unit.beliefs.contacts_mut() {
            if contact.held
                && !contact.is_visible(now)
                && since(contact.seen_at, now) > profile.lost_grace
            {
                lost.push(contact.clone());
                contact.held = false;
            }
        }
        self.announce_lost(&lost);
        for report in unreported {
            self.raise_alarm(&report);
            self.weigh_proposals();
        }
    }

    /// Whether a report is about an enemy who, as far as he knows, is still alive.
    pub fn is_live_matter(&self, report: &Report) -> bool {
        report.target.is_none_or(|target| {
            self.shared
                .factions
                .are_hostile(self.unit.spec.faction, target.faction)
                && self.unit.beliefs.known_dead_since(target.body).is_none()
        })
    }

    /// Takes a report to heart, and says whether it is still worth acting on.
    pub fn believe(&mut self, report: &Report) -> bool {
        if let Some(body) = report.body().filter(|_| report.source != Source::Injected) {
            self.unit.beliefs.learn_alive(body, report.time);
        }
        if !self.is_live_matter(report) {
            return false;
        }
        let worth = if report.witness == Some(self.id) {
            report.strength
        } else {
            let on_map = self.unit.spec.body.is_some();
            let distance = if on_map {
                report.position.distance(self.position())
            } else {
                0.0
            };
            report.confidence(self.profile, self.now)
                * halved(distance, self.profile.hearsay_half_distance)
        };
        self.unit.beliefs.learn(report);
        if !report.is_fixture() {
            self.unit.awareness.decay(self.profile, self.now);
            self.unit.awareness.raise_to(worth);
            if report.is_grave() {
                self.unit.awareness.stay_wary(self.profile, self.now);
            }
        }
        true
    }

    /// A report as he would tell it to the next man.
    pub fn retell(&self, report: &Report) -> Report {
        report.passed_on(self.id, self.unit.awareness.level(), self.profile)
    }

    pub(super) fn see_clearly(&mut self, report: &Report, in_the_open: bool) {
        let Some(body) = report.body().filter(|_| self.believe(report)) else {
            return;
        };
        let Some(contact) = self.unit.beliefs.of_mut(body) else {
            return;
        };
        (contact.seen_at, contact.in_the_open) = (self.now, in_the_open);
        let gained = !std::mem::replace(&mut contact.held, true);
        if gained {
            let view = contact.view(self.id, self.profile, self.now);
            self.emit(UnitEvent::ContactGained(view));
        }
        if report.is_fixture() {
            return self.weigh_fixture(report);
        }
        let was_fighting = self.has_own_contact();
        self.offer_errand(Origin::Contact, report, None);
        if gained && !was_fighting {
            self.shout(report);
        }
        if gained || !was_fighting || self.quarry() == Some(body) {
            self.raise_alarm(report);
        }
    }

    /// Goes to check something uncertain that he perceived himself.
    pub(super) fn follow_hunch(&mut self, report: &Report) {
        if self.believe(report) {
            self.glance_at(report.position);
            self.offer_errand(Origin::Hunch, report, None);
        }
    }

    /// Ends the contacts of a dying man, so that each one gained is also lost.
    pub fn lose_contacts(&mut self) {
        let lost = self.unit.beliefs.forget(|contact| contact.held);
        self.announce_lost(&lost);
    }

    pub(super) fn announce_lost(&mut self, contacts: &[Contact]) {
        for contact in contacts.iter().filter(|contact| contact.held) {
            self.emit(UnitEvent::ContactLost(contact.view(
                self.id,
                self.profile,
                self.now,
            )));
        }
    }

    pub fn shout(&mut self, report: &Report) {
        if self.profile.shout_range == 0.0 || self.since(self.unit.team.shouted_at) < SHOUT_PAUSE {
            return;
        }
        self.unit.team.shouted_at = self.now;
        self.emit(UnitEvent::Shouted(report.view(
            self.id,
            self.profile,
            self.now,
        )));
        let (report, ends) = (self.retell(report), self.after(SHOUT_TIME));
        self.shared.shouts.push(Shout {
            speaker: self.id,
            report,
            ends,
        });
    }

    fn suspect(&mut self, report: &Report) {
        self.follow_hunch(report);
        if !self
            .unit
            .errand
            .as_ref()
            .is_some_and(|errand| errand.report.confirmed)
        {
            self.raise_alarm(report);
        }
    }

    fn take_hit(&mut self, attacker: Option<BodyId>, toward: Vec3) {
        self.unit.weapon.note_hit(attacker, self.now);
        self.flinch();
        let guess = self.position() + toward * GUESSED_ATTACKER_DISTANCE;
        self.glance_at(guess);
        if !attacker.is_some_and(|body| self.unit.beliefs.sees(body, self.now)) {
            let elevation = (self.elevation_of(guess)).unwrap_or(guess.y - self.position().y);
            let hit = Report::new(Source::Hit, guess, Some(self.id), self.now);
            self.suspect(&Report { elevation, ..hit });
        }
    }

    /// A shout, or the sight of an alerted ally.
    fn take_warning(&mut self, from: UnitId, report: &Report) {
        let is_news = self.unit.beliefs.is_news(report) && !report.came_through(self.id);
        if !is_news || !self.believe(report) {
            return;
        }
        self.glance_at(report.position);
        if report.is_fixture() {
            self.mark_menacing(report);
        } else if report.witness == Some(from) {
            // Only the witness himself draws men after him, or one runner would empty the base.
            self.act_on_warning(from, report);
        }
    }
}
