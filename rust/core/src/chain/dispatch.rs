//! Choosing which squads go to an incident, and keeping them briefed.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use glam::Vec3;

use super::incident::{Party, Standing};
use super::message::{Ask, Content, News, Tasking, Workload};
use super::roll::Subunit;
use crate::geometry::{cheapest, direction, turn_between, turned};
use crate::ids::SquadId;
use crate::mind::Mind;

/// A helper who comes in from the side starts this far out, or at his weapon's range.
const NEAREST_SIDE_APPROACH: f32 = 8.0;

impl Mind<'_> {
    /// Sends whoever an incident still needs, and says whether any help is on it.
    pub(super) fn dispatch(&mut self, index: usize) -> bool {
        while self.needs_helper(index)
            && let Some(helper) = self.nearest_available(index)
        {
            self.assign(index, helper);
        }
        if self.must_go_himself(index)
            && let Some(own) = self.shared.chart.squad_id(self.id)
        {
            self.unit.desk.incidents[index]
                .parties
                .push(Party::new(own, true));
        }
        self.brief_helpers(index);
        self.unit.desk.incidents[index].helpers().next().is_some()
    }

    /// One helper, and one more for each that confirms the enemy or falls silent.
    fn needs_helper(&self, index: usize) -> bool {
        let incident = &self.unit.desk.incidents[index];
        let helpers = || incident.parties.iter().filter(|party| party.is_helper);
        let troubled = helpers()
            .filter(|p| p.has_confirmed || p.standing == Standing::Silent)
            .count();
        let wanted = (1 + troubled).min(self.profile.max_helpers as usize);
        self.unit.radio_working && (incident.calls_everyone || helpers().count() < wanted)
    }

    fn nearest_available(&self, index: usize) -> Option<SquadId> {
        let incident = &self.unit.desk.incidents[index];
        let is_available = |subunit: &&Subunit| {
            let squad = self.shared.chart.squad(subunit.squad);
            squad.is_some_and(|squad| squad.leader.is_some() && !squad.stay_at_post)
                && !subunit.line.silent
                && !subunit.status.committed
                && subunit.vacancy.is_none()
                && subunit.status.workload < Workload::of(&incident.report)
                && incident
                    .parties
                    .iter()
                    .all(|party| party.squad != subunit.squad)
        };
        let available = self.unit.desk.roll.squads.iter().filter(is_available);
        cheapest(available, |s| s.line.position.distance(incident.origin)).map(|s| s.squad)
    }

    fn assign(&mut self, index: usize, squad: SquadId) {
        let desk = &mut self.unit.desk;
        for other in &mut desk.incidents {
            other
                .parties
                .retain(|p| p.squad != squad || !p.is_helper || p.standing != Standing::OnIt);
        }
        let Some(from) = desk
            .roll
            .subunit(squad)
            .map(|subunit| subunit.line.position)
        else {
            return;
        };
        let party = Party {
            via: self.side_approach(index, from),
            ..Party::new(squad, true)
        };
        self.unit.desk.incidents[index].parties.push(party);
    }

    /// A middle rank passes the need up instead, unless it was handed down to him.
    fn must_go_himself(&self, index: usize) -> bool {
        let (incident, chart) = (&self.unit.desk.incidents[index], &self.shared.chart);
        let is_last_resort =
            self.profile.goes_himself && chart.officers_above(self.id).next().is_none();
        let own = chart.squad_id(self.id);
        (incident.ordered || (is_last_resort && self.profile.max_helpers > 0))
            && incident
                .parties
                .iter()
                .all(|party| !party.is_helper && Some(party.squad) != own)
            && !self.squad_keeps_post()
            && self.can_take(&incident.report)
    }

    /// A point to the side of the enemy, if the helper would otherwise arrive behind the squad
    /// that is in contact.
    fn side_approach(&self, index: usize, helper: Vec3) -> Option<Vec3> {
        let incident = &self.unit.desk.incidents[index];
        let enemy = incident.report.place();
        let front = direction(enemy, incident.origin);
        let bearing = turn_between(front, direction(enemy, helper));
        let radius = (self.profile.attack_range * 0.8).max(NEAREST_SIDE_APPROACH);
        let is_worthwhile = self.profile.uses_plans
            && incident.report.confirmed
            && front != Vec3::ZERO
            && bearing.abs() < FRAC_PI_3
            && helper.distance(enemy) > radius * 1.25;
        is_worthwhile
            .then(|| self.beside(enemy, turned(front, FRAC_PI_2.copysign(bearing)) * radius))
    }

    fn brief_helpers(&mut self, index: usize) {
        let report = self.unit.desk.incidents[index].report.clone();
        let last_allowed = self.after(-self.profile.report_interval);
        for number in 0..self.unit.desk.incidents[index].parties.len() {
            let party = &mut self.unit.desk.incidents[index].parties[number];
            let is_due = party.knows_of < report.time && party.briefed_at <= last_allowed;
            if !(party.is_helper && is_due) || party.standing == Standing::Silent {
                continue;
            }
            (party.knows_of, party.briefed_at, party.standing) =
                (report.time, self.now, Standing::OnIt);
            let (squad, via) = (party.squad, party.via.take());
            if let Some(subunit) = self.unit.desk.roll.subunit(squad) {
                subunit.status.workload = subunit.status.workload.max(Workload::of(&report));
            }
            match self.shared.chart.leader_of(squad) {
                Some(leader) if leader == self.id => self.lead_squad(&report, None, true),
                Some(leader) if !report.came_through(leader) => {
                    let news = News {
                        report: self.retell(&report),
                        ask: Ask::Go(Tasking { ordinal: 0, via }),
                    };
                    self.send(leader, Content::Sighting(news));
                }
                _ => {}
            }
        }
    }
}
