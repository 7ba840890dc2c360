//! Calling the roll, and hearing the answers.

use glam::Vec3;

use super::Informant;
use super::roll::{Calls, Roll, Subunit};
use crate::agent::Agent;
use crate::base::ids::SquadId;
use crate::command::channel::Channel;
use crate::command::message::{Content, Message};
use crate::{Time, UnitId};

/// Those already given up on are called this many times less often.
const SILENT_CALL_FACTOR: f32 = 2.0;

enum Turn {
    Wait,
    Call,
    TimeOut,
}

impl Calls {
    fn take_turn(&mut self, me: Agent) -> Turn {
        let interval = me.profile.roll_call_interval;
        if self
            .deadline
            .take_if(|deadline| *deadline <= me.now)
            .is_some()
        {
            return Turn::TimeOut;
        }
        if self.deadline.is_some() || me.now < self.next_call || interval == 0.0 {
            return Turn::Wait;
        }
        self.next_call = me.after(interval * if self.silent { SILENT_CALL_FACTOR } else { 1.0 });
        Turn::Call
    }
}

impl Subunit {
    /// Asks its privates, for when its leader does not answer.
    pub fn ask_men(&mut self, channel: &mut Channel) {
        (self.asking_men, self.calls.deadline) = (true, Some(reply_deadline(channel.me)));
        let squad = channel.me.chart().squad(self.squad);
        for &private in squad.iter().flat_map(|squad| &squad.privates) {
            channel.send(private, Content::StatusRequest);
        }
    }
}

impl Roll {
    /// Where a speaker stands under him, if he does at all.
    pub fn informant(&mut self, me: Agent, speaker: UnitId) -> Option<Informant> {
        if !me.is_officer() {
            return None;
        }
        self.redraw(me);
        if self.man(speaker).is_some() {
            return Some(Informant::Man(speaker));
        }
        let mut lineage = me.chart().lineage(me.chart().squad_id(speaker)?);
        lineage
            .find(|&squad| self.subunit(squad).is_some())
            .map(Informant::Squad)
    }

    /// Notes that a subordinate is alive, and where. `None` if the sender is not one.
    pub fn hear_from(&mut self, channel: &mut Channel, message: &Message) -> Option<Informant> {
        let informant = self.informant(channel.me, message.sender)?;
        match informant {
            Informant::Man(unit) => {
                let man = self.man(unit)?;
                man.dead = false;
                man.calls.hear(message.sender_position);
            }
            Informant::Squad(squad)
                if channel.me.chart().squad_id(message.sender) == Some(squad) =>
            {
                if self.subunit(squad)?.calls.silent {
                    self.mark_stale();
                }
                self.subunit(squad)?.calls.hear(message.sender_position);
                self.note_speaker(channel, squad, message.sender);
            }
            _ => {}
        }
        Some(informant)
    }

    /// Stops waiting for answers.
    pub fn hang_up(&mut self) {
        let (men, squads) = (self.men.iter_mut(), self.squads.iter_mut());
        for calls in men
            .map(|man| &mut man.calls)
            .chain(squads.map(|squad| &mut squad.calls))
        {
            calls.deadline = None;
        }
    }

    /// Calls a man if it is time. If he has now gone missing, gives him and where he last was.
    pub fn call_man(
        &mut self,
        channel: &mut Channel,
        index: usize,
        losses: &[UnitId],
        mates: &[UnitId],
    ) -> Option<(UnitId, Vec3)> {
        let man = &mut self.men[index];
        man.dead |= losses.contains(&man.unit);
        if man.dead {
            return None;
        }
        match man.calls.take_turn(channel.me) {
            Turn::Call => {
                man.calls.deadline = Some(reply_deadline(channel.me));
                channel.send(man.unit, Content::StatusRequest);
            }
            // A man in earshot may check in less often than the time allowed for an answer.
            Turn::TimeOut if !man.calls.silent && !mates.contains(&man.unit) => {
                man.calls.silent = true;
                return Some((man.unit, man.calls.position));
            }
            Turn::TimeOut | Turn::Wait => {}
        }
        None
    }

    /// The same for a squad, which is missing once neither its leader nor its men answer.
    pub fn call_squad(&mut self, channel: &mut Channel, index: usize) -> Option<(SquadId, Vec3)> {
        let subunit = &mut self.squads[index];
        let squad = channel.me.chart().squad(subunit.squad)?;
        match (subunit.calls.take_turn(channel.me), squad.leader) {
            (Turn::Call, Some(leader)) => {
                (subunit.asking_men, subunit.calls.deadline) =
                    (false, Some(reply_deadline(channel.me)));
                channel.send(leader, Content::StatusRequest);
            }
            (Turn::Call, None) => subunit.ask_men(channel),
            (Turn::TimeOut, _) if !subunit.asking_men && !squad.privates.is_empty() => {
                subunit.ask_men(channel)
            }
            (Turn::TimeOut, _) if !subunit.calls.silent => {
                (subunit.calls.silent, subunit.vacancy) = (true, None);
                let missing = (subunit.squad, subunit.calls.position);
                self.mark_stale();
                return Some(missing);
            }
            (Turn::TimeOut | Turn::Wait, _) => {}
        }
        None
    }
}

fn reply_deadline(me: Agent) -> Time {
    me.after(2.0 * me.profile.radio_delay + me.profile.reply_timeout)
}
