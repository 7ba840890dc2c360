//! Soldiers as an army: what they tell each other, what officers do about it, and how a squad feels.
//!
//! Stimuli, radio messages and check-ins go in through [`Comms`]. Messages and [`Proposal`]s come
//! out. Nothing here decides what a man does; the arbiter weighs the proposals.

mod channel;
mod check_in;
mod cohesion;
mod impostors;
mod inbox;
mod mail;
mod message;
mod morale;
mod officer;
mod plans;
mod proposal;
mod radio;
mod reactions;
mod saved;
mod succession;
mod theft;
mod throttle;
mod warnings;

use smallvec::SmallVec;

pub use channel::Job;
pub use check_in::{CheckIn, Gunfire, Team};
pub use inbox::Mail;
pub use message::{Content, Message, Tasking};
pub use morale::{Morale, Resolve};
pub use officer::Officer;
pub use plans::{Outlook, Part};
pub use proposal::{Cause, Proposal, Proposals};
pub use radio::{Radio, Station};

use crate::agent::{Agent, Soldier};
use crate::hunt::Cleared;
use crate::perception::{Beliefs, Perception};
use crate::{Callout, Event, Time, UnitId};
use channel::Channel;
use inbox::Inbox;

/// One man's place in the army.
pub struct CommandState {
    radio_working: bool,
    inbox: Inbox,
    morale: Morale,
    team: Team,
    /// What he knows as an officer. It dies with him.
    officer: Officer,
    /// Whether he has been promoted in this turn, and the chart has yet to show it.
    is_promoted: bool,
}

/// One man's turn to hear and speak. Each of its public methods takes one piece of news.
pub struct Comms<'a> {
    channel: Channel<'a>,
    morale: &'a mut Morale,
    team: &'a mut Team,
    officer: &'a mut Officer,
    is_promoted: &'a mut bool,
}

impl CommandState {
    pub fn new(soldier: &Soldier, first_check_in: Time) -> Self {
        Self {
            radio_working: soldier.spec.radio_enabled,
            inbox: Inbox::default(),
            morale: Morale::new(&soldier.spec.profile),
            team: Team::new(first_check_in),
            officer: Officer::default(),
            is_promoted: false,
        }
    }

    /// `perception` is there to be told hearsay.
    pub fn comms<'a>(
        &'a mut self,
        me: Agent<'a>,
        job: Job<'a>,
        perception: &'a mut Perception,
        radio: &'a mut Radio,
        events: &'a mut Vec<Event>,
    ) -> Comms<'a> {
        let Self {
            radio_working,
            inbox,
            morale,
            team,
            officer,
            is_promoted,
        } = self;
        let channel = Channel {
            me,
            job,
            perception,
            inbox,
            radio,
            radio_working: *radio_working,
            events,
            proposals: Proposals::new(),
        };
        Comms {
            channel,
            morale,
            team,
            officer,
            is_promoted,
        }
    }

    pub fn morale(&self) -> &Morale {
        &self.morale
    }

    pub fn team(&self) -> &Team {
        &self.team
    }

    pub fn officer(&self) -> &Officer {
        &self.officer
    }

    pub fn is_radio_working(&self) -> bool {
        self.radio_working
    }

    pub fn check_radio(&mut self, soldier: &Soldier, radio: &Radio) {
        self.radio_working =
            radio.works_for(soldier) && self.morale.resolve != Resolve::Surrendered;
    }

    pub fn receive(&mut self, mail: Mail) {
        self.inbox.put(mail);
    }

    pub fn has_mail(&self) -> bool {
        !self.inbox.mail.is_empty()
    }

    pub fn take_mail(&mut self) -> Vec<Mail> {
        std::mem::take(&mut self.inbox.mail)
    }

    /// A man who has a job from the game never breaks.
    pub fn update_morale(&mut self, me: Agent, beliefs: &Beliefs, may_break: bool) {
        self.morale.update(me, beliefs, self.team.friends_nearby());
        self.morale
            .test_resolve(me, beliefs, may_break && self.team.friends_nearby() == 0);
    }

    /// His men who have not answered the roll and are out of earshot, so that he looks for them.
    pub fn men_sought(&self) -> SmallVec<[UnitId; 4]> {
        let men = self.officer.men_unaccounted_for();
        men.filter(|man| !self.team.mates.contains(man)).collect()
    }

    /// Whether he has just been promoted. Change the chart, then call [`Comms::take_command`].
    pub fn take_promotion(&mut self) -> bool {
        std::mem::take(&mut self.is_promoted)
    }

    /// Has him check in without waiting for his turn, because the plan has changed.
    pub fn check_in_by(&mut self, time: Time) {
        self.team.next_check_in = self.team.next_check_in.min(time);
    }

    /// Notes that he has been to the place that his role gave him.
    pub fn take_place(&mut self) {
        self.team.part.is_in_place = true;
    }

    pub fn die(&mut self) {
        self.officer = self.officer.afresh();
    }

    /// Keeps what even a knock on the head does not undo.
    pub fn take_record_from(&mut self, old: &Self) {
        self.officer = old.officer.afresh();
    }
}

impl Comms<'_> {
    /// An officer's regular duties, or a private's thought of taking over.
    pub fn attend_to_duties(mut self) -> Proposals {
        if self.channel.me.is_officer() {
            self.officer
                .attend_to_duties(&mut self.channel, &self.morale.losses, &self.team.mates);
        } else {
            self.officer.resign();
            self.consider_field_promotion();
        }
        self.channel.proposals
    }

    /// Tells his superior how he stands, unasked.
    pub fn report_back(mut self) {
        self.officer.report_back(&mut self.channel);
    }

    /// Says that his search found nothing. An officer's all clear waits for his men, and nobody waits
    /// for a man who only ran to the sound of a fight.
    pub fn report_all_clear(mut self, cause: Cause) {
        if self.channel.job.is_hunting {
            let me = self.channel.me;
            self.channel.perception.stay_wary(me);
            if me.is_officer() {
                self.channel.call_out(Callout::HuntOver, me.position());
            }
        }
        if cause != Cause::Gunfire && !self.channel.me.is_officer() {
            self.channel.send_up(message::Content::AllClear);
        }
    }

    /// Says on the radio what ground he knows to have been searched.
    pub fn report_searched(mut self, cleared: Cleared, is_sector_clear: bool) {
        let me = self.channel.me;
        if is_sector_clear {
            self.channel.call_out(Callout::SectorClear, me.position());
        }
        self.officer
            .pass_on_searched(&mut self.channel, &cleared, me.id);
        // It is not worth going over a silent officer's head for.
        if let Some(superior) = me
            .chart()
            .officers_above(me.id)
            .find(|&it| self.channel.inbox.would_call(it))
        {
            self.channel.send(
                superior,
                Content::Searched {
                    cleared,
                    is_sector_clear,
                },
            );
        }
    }

    fn learn_ally_dead(&mut self, unit: UnitId) {
        let me = self.channel.me;
        self.channel.perception.stay_wary(me);
        self.officer.strike_from_roll(&mut self.channel, unit);
        let was_over_him = if me.is_squadmate(unit) {
            self.morale.mourn(me, unit)
        } else {
            me.chart().is_above(unit, me.id)
        };
        if was_over_him {
            self.channel.inbox.stop_calling(unit);
        }
        self.learn_commander_dead(unit, false);
    }

    /// Takes back what he thought of a man who turns out to be alive.
    fn learn_ally_alive(&mut self, unit: UnitId) {
        self.morale.stop_mourning(unit);
        self.channel.inbox.resume_calling(unit);
    }
}
