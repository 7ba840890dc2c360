//! What command may read while it deals with one piece of news, and where its output goes.

use super::inbox::Inbox;
use super::message::{Ask, Content, Message, News};
use super::{Cause, Proposal, Proposals, Radio, Tasking};
use crate::agent::Agent;
use crate::objectives::{Casting, Mission};
use crate::perception::{Cry, Word};
use crate::perception::{Perception, Report};
use crate::{Callout, Source, Vec3};
use crate::{Event, Rules, UnitEvent, UnitId};

/// What a man is doing, as the arbiter last left it.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub mission: &'a Mission,
    /// His rules of engagement, as they bind him now.
    pub rules: Rules,
    /// The roles that the behaviour in control of him has given out.
    pub roles: &'a [Casting],
    /// The report that has taken him from his standing job.
    pub pursued: Option<&'a Report>,
    /// Whether that is his own sighting.
    pub has_own_contact: bool,
    /// Whether he has got to its place, and is searching.
    pub is_searching: bool,
    pub is_hunting: bool,
}

impl Job<'_> {
    /// Whether the game's job, or his rules, keep him from being sent anywhere.
    pub fn is_committed(&self) -> bool {
        self.mission.is_committed() || self.rules != Rules::Free
    }

    /// Whether he is after a confirmed enemy, if only by searching.
    pub fn is_alerted(&self) -> bool {
        self.pursued.is_some_and(|report| report.confirmed)
    }

    pub fn has_lost_him(&self) -> bool {
        self.is_alerted() && self.is_searching
    }

    pub fn is_fighting(&self) -> bool {
        self.is_alerted() && !self.is_searching
    }
}

pub struct Channel<'a> {
    pub me: Agent<'a>,
    pub job: Job<'a>,
    pub perception: &'a mut Perception,
    pub inbox: &'a mut Inbox,
    pub radio: &'a mut Radio,
    pub radio_working: bool,
    pub events: &'a mut Vec<Event>,
    pub proposals: Proposals,
}

impl Channel<'_> {
    /// Records a report, and says whether it is still worth acting on.
    pub fn believe(&mut self, report: &Report) -> bool {
        self.perception.believe(self.me, report)
    }

    pub fn is_live_matter(&self, report: &Report) -> bool {
        self.perception.is_live_matter(self.me, report)
    }

    /// Where he thinks that the man behind a sign is, if it is one too many to be chance.
    pub fn see_through(&mut self, sign: &Report) -> Option<Report> {
        let trick = self.perception.see_through(self.me, sign)?;
        if self.job.pursued.is_none_or(|it| it.source != Source::Trick) {
            self.call_out(Callout::Trick, trick.position);
        }
        self.believe(&trick).then_some(trick)
    }

    /// A report as he would tell it to the next man.
    pub fn retell(&self, report: &Report, ask: Ask) -> News {
        News {
            report: self.perception.retell(self.me, report),
            ask,
        }
    }

    pub fn propose(&mut self, cause: Cause, report: &Report, tasking: Option<Tasking>) {
        self.proposals.push(Proposal::Pursue {
            cause,
            report: report.clone(),
            tasking,
        });
    }

    pub fn emit(&mut self, event: UnitEvent) {
        self.events.push(Event::Unit(self.me.id, event));
    }

    /// Tells the game what he calls out.
    pub fn call_out(&mut self, callout: Callout, place: Vec3) {
        self.emit(UnitEvent::CalledOut(callout, place));
    }

    /// Says a word to one man, or to all in earshot of a shout.
    pub fn cry(&mut self, word: Word, listener: Option<UnitId>) {
        let (speaker, ends) = (self.me.id, self.me.after(self.me.profile.shout_time));
        self.radio.cries.push(Cry {
            speaker,
            listener,
            word,
            ends,
        });
    }

    pub fn send(&mut self, receiver: UnitId, content: Content) {
        self.transmit(receiver, content, false);
    }

    /// Reports to the nearest officer whom he does not know to be dead.
    pub fn send_up(&mut self, content: Content) {
        self.send_above(self.me.id, content);
    }

    /// Reports to the next officer after one who did not answer.
    pub fn send_above(&mut self, silent: UnitId, content: Content) {
        let (chart, id) = (self.me.chart(), self.me.id);
        let start = if chart.is_above(silent, id) {
            silent
        } else {
            id
        };
        if let Some(officer) = chart
            .officers_above(start)
            .find(|&above| self.inbox.would_call(above))
        {
            self.transmit(officer, content, true);
        }
    }

    fn transmit(&mut self, receiver: UnitId, content: Content, climbs: bool) {
        if !self.radio_working {
            return;
        }
        let me = self.me;
        let known = self.perception.dangers().casualties.known().iter().copied();
        let casualties = known
            .filter(|it| it.fell && content.is_about_a_fight())
            .collect();
        let message = Message {
            casualties,
            serial: self.radio.next_serial(),
            sender: me.id,
            receiver,
            sender_position: me.position(),
            duration: me.profile.radio_delay,
            climbs,
            content,
            is_forged: false,
        };
        self.emit(UnitEvent::MessageSent(message.view(me.profile, me.now)));
        self.radio.transmit(message, me.now);
    }
}
