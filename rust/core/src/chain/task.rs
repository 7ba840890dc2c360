//! A leader and his own men: sending them after a report, and standing them down.

use glam::Vec3;

use super::message::{Ask, Content, News, Status, Tasking, Workload};
use super::reporting::Informant;
use crate::behaviour::Origin;
use crate::knowledge::Report;
use crate::mind::Mind;
use crate::{BodyId, Source, Time, UnitId};

/// A matter with no news for this long is dropped, whoever has yet to report.
pub const LONGEST_SILENCE: f32 = 120.0;
/// Noises closer together than this are one noise, such as a run of footsteps.
const SAME_NOISE: f32 = 3.0;

pub struct Task {
    pub(super) report: Report,
    /// The men who owe him an all clear, and since when.
    pub(super) out: Vec<(UnitId, Time)>,
    pub(super) renewed_at: Time,
}

/// The last glimpse or noise in his squad that he left to one man.
pub struct Glimpse {
    pub(super) scout: Option<UnitId>,
    pub(super) time: Time,
}

impl Mind<'_> {
    /// Whether a glimpse or noise is more than its witness should check alone.
    pub(super) fn glimpse_needs_squad(&mut self, report: &Report, from: Informant) -> bool {
        let is_own = from == Informant::Himself;
        if is_own && self.stays_in_command() {
            return false;
        }
        let is_glimpse = report.source == Source::Glimpse;
        let is_second = self.unit.desk.last_glimpse.as_ref().is_some_and(|first| {
            let gap = (report.time - first.time).abs() as f32;
            gap <= self.profile.second_glimpse_window && (is_glimpse || gap >= SAME_NOISE)
        });
        let is_first = self
            .unit
            .desk
            .last_glimpse
            .as_ref()
            .is_none_or(|first| self.since(first.time) >= SAME_NOISE);
        if is_first || is_second {
            self.unit.desk.last_glimpse = Some(Glimpse {
                scout: report.witness,
                time: report.time,
            });
        }
        is_second || (is_glimpse && (is_own || self.profile.squad_checks_every_glimpse))
    }

    pub(super) fn is_scout(&self, man: UnitId) -> bool {
        self.unit
            .desk
            .last_glimpse
            .as_ref()
            .is_some_and(|glimpse| glimpse.scout == Some(man))
    }

    pub(super) fn own_workload(&self) -> Workload {
        let task = self.unit.desk.task.as_ref().map(|task| &task.report);
        let errand = self.unit.errand.as_ref().map(|errand| &errand.report);
        task.into_iter()
            .chain(errand)
            .map(Workload::of)
            .max()
            .unwrap_or_default()
    }

    /// Whether his own squad is free for this matter, or on it already.
    pub(super) fn can_take(&self, report: &Report) -> bool {
        let task = self.unit.desk.task.as_ref();
        let is_on_it = task.is_some_and(|task| task.report.same_matter(report))
            || self
                .unit
                .errand
                .as_ref()
                .is_some_and(|errand| errand.report.same_matter(report));
        let has_anyone =
            self.unit.spec.body.is_some() || self.unit.desk.roll.men_present().next().is_some();
        has_anyone
            && !self.unit.is_committed()
            && (is_on_it || self.own_workload() < Workload::of(report))
    }

    /// Takes an order from above: through a squad below him if he has one free, else himself.
    pub(super) fn obey(&mut self, report: &Report, tasking: Tasking, superior: UnitId) {
        self.redraw_roll();
        let taken = if self.unit.desk.roll.has_squads() {
            self.log_order(report)
                .is_some_and(|index| self.dispatch(index))
        } else if self.can_take(report) && !self.squad_keeps_post() {
            if self.admit(report) || self.unit.desk.task.is_none() {
                self.lead_squad(report, tasking.via, true);
            }
            true
        } else {
            false
        };
        if taken {
            self.unit.desk.owes_all_clear = true;
        } else {
            self.send(
                superior,
                Content::Ok(Status {
                    declines: true,
                    ..self.own_status()
                }),
            );
        }
    }

    /// Passes a report to his men, with a spot for each who is free to go.
    pub(super) fn lead_squad(&mut self, report: &Report, via: Option<Vec3>, goes_too: bool) {
        let marches = !self.unit.is_committed();
        let task = self.unit.desk.task.as_ref();
        let is_rumour_in_a_fight = task.is_some_and(|task| {
            task.report.confirmed && !report.confirmed && !task.report.same_matter(report)
        });
        if is_rumour_in_a_fight || !(marches || report.confirmed) {
            return;
        }
        if marches {
            self.adopt_task(report);
        }
        if goes_too {
            self.offer_errand(Origin::Order, report, Some(Tasking { ordinal: 0, via }));
        }
        let men: Vec<UnitId> = self.unit.desk.roll.men_present().collect();
        for (index, man) in men.into_iter().enumerate() {
            let is_sentry = self
                .shared
                .chart
                .seat(man)
                .is_some_and(|seat| seat.stay_at_post);
            let goes = marches && !is_sentry;
            if goes || report.came_through(man) {
                self.expect_all_clear_from(man);
            }
            if !report.came_through(man) {
                let ask = if goes {
                    Ask::Go(Tasking {
                        ordinal: index + 1,
                        via,
                    })
                } else {
                    Ask::Nothing
                };
                self.send(
                    man,
                    Content::Sighting(News {
                        report: self.retell(report),
                        ask,
                    }),
                );
            }
        }
    }

    pub(super) fn adopt_task(&mut self, report: &Report) {
        let now = self.now;
        let desk = &mut self.unit.desk;
        let task = desk.task.get_or_insert_with(|| {
            Box::new(Task {
                report: report.clone(),
                out: Vec::new(),
                renewed_at: now,
            })
        });
        task.renewed_at = now;
        if report.supersedes(&task.report) {
            task.report.clone_from(report);
        }
    }

    pub(super) fn expect_all_clear_from(&mut self, man: UnitId) {
        if let Some(task) = &mut self.unit.desk.task {
            task.out.retain(|&(unit, _)| unit != man);
            task.out.push((man, self.now));
        }
    }

    pub(super) fn release_man(&mut self, man: UnitId) {
        self.unit.desk.last_glimpse.iter_mut().for_each(|glimpse| {
            glimpse.scout.take_if(|scout| *scout == man);
        });
        if let Some(task) = &mut self.unit.desk.task {
            task.out.retain(|&(unit, _)| unit != man);
        }
    }

    /// A man who answers the roll as idle is back, unless his answer crossed with his orders.
    pub(super) fn note_idle_man(&mut self, man: UnitId) {
        let crossed = self.after(-self.crossing_time());
        if let Some(task) = &mut self.unit.desk.task {
            task.out
                .retain(|&(unit, sent_at)| unit != man || sent_at > crossed);
        }
    }

    /// How long after sending an order he may still hear things said before it arrived.
    pub(super) fn crossing_time(&self) -> f32 {
        2.0 * self.profile.radio_delay + self.profile.reply_timeout / 2.0
    }

    pub(super) fn review_task(&mut self) {
        let Some(task) = &self.unit.desk.task else {
            return;
        };
        if task.out.is_empty() && self.unit.errand.is_none() {
            self.unit.desk.task = None;
        } else if self.since(task.renewed_at) > LONGEST_SILENCE
            || !self.is_live_matter(&task.report)
        {
            self.recall_men();
        }
    }

    /// Obeys "resume": whoever he sent after this matter goes back, unless he has contact.
    pub(super) fn stand_down(&mut self, matter: &Report) {
        self.close_incidents(|report| is_settled_by(report, matter), None);
        self.stand_own_squad_down(matter);
    }

    pub(super) fn stand_own_squad_down(&mut self, matter: &Report) {
        self.wind_down_errand(matter);
        let task = self.unit.desk.task.as_ref();
        if task.is_some_and(|task| is_settled_by(&task.report, matter)) {
            self.recall_men();
            self.unit.desk.owes_all_clear &= self.has_own_contact();
        }
    }

    pub(super) fn end_task_on(&mut self, dead_enemy: BodyId, informant: UnitId) {
        let men: Vec<UnitId> = self.unit.desk.roll.men_present().collect();
        for man in men.into_iter().filter(|&man| man != informant) {
            self.send(man, Content::EnemyDead(dead_enemy));
        }
        self.unit
            .desk
            .task
            .take_if(|task| task.report.body() == Some(dead_enemy));
    }

    fn recall_men(&mut self) {
        let Some(task) = self.unit.desk.task.take() else {
            return;
        };
        for (man, _) in task.out {
            self.send(man, Content::Resume(task.report.clone()));
        }
    }
}

/// Whether closing `matter` closes `report` too, which it does unless the report is newer.
fn is_settled_by(report: &Report, matter: &Report) -> bool {
    report.same_matter(matter) && !report.supersedes(matter)
}
