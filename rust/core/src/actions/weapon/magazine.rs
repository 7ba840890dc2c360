//! What he has left to fire and to throw.

use crate::agent::Agent;
use crate::{Profile, Time};

/// It counts what is spent, so that an edit to his profile takes effect at once.
#[derive(Default)]
pub struct Magazine {
    pub(in crate::actions) spent: u32,
    /// When the reload in progress ends.
    pub(in crate::actions) full_at: Option<Time>,
    /// Whether the game has said that the weapon is not ready.
    pub(in crate::actions) is_withheld: bool,
    pub(in crate::actions) grenades_thrown: u32,
}

impl Magazine {
    /// `None` if he never reloads.
    pub fn rounds(&self, profile: &Profile) -> Option<u32> {
        (profile.magazine_size > 0).then(|| profile.magazine_size.saturating_sub(self.spent))
    }

    pub fn grenades(&self, profile: &Profile) -> u32 {
        profile.grenades.saturating_sub(self.grenades_thrown)
    }

    pub fn is_reloading(&self) -> bool {
        self.is_withheld || self.full_at.is_some()
    }

    pub fn is_ready(&self, me: Agent) -> bool {
        !self.is_reloading() && self.rounds(me.profile) != Some(0)
    }

    /// Finishes a reload, or begins one. With time to spare he changes a magazine that is half spent.
    /// Gives when a new one will end.
    pub(in crate::actions) fn tend(&mut self, me: Agent, has_time: bool) -> Option<Time> {
        if self.full_at.take_if(|time| *time <= me.now).is_some() {
            self.spent = 0;
        }
        let least = if has_time {
            me.profile.magazine_size / 2
        } else {
            0
        };
        let is_due =
            self.full_at.is_none() && self.rounds(me.profile).is_some_and(|left| left <= least);
        is_due.then(|| *self.full_at.insert(me.after(me.profile.reload_time)))
    }

    pub(super) fn spend(&mut self, profile: &Profile) {
        self.spent = self.spent.saturating_add(1).min(profile.magazine_size);
    }
}
