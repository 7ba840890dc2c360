//! An officer's log of incidents: opening them, following who is on them, closing them.

use glam::Vec3;

use super::own_squad::OwnSquad;
use super::roll::Roll;
use super::{Informant, LONGEST_SILENCE, crossed_in_the_air, dispatch};
use crate::agent::Agent;
use crate::base::ids::{LONG_AGO, SquadId};
use crate::command::channel::Channel;
use crate::command::message::{Content, Status, Workload};
use crate::hunt::HuntOrder;
use crate::perception::Report;
use crate::{Time, UnitId};

const OVERDUE: f32 = 10.0;

pub struct Incident {
    pub report: Report,
    /// Where the first to report it was. Help is the squad nearest to him.
    pub(super) origin: Vec3,
    pub(super) parties: Vec<Party>,
    pub(super) calls_everyone: bool,
    /// Whether it was handed down to him, so that there is nobody to pass it back to.
    pub(super) ordered: bool,
    pub(super) renewed_at: Time,
    /// The hunt that he has called, or been given a part in.
    pub(super) hunt: Option<Box<HuntOrder>>,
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
    /// Where it is to come in, until it has been told.
    pub via: Option<Vec3>,
    pub stage: Stage,
}

/// How far a squad has got with an enemy who is lost.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Responding,
    /// It has said that he is not where he was seen.
    Searching,
    /// It has been given its part in a hunt.
    Hunting,
    /// He has been seen again since. It may be far off, so it is told of him as a helper is.
    Recalled,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    OnIt,
    Clear,
    Silent,
}

impl Party {
    pub fn new(squad: SquadId, is_helper: bool) -> Self {
        Self {
            squad,
            is_helper,
            has_confirmed: false,
            standing: Standing::OnIt,
            knows_of: LONG_AGO,
            briefed_at: LONG_AGO,
            via: None,
            stage: Stage::Responding,
        }
    }
}

impl Incident {
    pub(super) fn new(report: Report, origin: Vec3, now: Time) -> Self {
        Self {
            report,
            origin,
            parties: Vec::new(),
            calls_everyone: false,
            ordered: false,
            hunt: None,
            renewed_at: now,
        }
    }

    /// The squads that he has sent, and that are still on it.
    pub fn helpers(&self) -> impl Iterator<Item = SquadId> + '_ {
        let sent = self.parties.iter().filter(|party| party.is_helper);
        sent.filter(|party| party.standing == Standing::OnIt)
            .map(|party| party.squad)
    }

    pub(super) fn involves(&self, squad: SquadId) -> bool {
        self.parties.iter().any(|party| party.squad == squad)
    }

    fn party(&mut self, squad: SquadId) -> Option<&mut Party> {
        self.parties.iter_mut().find(|party| party.squad == squad)
    }

    /// Over when those who saw it have all found nothing, or when nobody is left on it. A hunt
    /// waits for every squad, but not for long after its time.
    fn is_over(&self, me: Agent) -> bool {
        if let Some(hunt) = &self.hunt {
            return me.since(hunt.until) > OVERDUE
                || self.parties.iter().all(|it| it.standing != Standing::OnIt);
        }
        let mut witnesses = self
            .parties
            .iter()
            .filter(|party| !party.is_helper || party.has_confirmed)
            .peekable();
        let witnesses_clear =
            witnesses.peek().is_some() && witnesses.all(|party| party.standing == Standing::Clear);
        let has = |standing| self.parties.iter().any(|party| party.standing == standing);
        witnesses_clear || (has(Standing::Clear) && !has(Standing::OnIt))
    }
}

#[derive(Default)]
pub struct Incidents {
    pub(super) open: Vec<Incident>,
    /// The last news of those that are closed, so that older news cannot reopen them.
    pub(super) closed: Vec<Report>,
}

impl Incidents {
    /// Files a report under its incident, which it opens if `may_open`. Gives the index.
    pub fn file(
        &mut self,
        report: &Report,
        origin: Vec3,
        may_open: bool,
        now: Time,
    ) -> Option<usize> {
        let by_target = |incident: &Incident| {
            report.body().is_some() && incident.report.body() == report.body()
        };
        let by_place = || {
            self.open
                .iter()
                .position(|incident| incident.report.same_matter(report))
        };
        if let Some(index) = self.open.iter().position(by_target).or_else(by_place) {
            let incident = &mut self.open[index];
            incident.renewed_at = now;
            if report.supersedes(&incident.report) {
                incident.end_hunt();
                incident.report.clone_from(report);
            }
            return Some(index);
        }
        let is_old_news = self
            .closed
            .iter()
            .any(|last| last.same_matter(report) && report.time <= last.time);
        if !may_open || is_old_news {
            return None;
        }
        self.open.push(Incident::new(report.clone(), origin, now));
        Some(self.open.len() - 1)
    }

    /// Files news from below, and puts the squad that it came from on the incident.
    pub fn log_report(
        &mut self,
        me: Agent,
        roll: &mut Roll,
        report: &Report,
        from: Informant,
        may_open: bool,
    ) -> Option<usize> {
        let (reporter, origin) = match from {
            Informant::Squad(squad) => {
                let subunit = roll.subunit(squad)?;
                subunit.note_busy_with(report);
                (Some(squad), subunit.calls.position)
            }
            Informant::Man(man) => (me.squad_id(), roll.man(man)?.calls.position),
            Informant::Himself => (me.squad_id(), me.position()),
            Informant::Outsider => (None, report.position),
        };
        let index = self.file(report, origin, may_open, me.now)?;
        let incident = &mut self.open[index];
        incident.calls_everyone |= from == Informant::Himself
            && report.confirmed
            && me.profile.own_sighting_calls_all
            && me.stays_in_command();
        if let Some(squad) = reporter {
            if !incident.involves(squad) {
                incident.parties.push(Party::new(squad, false));
            }
            let party = incident.party(squad)?;
            party.has_confirmed |= report.confirmed;
            (party.standing, party.briefed_at) = (Standing::OnIt, me.now);
            party.knows_of = party.knows_of.max(report.time);
        }
        Some(index)
    }

    /// Files an order from above.
    pub fn log_order(&mut self, report: &Report, now: Time) -> Option<usize> {
        let index = self.file(report, report.position, true, now)?;
        self.open[index].ordered = true;
        Some(index)
    }

    /// Takes a squad's answer to a roll call or an order.
    pub fn note_status(&mut self, me: Agent, roll: &mut Roll, squad: SquadId, status: Status) {
        let mut is_just_sent = false;
        for incident in &mut self.open {
            let last_seen = incident.report.time - f64::from(me.profile.hunt_delay);
            if status.declines {
                incident.parties.retain(|party| {
                    party.squad != squad || !party.is_helper || party.has_confirmed
                });
            } else if let Some(party) = incident.party(squad) {
                if status.has_lost_him
                    && party.stage != Stage::Hunting
                    && party.knows_of >= last_seen
                {
                    party.stage = Stage::Searching;
                }
                if party.briefed_at > crossed_in_the_air(me) {
                    is_just_sent = true;
                } else if status.workload == Workload::Idle {
                    party.standing = Standing::Clear;
                }
            }
        }
        if let Some(subunit) = roll.subunit(squad) {
            let workload = if status.declines {
                // It has a reason that he cannot see, and must not be asked again at once.
                Workload::Fighting
            } else if is_just_sent {
                status.workload.max(subunit.status.workload)
            } else {
                status.workload
            };
            subunit.status = Status { workload, ..status };
        }
    }

    /// Gives the incidents that the squad was on.
    pub fn set_standing(&mut self, squad: SquadId, standing: Standing) -> Vec<usize> {
        let involved = self
            .open
            .iter_mut()
            .enumerate()
            .filter_map(|(index, incident)| {
                incident
                    .party(squad)
                    .filter(|party| party.standing == Standing::OnIt)?
                    .standing = standing;
                Some(index)
            });
        involved.collect()
    }

    /// Closes the incidents that are over, and sends the rest whatever help they need.
    pub fn review(&mut self, channel: &mut Channel, roll: &mut Roll, own: &mut OwnSquad) {
        let me = channel.me;
        self.closed
            .retain(|report| me.since(report.time) < LONGEST_SILENCE);
        if let Some(squad) = me.squad_id().filter(|_| own.is_free()) {
            self.set_standing(squad, Standing::Clear);
        }
        self.close_where(channel, roll, own, None, |incident, channel| {
            incident.is_over(me)
                || me.since(incident.renewed_at) > LONGEST_SILENCE
                || !channel.is_live_matter(&incident.report)
        });
        for index in 0..self.open.len() {
            dispatch::dispatch(channel, &mut self.open, index, roll, own);
        }
    }

    /// Closes incidents, and stands down every squad on them but that of `informant`.
    pub fn close_where(
        &mut self,
        channel: &mut Channel,
        roll: &mut Roll,
        own: &mut OwnSquad,
        informant: Option<UnitId>,
        is_over: impl Fn(&Incident, &Channel) -> bool,
    ) {
        for index in (0..self.open.len()).rev() {
            if !is_over(&self.open[index], channel) {
                continue;
            }
            let Incident {
                report, parties, ..
            } = self.open.remove(index);
            for party in parties
                .iter()
                .filter(|party| party.standing == Standing::OnIt)
            {
                if !self.occupy(party.squad) {
                    roll.note_idle(party.squad);
                }
                match channel.me.chart().leader_of(party.squad) {
                    Some(leader) if leader == channel.me.id => own.stand_down(channel, &report),
                    Some(leader) if Some(leader) != informant => {
                        channel.send(leader, Content::Resume(report.clone()))
                    }
                    _ => {}
                }
            }
            self.closed.push(report);
        }
    }

    fn occupy(&self, squad: SquadId) -> bool {
        let mut parties = self.open.iter().flat_map(|incident| &incident.parties);
        parties.any(|party| party.squad == squad && party.standing == Standing::OnIt)
    }
}
