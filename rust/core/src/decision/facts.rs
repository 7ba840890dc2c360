//! What the layers above know about one man, for the arbiter and his actions to read.

use crate::agent::Agent;
use crate::command::{Morale, Team};
use crate::navigation::Navigator;
use crate::objectives::Mission;
use crate::perception::{Beliefs, Contact, Perception};

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub me: Agent<'a>,
    pub perception: &'a Perception,
    pub navigator: &'a Navigator,
    pub mission: &'a Mission,
    pub morale: &'a Morale,
    pub team: &'a Team,
    /// Whether his last think left him in cover, or making for it.
    pub has_cover: bool,
}

impl<'a> Facts<'a> {
    pub fn beliefs(&self) -> &'a Beliefs {
        self.perception.beliefs()
    }

    /// How far his attack on a contact would have to carry.
    pub fn reach_to(&self, contact: &Contact) -> f32 {
        contact.reach(self.me.position(), self.me.profile.height, self.me.now)
    }

    pub fn is_panicked(&self) -> bool {
        self.morale.is_panicked(self.me)
    }

    pub fn is_retreating(&self) -> bool {
        self.is_panicked() || self.team.part.gives_ground()
    }

    pub fn holds_ground(&self) -> bool {
        self.mission.holds_ground(self.me)
    }

    /// Whether he would rather let the enemy come to him.
    pub fn hangs_back(&self) -> bool {
        self.morale.is_timid || self.holds_ground() || self.is_retreating()
    }
}
