//! A unit's contacts: the newest he knows of each target and each suspicious place.

use std::collections::VecDeque;

use glam::Vec3;

use super::IN_VIEW_TIME;
use super::report::{Report, Target};
use crate::base::geometry::{cheapest, nearest_on_segment, right_of};
use crate::base::ids::{LONG_AGO, since};

use crate::{BodyId, ContactView, Footprint, Profile, TargetKind, Time, UnitId};

const MOST_CONTACTS: usize = 12;
const MOST_REMEMBERED_DEAD: usize = 32;
/// A target of no priority is still attacked when there is no other.
const LEAST_PRIORITY: f32 = 1e-3;

#[derive(Clone, Debug)]
pub struct Contact {
    pub report: Report,
    /// When he last saw it clearly himself.
    pub seen_at: Time,
    /// Whether he has gained it and not yet lost it.
    pub held: bool,
    /// Whether, when he last saw it, little or nothing hid it.
    pub in_the_open: bool,
    /// For a turret: whether it has threatened him.
    pub menacing: bool,
    /// Whether he has since stood where it was, and found nothing.
    pub cold: bool,
}

impl Contact {
    pub fn is_visible(&self, now: Time) -> bool {
        since(self.seen_at, now) <= IN_VIEW_TIME
    }

    /// Whether it is an enemy worth fighting. Obstacles are a matter of the route.
    pub fn is_threat(&self) -> bool {
        self.report.confirmed
            && self.report.target.is_some_and(|target| match target.kind {
                TargetKind::Mobile => true,
                TargetKind::Turret { .. } => self.menacing,
                TargetKind::Obstacle { .. } => false,
            })
    }

    /// What its distance is divided by in a choice of targets.
    pub fn priority(&self) -> f32 {
        self.report
            .target
            .map_or(1.0, |target| target.priority.max(LEAST_PRIORITY))
    }

    /// Where it should be by now, bridging the moment between two looks.
    pub fn expected_position(&self, now: Time) -> Vec3 {
        self.report.position + self.report.velocity * since(self.report.time, now).min(IN_VIEW_TIME)
    }

    /// The two ends of an obstacle.
    pub fn span(&self) -> Option<(Vec3, Vec3)> {
        let target = self.report.target?;
        let TargetKind::Obstacle { width } = target.kind else {
            return None;
        };
        let half = right_of(target.facing) * width / 2.0;
        Some((self.report.position - half, self.report.position + half))
    }

    /// The part of it that someone at `from` would attack.
    pub fn nearest_part(&self, from: Vec3, now: Time) -> Vec3 {
        let on_span = |(left, right)| nearest_on_segment(from, left, right);
        self.span()
            .map_or_else(|| self.expected_position(now), on_span)
    }

    /// How far an attack on it must carry, from a man of `height` at `from`.
    pub fn reach(&self, from: Vec3, height: f32, now: Time) -> f32 {
        let feet = self.nearest_part(from, now);
        match self.report.target {
            // Its nearest part is on its outline already.
            Some(target) if self.span().is_some() => Target {
                footprint: Footprint::default(),
                ..target
            }
            .reach(feet, from, height),
            Some(target) => target.reach(feet, from, height),
            None => feet.distance(from),
        }
    }

    pub fn view(&self, believer: UnitId, profile: &Profile, now: Time) -> ContactView {
        ContactView {
            visible: self.is_visible(now),
            ..self.report.view(believer, profile, now)
        }
    }
}

#[derive(Default)]
pub struct Beliefs {
    pub(super) contacts: Vec<Contact>,
    pub(super) dead: VecDeque<(BodyId, Time)>,
}

impl Beliefs {
    pub fn contacts(&self) -> impl Iterator<Item = &Contact> + Clone {
        self.contacts.iter()
    }

    pub(super) fn contacts_mut(&mut self) -> impl Iterator<Item = &mut Contact> {
        self.contacts.iter_mut()
    }

    pub fn of(&self, body: BodyId) -> Option<&Contact> {
        self.contacts
            .iter()
            .find(|contact| contact.report.body() == Some(body))
    }

    pub(super) fn of_mut(&mut self, body: BodyId) -> Option<&mut Contact> {
        self.contacts
            .iter_mut()
            .find(|contact| contact.report.body() == Some(body))
    }

    pub fn sees(&self, body: BodyId, now: Time) -> bool {
        self.of(body).is_some_and(|contact| contact.is_visible(now))
    }

    /// The enemies he has had news of in the last `seconds`.
    pub fn threats(&self, seconds: f32, now: Time) -> impl Iterator<Item = &Contact> + Clone {
        self.contacts()
            .filter(move |c| c.is_threat() && !c.cold && since(c.report.time, now) <= seconds)
    }

    /// Whether he has gained an enemy, and not yet lost him.
    pub fn holds_any_threat(&self) -> bool {
        self.contacts()
            .any(|contact| contact.held && contact.is_threat())
    }

    pub fn saw_enemy_within(&self, seconds: f32, now: Time) -> bool {
        self.contacts()
            .any(|contact| contact.is_threat() && since(contact.seen_at, now) <= seconds)
    }

    pub fn is_news(&self, report: &Report) -> bool {
        self.index_of(report).is_none_or(|index| {
            let known = &self.contacts[index].report;
            (report.time, report.confirmed) > (known.time, known.confirmed)
        })
    }

    /// Records a report, unless he knows better already or has only held contacts to give up for it.
    pub(super) fn learn(&mut self, report: &Report) {
        if !self.is_news(report) {
            return;
        }
        if let Some(index) = self.index_of(report) {
            self.contacts[index].report.clone_from(report);
            self.contacts[index].cold = false;
            return;
        }
        if self.contacts.len() >= MOST_CONTACTS {
            let spare = self
                .contacts
                .iter()
                .enumerate()
                .filter(|(_, contact)| !contact.held);
            let stalest = cheapest(spare, |(_, contact)| {
                since(report.time, contact.report.time)
            });
            let Some((index, _)) = stalest else {
                return;
            };
            self.contacts.remove(index);
        }
        let report = report.clone();
        self.contacts.reserve_exact(1);
        self.contacts.push(Contact {
            report,
            seen_at: LONG_AGO,
            held: false,
            in_the_open: false,
            menacing: false,
            cold: false,
        });
    }

    /// Drops and returns the contacts for which `is_over` holds.
    pub(super) fn forget(&mut self, mut is_over: impl FnMut(&Contact) -> bool) -> Vec<Contact> {
        self.contacts
            .extract_if(.., |contact| is_over(contact))
            .collect()
    }

    /// When he learned that a body was dead, if he thinks it is.
    pub fn known_dead_since(&self, body: BodyId) -> Option<Time> {
        self.dead
            .iter()
            .find(|&&(dead, _)| dead == body)
            .map(|&(_, time)| time)
    }

    /// Records a death, and says whether it was news.
    pub(super) fn learn_dead(&mut self, body: BodyId, now: Time) -> bool {
        let is_news = self.known_dead_since(body).is_none();
        self.dead.retain(|&(dead, _)| dead != body);
        self.dead.truncate(MOST_REMEMBERED_DEAD - 1);
        self.dead.push_front((body, now));
        is_news
    }

    /// A sighting made after he learned of a death shows that the man is up again.
    pub(super) fn learn_alive(&mut self, body: BodyId, seen_at: Time) {
        self.dead
            .retain(|&(dead, time)| dead != body || seen_at <= time);
    }

    /// A bare place never overwrites what is known of a target, nor the other way round.
    fn index_of(&self, report: &Report) -> Option<usize> {
        let matches = |known: &Report| known.body() == report.body() && known.same_matter(report);
        self.contacts
            .iter()
            .position(|contact| matches(&contact.report))
    }
}
