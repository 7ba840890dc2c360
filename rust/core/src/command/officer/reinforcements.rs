//! Asking the game for more men, and briefing them when they come.

use super::incidents::{Party, Standing};
use super::{Officer, dispatch};
use crate::agent::Agent;
use crate::command::channel::Channel;
use crate::{Time, UnitEvent, UnitId};

#[derive(Clone, Copy, Default)]
pub struct Reserve {
    /// How many he has asked for in all.
    pub(super) called: u32,
    pub(super) called_at: Option<Time>,
    /// While he expects men: the serial number of the last to join him.
    pub(super) newest_man: Option<u32>,
}

impl Officer {
    /// The pool is that of the man whom the game put at the top. It does not pass to an heir.
    pub fn reinforcements_left(&self, me: Agent) -> u32 {
        let heads = me.is_officer()
            && me.squad().is_some_and(|it| it.founder == me.id)
            && me.chart().officers_above(me.id).next().is_none();
        if heads {
            me.profile
                .reinforcements
                .saturating_sub(self.reserve.called)
        } else {
            0
        }
    }

    pub(super) fn reinforce(&mut self, channel: &mut Channel) {
        let me = channel.me;
        if me.profile.reinforcements == 0 {
            return;
        }
        let incident = self
            .incidents
            .open
            .iter()
            .position(|it| it.report.confirmed);
        let own = self
            .squad
            .assignment
            .as_ref()
            .map(|it| &it.report)
            .filter(|it| it.confirmed);
        let Some(report) = incident
            .map(|index| &self.incidents.open[index].report)
            .or(own)
            .cloned()
        else {
            self.reserve.newest_man = None;
            return;
        };

        let serial = |man: UnitId| me.chart().seat(man).map_or(0, |seat| seat.serial);
        let command = me.chart().command_of(me.id);
        let newest = command.iter().copied().map(serial).max();
        if let Some(known) = self
            .reserve
            .newest_man
            .filter(|&known| Some(known) < newest)
        {
            self.reserve.newest_man = newest;
            let is_new = |man: UnitId| serial(man) > known;
            let squads = self
                .roll
                .squads
                .iter()
                .map(|it| it.squad)
                .filter(|&it| me.chart().leader_of(it).is_some_and(is_new));
            if let Some(index) = incident.or_else(|| {
                self.roll
                    .has_squads()
                    .then(|| self.incidents.file(&report, report.position, true, me.now))?
            }) {
                let incident = &mut self.incidents.open[index];
                let idle: Vec<_> = squads.filter(|&it| !incident.involves(it)).collect();
                incident
                    .parties
                    .extend(idle.into_iter().map(|squad| Party::new(squad, true)));
                self.dispatch(channel, index);
            }
            if self.roll.men_present().any(is_new) {
                self.squad.send(channel, &self.roll, &report, None, false);
            }
        }

        let count = self
            .reinforcements_left(me)
            .min(me.profile.reinforcement_size);
        let is_due = self
            .reserve
            .called_at
            .is_none_or(|time| me.since(time) >= me.profile.reinforcement_interval);
        if count > 0 && is_due && channel.radio_working && self.is_short_of_men(me, incident) {
            self.reserve = Reserve {
                called: self.reserve.called + count,
                called_at: Some(me.now),
                newest_man: newest,
            };
            channel.emit(UnitEvent::ReinforcementsRequested {
                count,
                position: report.place(),
            });
        }
    }

    /// Whether he has no squad left to send, and either wants one or has lost men.
    fn is_short_of_men(&self, me: Agent, incident: Option<usize>) -> bool {
        let Some(incident) = incident.map(|index| &self.incidents.open[index]) else {
            return self.roll.men.is_empty()
                || 2 * self.roll.men_present().count() <= self.roll.men.len();
        };
        let is_mauled = |party: &Party| {
            let size = me
                .chart()
                .squad(party.squad)
                .map_or(0, |it| it.members().count() as u32);
            let strength = self
                .roll
                .squads
                .iter()
                .find(|it| it.squad == party.squad)
                .map_or(0, |it| it.status.strength);
            party.standing == Standing::Silent || (strength > 0 && 2 * strength <= size)
        };
        dispatch::best_helper(me, incident, &self.roll).is_none()
            && (dispatch::needs_helper(incident, me.profile)
                || incident.parties.iter().any(is_mauled))
    }
}
