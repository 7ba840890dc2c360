//! What each rank does with each kind of message.

use std::collections::VecDeque;

use super::message::{Ask, Content, Message, News};
use super::reporting::Informant;
use crate::behaviour::Origin;
use crate::mind::Mind;
use crate::{UnitEvent, UnitId};

const REMEMBERED_SERIALS: usize = 8;

pub enum Mail {
    Received(Message),
    /// One of his own reports, which nobody answered.
    Unacknowledged(Message),
}

#[derive(Default)]
pub struct Inbox {
    pub(super) mail: Vec<Mail>,
    pub(super) recent: VecDeque<u64>,
    pub(super) dead_officers: Vec<UnitId>,
}

impl Inbox {
    /// A repeat of something he has just heard is dropped.
    pub fn put(&mut self, mail: Mail) {
        let (Mail::Received(message) | Mail::Unacknowledged(message)) = &mail;
        if !self.recent.contains(&message.serial) {
            self.recent.truncate(REMEMBERED_SERIALS - 1);
            self.recent.push_front(message.serial);
            self.mail.push(mail);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.mail.is_empty()
    }

    pub fn stop_calling(&mut self, dead_officer: UnitId) {
        if self.would_call(dead_officer) {
            self.dead_officers.push(dead_officer);
        }
    }

    pub fn resume_calling(&mut self, officer: UnitId) {
        self.dead_officers.retain(|&dead| dead != officer);
    }

    pub fn would_call(&self, officer: UnitId) -> bool {
        !self.dead_officers.contains(&officer)
    }
}

impl Mind<'_> {
    pub fn read_mail(&mut self) {
        for mail in std::mem::take(&mut self.unit.inbox.mail) {
            match mail {
                Mail::Unacknowledged(message) => {
                    self.send_above(Some(message.receiver), message.content)
                }
                Mail::Received(message) => {
                    self.emit(UnitEvent::MessageReceived(
                        message.view(self.profile, self.now),
                    ));
                    self.learn_ally_alive(message.sender);
                    match self.hear_from(&message) {
                        Some(informant) => self.hear_subordinate(informant, message),
                        None => self.hear_superior(message),
                    }
                }
            }
            self.weigh_proposals();
        }
    }

    fn hear_subordinate(&mut self, informant: Informant, message: Message) {
        match message.content {
            Content::Ok(status) => self.note_status(informant, status),
            Content::Sighting(news) => self.hear_news(&news, informant, Content::Sighting),
            Content::EnemyDead(body) => {
                if self.learn_enemy_dead(body) {
                    self.spread_enemy_death(body, message.sender);
                }
            }
            Content::MemberMissing(unit, news) => {
                self.hear_of_loss(news, informant, |news| Content::MemberMissing(unit, news));
            }
            Content::MemberDead(unit, news) => self.hear_of_death(unit, news, informant),
            Content::LeaderDead(unit, news) => self.hear_of_death(Some(unit), news, informant),
            Content::AllClear => self.note_all_clear(informant),
            // These only travel down. One comes from below if ranks changed while it was in the air.
            Content::StatusRequest | Content::Resume(_) | Content::Promotion(_) => {}
        }
    }

    fn hear_superior(&mut self, message: Message) {
        match message.content {
            Content::StatusRequest => self.send(message.sender, Content::Ok(self.own_status())),
            Content::Sighting(news) => self.hear_order(&news, message.sender),
            Content::EnemyDead(body) => {
                if self.learn_enemy_dead(body) {
                    self.spread_enemy_death(body, message.sender);
                }
            }
            Content::Resume(matter) => self.stand_down(&matter),
            Content::Promotion(heir) => self.hear_promotion(heir),
            // These only travel up. One reaches a man who was replaced while it was in the air.
            Content::Ok(_)
            | Content::MemberMissing(..)
            | Content::MemberDead(..)
            | Content::LeaderDead(..)
            | Content::AllClear => {}
        }
    }

    fn hear_order(&mut self, news: &News, sender: UnitId) {
        if !self.believe(&news.report) {
            return;
        }
        match news.ask {
            Ask::Go(tasking) if self.is_officer() => self.obey(&news.report, tasking, sender),
            Ask::Go(tasking) => self.offer_errand(Origin::Order, &news.report, Some(tasking)),
            Ask::Nothing | Ask::Help => self.glance_at(news.report.position),
        }
    }
}
