//! Replacing a leader below him who is dead or does not answer.

use super::roll::{Roll, Vacancy};
use crate::UnitId;
use crate::base::ids::SquadId;
use crate::command::channel::Channel;
use crate::command::message::Content;

impl Roll {
    /// A private who speaks past his leader does so in his place. The leader's own voice
    /// shows that he is not gone after all.
    pub fn note_speaker(&mut self, channel: &mut Channel, squad: SquadId, speaker: UnitId) {
        let is_leader = channel.me.chart().leader_of(squad) == Some(speaker);
        if !is_leader {
            self.open_vacancy(channel, squad);
        }
        let Some(subunit) = self.subunit(squad) else {
            return;
        };
        if is_leader {
            subunit.vacancy = None;
        } else if let Some(vacancy) = &mut subunit.vacancy {
            subunit.calls.deadline = None;
            vacancy.survivors.push(speaker);
        }
    }

    /// Starts the clock, and asks the whole squad who is left.
    pub fn open_vacancy(&mut self, channel: &mut Channel, squad: SquadId) {
        let me = channel.me;
        let Some(subunit) = self
            .subunit(squad)
            .filter(|subunit| subunit.vacancy.is_none())
        else {
            return;
        };
        subunit.vacancy = Some(Vacancy {
            fill_at: me.after(me.profile.promotion_delay),
            survivors: Vec::new(),
        });
        if let Some(leader) = me.chart().leader_of(squad) {
            channel.send(leader, Content::StatusRequest);
        }
        subunit.ask_men(channel);
    }

    pub fn fill_vacancies(&mut self, channel: &mut Channel) {
        let (me, chart) = (channel.me, channel.me.chart());
        for subunit in &mut self.squads {
            let Some(vacancy) = subunit.vacancy.take_if(|vacancy| vacancy.fill_at <= me.now) else {
                continue;
            };
            // The heir may have fallen too, so check on him soon.
            subunit.calls.next_call = me.after(4.0 * me.profile.radio_delay);
            let is_still_there = |&unit: &UnitId| chart.squad_id(unit) == Some(subunit.squad);
            if let Some(heir) =
                chart.heir_among(vacancy.survivors.into_iter().filter(is_still_there))
            {
                channel.send(heir, Content::Promotion(heir));
            }
        }
    }
}
