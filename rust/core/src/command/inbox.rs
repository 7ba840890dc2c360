//! The messages that have reached one man.

use std::collections::VecDeque;

use super::Content;
use super::message::Message;
use crate::UnitId;
use crate::hunt::Cleared;

const REMEMBERED_SERIALS: usize = 8;

pub enum Mail {
    Received(Message),
    /// One of his own reports, which nobody answered.
    Unacknowledged(Message),
}

impl Mail {
    /// The ground that it says has been searched.
    pub fn cleared(&self) -> Option<&Cleared> {
        match self {
            Self::Received(Message {
                content: Content::Searched { cleared, .. },
                ..
            }) => Some(cleared),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Inbox {
    pub(super) mail: Vec<Mail>,
    pub(super) recent: VecDeque<u64>,
    /// His reports go past these.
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
