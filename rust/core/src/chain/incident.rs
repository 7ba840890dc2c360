//! An officer's log of incidents: opening them, following who is on them, closing them.

use glam::Vec3;

use super::message::{Ask, Content, News, Status, Workload};
use super::reporting::Informant;
use super::task::LONGEST_SILENCE;
use crate::ids::{LONG_AGO, SquadId, since};
use crate::knowledge::Report;
use crate::mind::Mind;
use crate::{Source, Time, UnitId};

pub struct Incident {
    pub report: Report,
    /// Where the first to report it was. Help is the squad nearest to him.
    pub(super) origin: Vec3,
    pub(super) parties: Vec<Party>,
    pub(super) calls_everyone: bool,
    /// Whether it was handed down to him, so that there is nobody to pass it back to.
    pub(super) ordered: bool,
    pub(super) renewed_at: Time,
}

/// A squad's part in an incident.
pub struct Party {
    pub squad: SquadId,
    /// Whether he sent it, rather than heard from it unasked.
    pub is_helper: bool,
    pub has_confirmed: bool,
    pub standing: Standing,
    /// The time of the newest observation that it has been told or has told him.
    pub knows_of: Time,
    pub briefed_at: Time,
    pub via: Option<Vec3>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    OnIt,
    Clear,
    Silent,
}

impl Party {
    pub fn new(squad: SquadId, is_helper: bool) -> Self {
        let (knows_of, briefed_at, standing) = (LONG_AGO, LONG_AGO, Standing::OnIt);
        Self {
            squad,
            is_helper,
            has_confirmed: false,
            standing,
            knows_of,
            briefed_at,
            via: None,
        }
    }
}

impl Incident {
    pub fn helpers(&self) -> impl Iterator<Item = SquadId> + '_ {
        let sent = self.parties.iter().filter(|party| party.is_helper);
        sent.filter(|party| party.standing == Standing::OnIt)
            .map(|party| party.squad)
    }

    pub(super) fn party(&mut self, squad: SquadId) -> Option<&mut Party> {
        self.parties.iter_mut().find(|party| party.squad == squad)
    }

    /// Over when those who saw it have all found nothing, or when nobody is left on it.
    fn is_over(&self) -> bool {
        let mut witnesses = self
            .parties
            .iter()
            .filter(|p| !p.is_helper || p.has_confirmed)
            .peekable();
        let witnesses_clear =
            witnesses.peek().is_some() && witnesses.all(|p| p.standing == Standing::Clear);
        let has = |standing| self.parties.iter().any(|party| party.standing == standing);
        witnesses_clear || (has(Standing::Clear) && !has(Standing::OnIt))
    }
}

impl Mind<'_> {
    /// Files a report under its incident, which it opens if `may_open`. Returns the index.
    pub(super) fn log_report(
        &mut self,
        report: &Report,
        from: Informant,
        may_open: bool,
    ) -> Option<usize> {
        let own = self.shared.chart.squad_id(self.id)?;
        let (reporter, origin) = match from {
            Informant::Squad(squad) => {
                let subunit = self.unit.desk.roll.subunit(squad)?;
                subunit.status.workload = subunit.status.workload.max(Workload::of(report));
                (Some(squad), subunit.line.position)
            }
            Informant::Man(man) => (Some(own), self.unit.desk.roll.man(man)?.line.position),
            Informant::Himself => (Some(own), self.position()),
            Informant::Outsider => (None, report.position),
        };
        let calls_everyone = from == Informant::Himself
            && report.confirmed
            && self.profile.own_sighting_calls_all
            && self.stays_in_command();
        let (index, now) = (self.file(report, origin, may_open)?, self.now);
        let incident = &mut self.unit.desk.incidents[index];
        incident.calls_everyone |= calls_everyone;
        if let Some(squad) = reporter {
            if incident.party(squad).is_none() {
                incident.parties.push(Party::new(squad, false));
            }
            let party = incident.party(squad)?;
            party.has_confirmed |= report.confirmed;
            (party.standing, party.briefed_at) = (Standing::OnIt, now);
            party.knows_of = party.knows_of.max(report.time);
        }
        Some(index)
    }

    pub(super) fn log_order(&mut self, report: &Report) -> Option<usize> {
        let index = self.file(report, report.position, true)?;
        self.unit.desk.incidents[index].ordered = true;
        Some(index)
    }

    pub(super) fn note_squad_status(&mut self, squad: SquadId, status: Status) {
        let crossed = self.after(-self.crossing_time());
        let mut just_sent = false;
        for incident in &mut self.unit.desk.incidents {
            if status.declines {
                incident
                    .parties
                    .retain(|p| p.squad != squad || !p.is_helper || p.has_confirmed);
            } else if let Some(party) = incident.party(squad) {
                just_sent |= party.briefed_at > crossed;
                if status.workload == Workload::Idle && party.briefed_at <= crossed {
                    party.standing = Standing::Clear;
                }
            }
        }
        if let Some(subunit) = self.unit.desk.roll.subunit(squad) {
            let floor = if just_sent {
                subunit.status.workload
            } else {
                Workload::Idle
            };
            // A squad that declines for a reason he cannot see must not be asked again at once.
            let workload = if status.declines {
                Workload::Fighting
            } else {
                status.workload.max(floor)
            };
            subunit.status = Status { workload, ..status };
        }
    }

    pub(super) fn note_squad_clear(&mut self, squad: SquadId) {
        if let Some(subunit) = self.unit.desk.roll.subunit(squad) {
            subunit.status.workload = Workload::Idle;
        }
        self.set_standing(squad, Standing::Clear);
    }

    /// A squad that was on an incident is looked for there. Any other opens one of its own.
    pub(super) fn investigate_silence(
        &mut self,
        squad: SquadId,
        leader: Option<UnitId>,
        position: Vec3,
    ) {
        let report = Report::new(Source::Silence, position, Some(self.id), self.now);
        self.believe(&report);
        let involved = self.set_standing(squad, Standing::Silent);
        let mut covered = involved
            .into_iter()
            .fold(false, |covered, index| self.dispatch(index) | covered);
        if !covered && let Some(index) = self.file(&report, position, true) {
            covered = self.dispatch(index);
        }
        if let Some(leader) = leader {
            let news = (!covered).then(|| News {
                report: self.retell(&report),
                ask: Ask::Help,
            });
            self.unit.desk.owes_all_clear |= news.is_some();
            self.send_up(Content::MemberMissing(leader, news));
        }
    }

    pub(super) fn review_incidents(&mut self) {
        let now = self.now;
        self.unit
            .desk
            .closed
            .retain(|report| since(report.time, now) < LONGEST_SILENCE);
        if self.unit.desk.task.is_none()
            && let Some(own) = self.shared.chart.squad_id(self.id)
        {
            self.set_standing(own, Standing::Clear);
        }
        for index in (0..self.unit.desk.incidents.len()).rev() {
            let incident = &self.unit.desk.incidents[index];
            let is_stale = self.since(incident.renewed_at) > LONGEST_SILENCE;
            if incident.is_over() || is_stale || !self.is_live_matter(&incident.report) {
                self.close(index, None);
            }
        }
        for index in 0..self.unit.desk.incidents.len() {
            self.dispatch(index);
        }
    }

    pub(super) fn close_incidents(
        &mut self,
        is_over: impl Fn(&Report) -> bool,
        informant: Option<UnitId>,
    ) {
        for index in (0..self.unit.desk.incidents.len()).rev() {
            if is_over(&self.unit.desk.incidents[index].report) {
                self.close(index, informant);
            }
        }
    }

    fn file(&mut self, report: &Report, origin: Vec3, may_open: bool) -> Option<usize> {
        let (desk, now) = (&mut self.unit.desk, self.now);
        let by_target = |i: &Incident| report.body().is_some() && i.report.body() == report.body();
        let index = desk.incidents.iter().position(by_target);
        if let Some(index) = index.or_else(|| {
            desk.incidents
                .iter()
                .position(|i| i.report.same_matter(report))
        }) {
            let incident = &mut desk.incidents[index];
            incident.renewed_at = now;
            if report.supersedes(&incident.report) {
                incident.report.clone_from(report);
            }
            return Some(index);
        }
        let is_old_news = desk
            .closed
            .iter()
            .any(|last| last.same_matter(report) && report.time <= last.time);
        if !may_open || is_old_news {
            return None;
        }
        let (report, parties) = (report.clone(), Vec::new());
        let incident = Incident {
            report,
            origin,
            parties,
            calls_everyone: false,
            ordered: false,
            renewed_at: now,
        };
        desk.incidents.push(incident);
        Some(desk.incidents.len() - 1)
    }

    /// Returns the incidents that the squad was on.
    fn set_standing(&mut self, squad: SquadId, standing: Standing) -> Vec<usize> {
        let incidents = self.unit.desk.incidents.iter_mut().enumerate();
        let involved = incidents.filter_map(|(index, incident)| {
            incident
                .party(squad)
                .filter(|party| party.standing == Standing::OnIt)?
                .standing = standing;
            Some(index)
        });
        involved.collect()
    }

    fn close(&mut self, index: usize, informant: Option<UnitId>) {
        let Incident {
            report, parties, ..
        } = self.unit.desk.incidents.remove(index);
        for party in parties
            .iter()
            .filter(|party| party.standing == Standing::OnIt)
        {
            let elsewhere = self.unit.desk.incidents.iter_mut().any(|other| {
                other
                    .party(party.squad)
                    .is_some_and(|party| party.standing == Standing::OnIt)
            });
            if let Some(subunit) = self
                .unit
                .desk
                .roll
                .subunit(party.squad)
                .filter(|_| !elsewhere)
            {
                subunit.status.workload = Workload::Idle;
            }
            match self.shared.chart.leader_of(party.squad) {
                Some(leader) if leader == self.id => self.stand_own_squad_down(&report),
                Some(leader) if Some(leader) != informant => {
                    self.send(leader, Content::Resume(report.clone()))
                }
                _ => {}
            }
        }
        self.unit.desk.closed.push(report);
    }
}
