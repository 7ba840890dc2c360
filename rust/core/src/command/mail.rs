//! What each rank does with each kind of radio message.

use super::message::{Ask, Content, Message, News};
use super::officer::Informant;
use super::{Cause, Comms, Mail, Proposal, Proposals};
use crate::{BodyId, UnitEvent, UnitId};

impl Comms<'_> {
    pub fn read(mut self, mail: Mail) -> Proposals {
        match mail {
            Mail::Unacknowledged(message) => {
                self.channel.send_above(message.receiver, message.content)
            }
            Mail::Received(message) if !self.officer.vet(&mut self.channel, &message) => {}
            Mail::Received(message) => {
                let me = self.channel.me;
                self.channel
                    .emit(UnitEvent::MessageReceived(message.view(me.profile, me.now)));
                self.learn_ally_alive(message.sender);
                self.hear_of_casualties(&message.casualties, message.sender);
                match self.officer.hear_from(&mut self.channel, &message) {
                    Some(informant) => self.hear_subordinate(informant, message),
                    None => self.hear_superior(message),
                }
            }
        }
        self.channel.proposals
    }

    pub(super) fn hear_of_death(
        &mut self,
        unit: Option<UnitId>,
        news: Option<News>,
        from: Informant,
    ) {
        if let Some(unit) = unit {
            self.learn_ally_dead(unit);
        }
        self.officer
            .hear_of_loss(&mut self.channel, news, from, |news| {
                Content::MemberDead(unit, news)
            });
    }

    fn hear_subordinate(&mut self, from: Informant, message: Message) {
        let (officer, channel) = (&mut *self.officer, &mut self.channel);
        match message.content {
            Content::Ok(status) => officer.note_status(channel.me, from, status),
            Content::Sighting(news) => {
                if channel.believe(&news.report) {
                    officer.hear_news(channel, &news, from);
                }
            }
            Content::EnemyDead(body) => self.hear_enemy_dead(body, message.sender),
            Content::MemberMissing(unit, news) => {
                officer.hear_of_loss(channel, news, from, |news| {
                    Content::MemberMissing(unit, news)
                });
            }
            Content::MemberDead(unit, news) => self.hear_of_death(unit, news, from),
            Content::LeaderDead(unit, news) => self.hear_of_death(Some(unit), news, from),
            Content::AllClear => officer.note_all_clear(from),
            Content::Searched { cleared, .. } => {
                officer.pass_on_searched(channel, &cleared, message.sender)
            }
            Content::CommanderDead(unit) => self.learn_commander_dead(unit, false),
            Content::Danger => {}
            // These only travel down. One comes from below if ranks changed while it was in the air.
            Content::StatusRequest
            | Content::Resume(_)
            | Content::Hunt(_)
            | Content::Promotion(_) => {}
        }
    }

    fn hear_superior(&mut self, message: Message) {
        let (officer, channel) = (&mut *self.officer, &mut self.channel);
        match message.content {
            Content::StatusRequest => {
                channel.send(message.sender, Content::Ok(officer.status(channel)))
            }
            Content::Sighting(news) => self.hear_order(&news, message.sender),
            Content::EnemyDead(body) => self.hear_enemy_dead(body, message.sender),
            Content::Resume(matter) => officer.stand_down(channel, &matter),
            Content::Promotion(heir) => self.hear_promotion(heir),
            Content::Hunt(order) if channel.believe(&order.report) => {
                channel.perception.become_wary(channel.me);
                match channel.me.is_officer() {
                    true => officer.join_hunt(channel, *order),
                    false => channel.proposals.push(Proposal::Hunt(order)),
                }
            }
            Content::Searched { cleared, .. } => {
                officer.pass_on_searched(channel, &cleared, message.sender)
            }
            Content::Hunt(_) => {}
            Content::CommanderDead(unit) => self.learn_commander_dead(unit, false),
            Content::Danger => {}
            // These only travel up. One reaches a man who was replaced while it was in the air.
            Content::Ok(_)
            | Content::MemberMissing(..)
            | Content::MemberDead(..)
            | Content::LeaderDead(..)
            | Content::AllClear => {}
        }
    }

    fn hear_order(&mut self, News { report, ask }: &News, sender: UnitId) {
        let channel = &mut self.channel;
        if !channel.believe(report) {
            return;
        }
        match *ask {
            Ask::Go(tasking) if channel.me.is_officer() => {
                self.officer.obey(channel, report, tasking, sender)
            }
            Ask::Go(tasking) => channel.propose(Cause::Told, report, Some(tasking)),
            Ask::Nothing | Ask::Help => channel.proposals.push(Proposal::Glance(report.position)),
        }
    }

    fn hear_enemy_dead(&mut self, body: BodyId, informant: UnitId) {
        let channel = &mut self.channel;
        if channel
            .perception
            .learn_enemy_dead(channel.me, body, channel.events)
        {
            self.note_victory();
            self.spread_enemy_death(body, informant);
        }
    }
}
