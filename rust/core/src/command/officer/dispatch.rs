//! Choosing which squads go to an incident, and keeping them briefed.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use glam::Vec3;

use super::SquadId;
use super::incidents::{Incident, Party, Stage, Standing};
use super::own_squad::OwnSquad;
use super::roll::{Roll, Subunit};
use crate::agent::Agent;
use crate::base::geometry::{cheapest, direction, turn_between, turned};
use crate::command::Tasking;
use crate::command::channel::Channel;
use crate::command::message::{Ask, Content, Workload};
use crate::perception::Report;
use crate::{Profile, UnitId};

/// A helper who comes in from the side starts this far out, or at his weapon's range.
const NEAREST_SIDE_APPROACH: f32 = 8.0;

/// Sends whoever the incident at `index` still needs, and says whether any help is on it.
pub fn dispatch(
    channel: &mut Channel,
    incidents: &mut [Incident],
    index: usize,
    roll: &mut Roll,
    own: &mut OwnSquad,
) -> bool {
    let me = channel.me;
    while channel.radio_working
        && needs_helper(&incidents[index], me.profile)
        && let Some(helper) = best_helper(me, &incidents[index], roll)
    {
        let squad = helper.squad;
        for other in incidents.iter_mut() {
            other.parties.retain(|party| {
                party.squad != squad || !party.is_helper || party.standing != Standing::OnIt
            });
        }
        let via = side_approach(me, &incidents[index], helper.calls.position);
        incidents[index].parties.push(Party {
            via,
            ..Party::new(squad, true)
        });
    }
    let incident = &mut incidents[index];
    if let Some(squad) = me.squad_id()
        && falls_to_him(me, incident)
        && !incident.involves(squad)
        && own.can_take(channel, roll, &incident.report)
    {
        incident.parties.push(Party::new(squad, true));
    }
    brief_helpers(channel, incident, roll, own);
    incident.helpers().next().is_some()
}

/// One helper, and one more for each that confirms the enemy or falls silent.
pub fn needs_helper(incident: &Incident, profile: &Profile) -> bool {
    let helpers = incident.parties.iter().filter(|party| party.is_helper);
    let troubled = helpers
        .clone()
        .filter(|party| party.has_confirmed || party.standing == Standing::Silent);
    let wanted = (1 + troubled.count()).min(profile.max_helpers as usize);
    incident.calls_everyone || helpers.count() < wanted
}

/// What it costs to send a squad, as far as he knows; `None` if it is not available.
fn helper_cost(subunit: &Subunit, incident: &Incident) -> Option<f32> {
    let is_available = !subunit.calls.silent
        && !subunit.status.committed
        && subunit.vacancy.is_none()
        && subunit.status.workload < Workload::of(&incident.report)
        && !incident.involves(subunit.squad);
    is_available.then(|| subunit.calls.position.distance(incident.origin))
}

pub fn best_helper<'a>(me: Agent, incident: &Incident, roll: &'a Roll) -> Option<&'a Subunit> {
    let priced = (roll
        .squads
        .iter()
        .filter(|it| may_march(me, it.squad, &incident.report)))
    .filter_map(|subunit| Some((subunit, helper_cost(subunit, incident)?)));
    cheapest(priced, |&(_, cost)| cost).map(|(subunit, _)| subunit)
}

/// Whether a squad's standing orders let it go to the place of a report.
pub fn may_march(me: Agent, squad: SquadId, report: &Report) -> bool {
    let leader = me
        .chart()
        .squad(squad)
        .filter(|squad| !squad.stay_at_post)
        .and_then(|squad| squad.leader);
    leader.is_some_and(|leader| is_in_zone_of(me, leader, report))
}

fn is_in_zone_of(me: Agent, leader: UnitId, report: &Report) -> bool {
    let zone = me.chart().seat(leader).and_then(|seat| seat.zone);
    zone.is_none_or(|zone| me.common.terrain.territories.holds(zone, report.place()))
}

/// Whether he has sent nobody and must go himself. A middle rank passes the need up instead,
/// unless it was handed down to him.
fn falls_to_him(me: Agent, incident: &Incident) -> bool {
    let is_last_resort = || {
        me.profile.goes_himself
            && me.profile.max_helpers > 0
            && me.chart().officers_above(me.id).next().is_none()
    };
    incident.parties.iter().all(|party| !party.is_helper)
        && (incident.ordered || is_last_resort())
        && is_in_zone_of(me, me.id, &incident.report)
        && !me.squad_keeps_post()
}

/// A point to the side of the enemy, if the helper would otherwise arrive behind the squad
/// that is in contact.
fn side_approach(me: Agent, incident: &Incident, helper: Vec3) -> Option<Vec3> {
    let enemy = incident.report.place();
    let front = direction(enemy, incident.origin);
    let bearing = turn_between(front, direction(enemy, helper));
    let radius = (me.profile.attack_range * 0.8).max(NEAREST_SIDE_APPROACH);
    let is_worthwhile = me.profile.uses_plans
        && incident.report.confirmed
        && front != Vec3::ZERO
        && bearing.abs() < FRAC_PI_3
        && helper.distance(enemy) > radius * 1.25;
    is_worthwhile.then(|| me.beside(enemy, turned(front, FRAC_PI_2.copysign(bearing)) * radius))
}

fn brief_helpers(
    channel: &mut Channel,
    incident: &mut Incident,
    roll: &mut Roll,
    own: &mut OwnSquad,
) {
    let (me, report) = (channel.me, &incident.report);
    let last_allowed = me.after(-me.profile.report_interval);
    for party in &mut incident.parties {
        let is_due = party.knows_of < report.time && party.briefed_at <= last_allowed;
        if !((party.is_helper || party.stage == Stage::Recalled) && is_due)
            || party.standing == Standing::Silent
        {
            continue;
        }
        (party.knows_of, party.briefed_at, party.standing) = (report.time, me.now, Standing::OnIt);
        if let Some(subunit) = roll.subunit(party.squad) {
            subunit.note_busy_with(report);
        }
        let ask = Ask::Go(Tasking {
            ordinal: 0,
            via: party.via.take(),
        });
        match me.chart().leader_of(party.squad) {
            Some(leader) if leader == me.id => own.send(channel, roll, report, None, true),
            Some(leader) if !report.came_through(leader) => {
                channel.send(leader, Content::Sighting(channel.retell(report, ask)))
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::roll::Calls;
    use super::*;
    use crate::Source;
    use crate::base::ids::SquadId;

    fn incident(source: Source) -> Incident {
        let report = crate::perception::Report::new(source, Vec3::X * 50.0, None, 0.0);
        Incident::new(report, Vec3::ZERO, 0.0)
    }

    fn squad_at(x: f32) -> Subunit {
        Subunit::new(SquadId::default(), Calls::new(Vec3::X * x, 0.0))
    }

    #[test]
    fn a_helper_costs_his_distance_from_the_reporter_and_not_from_the_enemy() {
        assert_eq!(
            helper_cost(&squad_at(45.0), &incident(Source::Sight)),
            Some(45.0)
        );
    }

    #[test]
    fn only_a_graver_matter_takes_a_squad_off_a_lesser() {
        let mut squad = squad_at(10.0);
        squad.status.workload = Workload::Checking;
        assert!(helper_cost(&squad, &incident(Source::Sight)).is_some());
        assert!(helper_cost(&squad, &incident(Source::Noise)).is_none());
    }

    #[test]
    fn a_silent_or_committed_squad_is_not_sent() {
        let (mut silent, mut committed) = (squad_at(10.0), squad_at(10.0));
        (silent.calls.silent, committed.status.committed) = (true, true);
        for squad in [silent, committed] {
            assert_eq!(helper_cost(&squad, &incident(Source::Sight)), None);
        }
    }

    #[test]
    fn another_helper_goes_for_each_in_trouble_up_to_the_limit() {
        let (mut incident, profile) = (incident(Source::Sight), Profile::default());
        let mut needs = vec![needs_helper(&incident, &profile)];
        for number in 0..2 {
            incident.parties.push(Party::new(SquadId::default(), true));
            needs.push(needs_helper(&incident, &profile));
            incident.parties[number].has_confirmed = true;
            needs.push(needs_helper(&incident, &profile));
        }
        assert_eq!(needs, [true, false, true, false, false]);
    }
}
