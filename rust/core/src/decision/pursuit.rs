//! The one matter that has taken a man from his standing job.

use glam::Vec3;

use super::Facts;
use super::Siege;
use crate::agent::Agent;
use crate::command::{Cause, Tasking};
use crate::hunt::HuntOrder;
use crate::perception::Report;
use crate::{Profile, Source, Time};

const ENTRY_POINT_REACHED: f32 = 4.5;
/// On foot, a search with no hunt behind it goes this many times `search_radius`.
const LOCAL_REACH: f32 = 2.0;
/// His commander's last news of a man may be this much older than his own.
const SAME_SIGHTING: Time = 3.0;

/// He goes to its place, fights whoever is there, and searches if nobody is.
pub struct Pursuit {
    pub cause: Cause,
    /// The newest that he knows of it.
    pub report: Report,
    pub tasking: Tasking,
    pub began: Time,
    pub is_searching: bool,
    pub siege: Option<Siege>,
    /// A killing ground that has barred his way to it, or sent him a long way round.
    pub choke: Option<Vec3>,
    /// His part in a hunt for its enemy.
    pub hunt: Option<Box<HuntOrder>>,
    /// When he will drop it, having been told to resume.
    pub(super) ends_at: Option<Time>,
}

impl Pursuit {
    pub(super) fn new(cause: Cause, report: Report, tasking: Tasking, began: Time) -> Self {
        Self {
            cause,
            report,
            tasking,
            began,
            is_searching: false,
            siege: None,
            choke: None,
            hunt: None,
            ends_at: None,
        }
    }

    pub fn is_own_contact(&self) -> bool {
        self.cause == Cause::Contact
    }

    /// Whether he is after a confirmed enemy, and not yet reduced to searching for him.
    pub fn is_fight(&self) -> bool {
        self.report.confirmed && !self.is_searching
    }

    /// The report to spread a belief from and how far, if he is to search by the map.
    pub fn trail(&self, profile: &Profile) -> Option<(&Report, f32)> {
        if let Some(order) = &self.hunt {
            return Some((&order.report, profile.hunt_range));
        }
        let is_after_a_man = (self.report.confirmed && !self.report.is_static())
            || self.report.source == Source::Trick;
        (self.is_searching && is_after_a_man && profile.hunt_time_factor > 0.0)
            .then_some((&self.report, LOCAL_REACH * profile.search_radius))
    }

    /// Takes his part in a hunt, unless it is for someone else or he has seen the man since.
    pub(super) fn join_hunt(&mut self, order: Box<HuntOrder>) {
        let is_outdated =
            self.report.is_sighting() && self.report.time > order.report.time + SAME_SIGHTING;
        if self.report.same_matter(&order.report) && !is_outdated {
            (self.hunt, self.ends_at) = (Some(order), None);
        }
    }

    pub(super) fn has_ended(&self, now: Time) -> bool {
        self.ends_at.is_some_and(|time| time <= now)
    }

    /// Sets it to end, if he was only sent on it and has no newer news than `matter`.
    pub(super) fn wind_down(&mut self, matter: &Report, ends_at: Time) {
        if !self.is_own_contact()
            && self.report.same_matter(matter)
            && self.report.time <= matter.time
        {
            self.ends_at.get_or_insert(ends_at);
        }
    }

    /// Takes more news of the same matter. If that is newer, and he `is_redirected`, it stops being
    /// his own contact.
    pub(super) fn refresh(
        &mut self,
        me: Agent,
        cause: Cause,
        report: &Report,
        tasking: Option<Tasking>,
        is_redirected: bool,
    ) {
        if let Some(Tasking { ordinal, via }) = tasking {
            self.tasking = Tasking {
                ordinal,
                via: via.or(self.tasking.via),
            };
        }
        let has_fresh_word =
            self.report.confirmed && me.since(self.report.time) <= me.profile.lost_grace;
        let is_too_weak = (has_fresh_word && !report.confirmed)
            || (cause == Cause::Gunfire && self.cause != cause);
        if is_too_weak {
            return;
        }
        let is_newer = report.time > self.report.time;
        self.cause = if is_newer && is_redirected {
            cause
        } else {
            self.cause.max(cause)
        };
        self.report.update(report);
        if is_newer {
            (self.is_searching, self.ends_at) = (false, None);
            self.hunt.take_if(|_| report.confirmed);
        }
    }

    /// Forgets the place that he was told to come in by, once he is there, or under fire, or finds
    /// it a long way round.
    pub(super) fn review_entry_point(&mut self, facts: &Facts) {
        let (here, place, navigator) = (facts.me.position(), self.report.position, facts.navigator);
        self.tasking.via.take_if(|&mut via| {
            via.distance(here) < ENTRY_POINT_REACHED
                || place.distance(here) < 0.8 * place.distance(via)
                || facts.perception.hit_at() > self.began
                || navigator.progress().has_failed()
                || navigator.is_journey_longer_than(here, 2.0 * via.distance(here) + 10.0)
        });
    }
}
