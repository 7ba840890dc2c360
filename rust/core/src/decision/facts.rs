//! What the layers above know about one man, for the arbiter and his actions to read.

use glam::Vec3;

use crate::Rules;
use crate::agent::Agent;
use crate::command::{Morale, Team};
use crate::navigation::Navigator;
use crate::objectives::Mission;
use crate::perception::KillingGround;
use crate::perception::{Beliefs, Contact, Perception};
use crate::terrain::Reservations;
use smallvec::SmallVec;

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub me: Agent<'a>,
    pub perception: &'a Perception,
    pub navigator: &'a Navigator,
    /// Whether allies have lately been in his way.
    pub is_crowded: bool,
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

    /// Where his squadmates last said they were, and the spots that his side has taken.
    pub fn places_of_allies(&self, reservations: &Reservations) -> Vec<Vec3> {
        let me = self.me;
        let mut places = reservations.rivals(me.id, me.faction(), me.position(), f32::INFINITY);
        places.extend(&self.team.places);
        places
    }

    pub fn is_panicked(&self) -> bool {
        self.morale.is_panicked(self.me)
    }

    pub fn is_retreating(&self) -> bool {
        self.is_panicked() || self.team.part.gives_ground()
    }

    pub fn holds_ground(&self) -> bool {
        self.mission.holds_ground(self.me) || self.team.part.is_static()
    }

    /// Where his role, or an order to hold, has put him.
    pub fn held_position(&self) -> Option<Vec3> {
        let part = &self.team.part;
        (part.place.filter(|_| part.is_static())).or_else(|| self.mission.held_position(self.me))
    }

    /// His rules of engagement, as they bind him now.
    pub fn rules(&self) -> Rules {
        self.morale
            .temper(self.perception.rules(self.me.soldier, self.me.now))
    }

    pub fn killing_grounds(&self) -> SmallVec<[KillingGround; 2]> {
        (self.perception.dangers().casualties).killing_grounds(self.me, self.morale.aggression)
    }

    /// Whether he is rushing a choke. Once a man falls, those who have yet to meet the enemy stop.
    pub fn is_rushing(&self) -> bool {
        let (me, part) = (self.me, &self.team.part);
        let mut losses = self.perception.dangers().casualties.known().iter();
        part.is_rushing(me)
            && (self.beliefs().holds_any_threat()
                || !losses.any(|it| it.fell && it.time > part.since))
    }

    /// Whether enemy fire keeps his head down.
    pub fn is_pinned(&self) -> bool {
        self.perception.dangers().fire.is_pinned(self.me)
    }

    /// Whether the game's job, or his rules, keep him from going after anything but his own contact.
    pub fn is_committed(&self) -> bool {
        self.mission.is_committed() || self.rules() != Rules::Free
    }

    /// Whether he would rather let the enemy come to him.
    pub fn hangs_back(&self) -> bool {
        self.morale.is_timid || self.holds_ground() || self.is_retreating()
    }
}
