//! A leader and his own men: sending them after a report, and standing them down.

use glam::Vec3;

use super::roll::Roll;
use super::{LONGEST_SILENCE, crossed_in_the_air};
use crate::agent::Agent;
use crate::command::channel::Channel;
use crate::command::message::{Ask, Content, Workload};
use crate::command::{Cause, Job, Proposal, Tasking};
use crate::hunt::HuntOrder;
use crate::perception::Report;
use crate::{BodyId, Source, Time, UnitId};

/// Noises closer together than this are one noise, such as a run of footsteps.
const SAME_NOISE: f32 = 3.0;

/// The report that his squad is out on.
pub struct Assignment {
    pub report: Report,
    /// The men who owe him an all clear, and since when.
    pub out: Vec<(UnitId, Time)>,
    pub renewed_at: Time,
    pub is_hunt: bool,
}

/// The last glimpse or noise in his squad that he left to one man.
pub struct Glimpse {
    pub scout: Option<UnitId>,
    pub time: Time,
}

#[derive(Default)]
pub struct OwnSquad {
    pub(super) assignment: Option<Box<Assignment>>,
    pub(super) last_glimpse: Option<Glimpse>,
    /// Whether his superior is waiting to hear that he is done.
    pub(super) owes_all_clear: bool,
}

impl OwnSquad {
    pub fn is_free(&self) -> bool {
        self.assignment.is_none()
    }

    /// A hunt gives way to any enemy who has been seen.
    pub fn workload(&self, job: Job) -> Workload {
        let of = |report, is_hunt| {
            if is_hunt {
                Workload::Checking
            } else {
                Workload::of(report)
            }
        };
        let of_men = self
            .assignment
            .as_ref()
            .map(|it| of(&it.report, it.is_hunt));
        of_men
            .max(job.pursued.map(|it| of(it, job.is_hunting)))
            .unwrap_or_default()
    }

    /// Makes a hunt its business, if it is free for that.
    pub fn take_hunt(&mut self, channel: &Channel, roll: &Roll, order: &HuntOrder) -> bool {
        let is_free = self.can_take(channel, roll, &order.report);
        if is_free {
            self.adopt(&order.report, order.until).is_hunt = true;
        }
        is_free
    }

    /// Whether a glimpse or noise is more than its witness should check alone.
    pub fn needs_more_than_a_scout(&mut self, me: Agent, report: &Report, is_own: bool) -> bool {
        if is_own && me.stays_in_command() {
            return false;
        }
        let (is_glimpse, last) = (report.source == Source::Glimpse, self.last_glimpse.as_ref());
        let is_second = last.is_some_and(|first| {
            let gap = (report.time - first.time).abs() as f32;
            gap <= me.profile.second_glimpse_window && (is_glimpse || gap >= SAME_NOISE)
        });
        if is_second || last.is_none_or(|first| me.since(first.time) >= SAME_NOISE) {
            self.last_glimpse = Some(Glimpse {
                scout: report.witness,
                time: report.time,
            });
        }
        is_second || (is_glimpse && (is_own || me.profile.squad_checks_every_glimpse))
    }

    pub fn is_scout(&self, man: UnitId) -> bool {
        self.last_glimpse
            .as_ref()
            .is_some_and(|glimpse| glimpse.scout == Some(man))
    }

    /// Whether it is free for this matter, or on it already.
    pub fn can_take(&self, channel: &Channel, roll: &Roll, report: &Report) -> bool {
        let job = channel.job;
        let has_anyone = channel.me.soldier.has_body() || roll.men_present().next().is_some();
        let is_on_it = self.matters(job).any(|matter| matter.same_matter(report));
        has_anyone && !job.is_committed() && (is_on_it || self.workload(job) < Workload::of(report))
    }

    /// Passes a report to his men, with a spot for each who is free to go. They come in by `via`.
    pub fn send(
        &mut self,
        channel: &mut Channel,
        roll: &Roll,
        report: &Report,
        via: Option<Vec3>,
        goes_too: bool,
    ) {
        let (me, marches) = (channel.me, !channel.job.is_committed());
        let is_rumour_in_a_fight = (self.assignment.as_ref()).is_some_and(|fight| {
            fight.report.confirmed && !report.confirmed && !fight.report.same_matter(report)
        });
        if is_rumour_in_a_fight || !(marches || report.confirmed) {
            return;
        }
        if marches {
            self.adopt(report, me.now);
        }
        if goes_too {
            channel.propose(Cause::Told, report, Some(Tasking { ordinal: 0, via }));
        }
        for (man, ordinal) in roll.men_present().zip(1..) {
            let goes = marches && !me.chart().seat(man).is_some_and(|seat| seat.stay_at_post);
            if goes || report.came_through(man) {
                self.expect_all_clear_from(man, me.now);
            }
            if !report.came_through(man) {
                let ask = if goes {
                    Ask::Go(Tasking { ordinal, via })
                } else {
                    Ask::Nothing
                };
                channel.send(man, Content::Sighting(channel.retell(report, ask)));
            }
        }
    }

    pub fn adopt(&mut self, report: &Report, now: Time) -> &mut Assignment {
        let assignment = self.assignment.get_or_insert_with(|| {
            Box::new(Assignment {
                report: report.clone(),
                out: Vec::new(),
                renewed_at: now,
                is_hunt: false,
            })
        });
        assignment.renewed_at = assignment.renewed_at.max(now);
        if report.supersedes(&assignment.report) {
            assignment.report.clone_from(report);
            assignment.is_hunt = false;
        }
        assignment
    }

    pub fn expect_all_clear_from(&mut self, man: UnitId, now: Time) {
        if let Some(assignment) = &mut self.assignment {
            assignment.out.retain(|&(unit, _)| unit != man);
            assignment.out.push((man, now));
        }
    }

    /// Stops waiting for a man who is back, dead or missing.
    pub fn release(&mut self, man: UnitId) {
        if let Some(glimpse) = &mut self.last_glimpse {
            glimpse.scout.take_if(|scout| *scout == man);
        }
        if let Some(assignment) = &mut self.assignment {
            assignment.out.retain(|&(unit, _)| unit != man);
        }
    }

    /// A man who answers the roll as idle is back, unless his answer crossed with his orders.
    pub fn note_idle(&mut self, me: Agent, man: UnitId) {
        if let Some(assignment) = &mut self.assignment {
            assignment
                .out
                .retain(|&(unit, sent_at)| unit != man || sent_at > crossed_in_the_air(me));
        }
    }

    pub fn review(&mut self, channel: &mut Channel) {
        let Some(assignment) = &self.assignment else {
            return;
        };
        if assignment.out.is_empty() && channel.job.pursued.is_none() {
            self.assignment = None;
        } else if channel.me.since(assignment.renewed_at) > LONGEST_SILENCE
            || !channel.is_live_matter(&assignment.report)
        {
            self.recall_men(channel);
        }
    }

    pub fn stand_down(&mut self, channel: &mut Channel, matter: &Report) {
        channel.proposals.push(Proposal::StandDown(matter.clone()));
        if self
            .assignment
            .as_ref()
            .is_some_and(|own| own.report.is_settled_by(matter))
        {
            self.recall_men(channel);
            self.owes_all_clear &= channel.job.has_own_contact;
        }
    }

    pub fn forget(&mut self, dead_enemy: BodyId) {
        self.assignment
            .take_if(|own| own.report.body() == Some(dead_enemy));
    }

    fn recall_men(&mut self, channel: &mut Channel) {
        if let Some(assignment) = self.assignment.take() {
            for (man, _) in assignment.out {
                channel.send(man, Content::Resume(assignment.report.clone()));
            }
        }
    }

    /// What his men are out on, and what he is after himself.
    fn matters<'a>(&'a self, job: Job<'a>) -> impl Iterator<Item = &'a Report> {
        self.assignment
            .iter()
            .map(|own| &own.report)
            .chain(job.pursued)
    }
}
