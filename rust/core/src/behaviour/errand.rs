//! The one matter that has taken a unit from his standing job: going to it, fighting, searching.

use glam::Vec3;

use super::priority::Urgency;
use super::search::Search;
use super::{Activity, Controller};
use crate::chain::Tasking;
use crate::geometry::{cheapest, crowd_offset};
use crate::ids::since;
use crate::knowledge::Report;
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{BodyId, Source, Time};

/// He stops and turns to a hunch before he walks over, which warns the player.
const LISTENING_TIME: f32 = 0.7;
const SPOT_SPACING: f32 = 2.2;
/// He stops this short of a fallen man, whose collider the game may have left standing.
const BESIDE_A_BODY: f32 = 1.5;
const WAY_IN_REACHED: f32 = 4.5;
const LONGEST_STAND_DOWN: f32 = 1.5;
/// When his enemy falls he turns to another that he has had news of this lately.
const NEXT_ENEMY_AGE: f32 = 8.0;
const STEALTH_SLOWDOWN: f32 = 0.4;

/// What set him on it, weakest claim first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The sound of an ally's fight.
    Fight,
    /// His own glimpse, noise, hit or found body.
    Hunch,
    /// A superior's order or an ally's warning.
    Order,
    /// His own clear sighting.
    Contact,
}

/// What news calls for. It is weighed once that news has been dealt with.
pub enum Proposal {
    Errand(Origin, Report, Option<Tasking>),
    WindDown(Report),
    Glance(Vec3),
    FightOver,
}

pub struct Errand {
    pub origin: Origin,
    pub report: Report,
    pub tasking: Tasking,
    pub began: Time,
    pub search: Option<Search>,
    /// When he will drop it, having been told to resume.
    pub(super) ends_at: Option<Time>,
}

impl Mind<'_> {
    pub fn has_own_contact(&self) -> bool {
        self.unit
            .errand
            .as_ref()
            .is_some_and(|errand| errand.origin == Origin::Contact)
    }

    pub fn quarry(&self) -> Option<BodyId> {
        self.unit.errand.as_ref()?.report.body()
    }

    pub fn offer_errand(&mut self, origin: Origin, report: &Report, tasking: Option<Tasking>) {
        self.proposals
            .push(Proposal::Errand(origin, report.clone(), tasking));
    }

    pub fn wind_down_errand(&mut self, matter: &Report) {
        self.proposals.push(Proposal::WindDown(matter.clone()));
    }

    pub fn glance_at(&mut self, place: Vec3) {
        self.proposals.push(Proposal::Glance(place));
    }

    pub fn weigh_proposals(&mut self) {
        for proposal in std::mem::take(&mut self.proposals) {
            match proposal {
                Proposal::Errand(origin, report, tasking) => {
                    self.weigh_errand(origin, &report, tasking)
                }
                Proposal::WindDown(matter) => self.wind_down(&matter),
                Proposal::Glance(place) => self.glance(place),
                Proposal::FightOver => {
                    _ = self
                        .unit
                        .errand
                        .take_if(|errand| errand.origin == Origin::Fight)
                }
            }
        }
    }

    /// Takes up a matter if it outranks the one in hand, or is fresh news of it.
    fn weigh_errand(&mut self, origin: Origin, report: &Report, tasking: Option<Tasking>) {
        if self.unit.spec.body.is_none() {
            return;
        }
        if origin != Origin::Contact && self.unit.is_committed() {
            return self.glance(report.position);
        }
        if let Some(errand) = &self.unit.errand {
            // A searcher follows any new sign, near or far, as part of the same search.
            let is_a_sign = origin == Origin::Hunch && errand.search.is_some();
            if is_a_sign || errand.report.same_matter(report) {
                return self.refresh_errand(origin, report, tasking);
            }
            let present = Urgency::of(errand.origin, errand.report.confirmed);
            let is_newer_lead = origin == errand.origin && origin <= Origin::Hunch;
            if Urgency::of(origin, report.confirmed) <= present && !is_newer_lead {
                return;
            }
        }
        self.begin_errand(origin, report, tasking.unwrap_or_default());
    }

    /// Drops an errand that he was sent on, each man after a pause of his own.
    fn wind_down(&mut self, matter: &Report) {
        let pause = self.random(0.0, LONGEST_STAND_DOWN);
        let ends_at = self.after(pause);
        if let Some(errand) = &mut self.unit.errand
            && errand.origin != Origin::Contact
            && errand.report.same_matter(matter)
            && errand.report.time <= matter.time
        {
            errand.ends_at.get_or_insert(ends_at);
        }
    }

    /// Keeps his errand on the enemy who matters most, and ends one that has lost its point.
    pub(super) fn review_errand(&mut self) {
        let Some(errand) = &self.unit.errand else {
            return;
        };
        let is_void = !self.is_live_matter(&errand.report);
        let is_dormant = self.unit.is_committed()
            && (errand.origin != Origin::Contact
                || (self.unit.conduct.controller != Controller::Errand
                    && !self.holds_any_threat()));
        let is_spent_turret = errand.report.is_fixture() && self.hot_threat().is_none();
        if is_dormant || is_spent_turret || errand.ends_at.is_some_and(|time| time <= self.now) {
            self.unit.errand = None;
        } else if errand.report.confirmed || is_void {
            match self.better_quarry(is_void) {
                Some((origin, report)) => self.begin_errand(origin, &report, Tasking::default()),
                None if is_void => self.unit.errand = None,
                None => {}
            }
        }
    }

    pub(super) fn run_errand(&mut self) {
        self.review_way_in();
        let threat = self.hot_threat();
        let Some(errand) = &mut self.unit.errand else {
            return;
        };
        if let Some(threat) = threat {
            errand.search = None;
            return self.fight(threat);
        }
        let is_searching = errand.search.is_some();
        self.unit.ranges.enemy = None;
        if let Some(post) = self.held_position() {
            self.watch_from(post);
        } else if is_searching {
            self.search();
        } else {
            self.approach();
        }
    }

    /// His running speed, less what his stealth costs.
    pub fn stalking_speed(&self) -> f32 {
        self.profile.run_speed * (1.0 - STEALTH_SLOWDOWN * self.unit.morale.stealth)
    }

    /// The place that he was told to come in by, so as to arrive from another side.
    pub fn way_in(&self) -> Option<Vec3> {
        self.unit.errand.as_ref()?.tasking.via
    }

    /// He forgets the way in once he is there, or under fire, or finds it a long way round.
    fn review_way_in(&mut self) {
        let (Some(via), Some(errand)) = (self.way_in(), &self.unit.errand) else {
            return;
        };
        let (here, place) = (self.position(), errand.report.position);
        let is_done = via.distance(here) < WAY_IN_REACHED
            || place.distance(here) < 0.8 * place.distance(via)
            || self.unit.weapon.hit_at > errand.began
            || self.unit.navigator.progress().has_failed()
            || self.way_is_longer_than(2.0 * via.distance(here) + 10.0);
        if let Some(errand) = self.unit.errand.as_mut().filter(|_| is_done) {
            errand.tasking.via = None;
        }
    }

    fn holds_any_threat(&self) -> bool {
        self.unit
            .beliefs
            .contacts()
            .any(|contact| contact.held && contact.is_threat())
    }

    fn begin_errand(&mut self, origin: Origin, report: &Report, tasking: Tasking) {
        // A change of enemy in mid-fight is still the same fight.
        let began = self
            .unit
            .errand
            .as_ref()
            .filter(|_| self.unit.is_fighting())
            .map_or(self.now, |e| e.began);
        let report = report.clone();
        self.unit.errand = Some(Box::new(Errand {
            origin,
            report,
            tasking,
            began,
            search: None,
            ends_at: None,
        }));
    }

    fn refresh_errand(&mut self, origin: Origin, report: &Report, tasking: Option<Tasking>) {
        let is_lost = self.hot_threat().is_none();
        let (grace, now) = (self.profile.lost_grace, self.now);
        let Some(errand) = &mut self.unit.errand else {
            return;
        };
        if let Some(Tasking { ordinal, via }) = tasking {
            errand.tasking = Tasking {
                ordinal,
                via: via.or(errand.tasking.via),
            };
        }
        let is_newer = report.time > errand.report.time;
        let has_fresh_word = errand.report.confirmed && since(errand.report.time, now) <= grace;
        let is_too_weak = (has_fresh_word && !report.confirmed)
            || (origin == Origin::Fight && errand.origin != origin);
        if is_too_weak {
            return;
        }
        // Told where the man he lost has gone, he runs there like anyone else who was told.
        let was_told = is_newer && is_lost && origin == Origin::Order && report.confirmed;
        errand.origin = if was_told {
            Origin::Order
        } else {
            errand.origin.max(origin)
        };
        errand.report.update(report);
        if is_newer {
            (errand.search, errand.ends_at) = (None, None);
        }
    }

    /// Another enemy to be after: the one in his sights, else a nearby one if his own is gone.
    fn better_quarry(&self, quarry_is_gone: bool) -> Option<(Origin, Report)> {
        let (beliefs, now, quarry) = (&self.unit.beliefs, self.now, self.quarry());
        if let Some(foe) = self.unit.weapon.foe {
            return (quarry != Some(foe))
                .then_some((Origin::Contact, beliefs.of(foe)?.report.clone()));
        }
        let has_fresh_word = |body| {
            beliefs
                .threats(self.profile.lost_grace, now)
                .any(|c| c.report.body() == Some(body))
        };
        if !quarry_is_gone && quarry.is_some_and(has_fresh_word) {
            return None;
        }
        let oldest = if quarry_is_gone {
            NEXT_ENEMY_AGE
        } else {
            self.profile.lost_grace
        };
        let distance = |position: Vec3| position.distance(self.position());
        let has_seen = |seen_at| since(seen_at, now) <= NEXT_ENEMY_AGE;
        let candidates = beliefs.threats(oldest, now).filter(|contact| {
            let could_shoot = self.profile.is_ranged()
                && distance(contact.report.position) < self.profile.sight_range;
            has_seen(contact.seen_at) || (could_shoot && !self.unit.is_committed())
        });
        let next = cheapest(candidates, |contact| distance(contact.report.position))?;
        Some((
            if has_seen(next.seen_at) {
                Origin::Contact
            } else {
                Origin::Order
            },
            next.report.clone(),
        ))
    }

    fn approach(&mut self) {
        let Some(errand) = &self.unit.errand else {
            return;
        };
        let (place, Tasking { ordinal, via }) = (errand.report.place(), errand.tasking);
        let (source, sign) = (errand.report.source, errand.report.position);
        if errand.origin == Origin::Hunch && self.since(errand.began) < LISTENING_TIME {
            self.doing(Activity::Listening);
            return self.face(sign);
        }
        let runs = errand.report.confirmed || errand.origin == Origin::Fight;
        let speed = if runs {
            self.stalking_speed()
        } else {
            self.profile.walk_speed
        };
        self.doing(Activity::Approaching);
        if let Some(via) = via {
            self.go(Destination::new(via, speed));
            return;
        }
        let spot = self.beside(place, crowd_offset(ordinal, SPOT_SPACING));
        let progress = self.go(Destination::new(spot, speed).loosely(SPOT_SPACING));
        let is_over_a_body =
            source == Source::Body && place.distance(self.position()) < BESIDE_A_BODY;
        if progress.is_over() || is_over_a_body {
            self.begin_search(if progress.has_failed() {
                self.position()
            } else {
                place
            });
            self.doing(Activity::LookingAround);
        }
    }
}
