//! How a man who knows of many enemies shares out his looks.
//!
//! What an enemy gets depends on the watcher's beliefs and on that enemy alone. A budget that
//! enemies competed for would let a hidden one take the turn of one in view.

use arrayvec::ArrayVec;
use slotmap::Key;

use super::Interest;
use crate::agent::Agent;
use crate::base::ids::since;
use crate::perception::{Beliefs, Contact, Perception};
use crate::{BodyId, Time};

/// He can keep an eye on this many. With no more on his mind, he misses nothing.
const MOST_WATCHED: usize = 3;
/// A contact is on his mind for this long after the last news of it.
const ON_HIS_MIND: f32 = 8.0;
/// One whom he cannot see just now counts as this much further off.
const OUT_OF_SIGHT: f32 = 1.5;
/// He checks this far around him three times as often as beyond.
const NEARBY: f32 = 10.0;
/// Every so many looks at a watched enemy also judge his cover.
const THOROUGH_EVERY: u32 = 6;

/// What one look gives to one enemy.
#[derive(Clone, Copy)]
pub struct Regard {
    /// Looks since this enemy's last turn. It multiplies what the meter gains.
    pub looks: u32,
    /// Whether he only checks for a head.
    pub is_head_only: bool,
}

impl Regard {
    pub const FULL: Self = Self {
        looks: 1,
        is_head_only: false,
    };
}

/// Whether he has more on his mind than he can keep an eye on.
pub fn is_overwhelmed(beliefs: &Beliefs, now: Time) -> bool {
    matters_on_his_mind(beliefs, now) > MOST_WATCHED
}

fn matters_on_his_mind(beliefs: &Beliefs, now: Time) -> usize {
    let is_fresh = |contact: &&Contact| since(contact.report.time, now) <= ON_HIS_MIND;
    beliefs.contacts().filter(is_fresh).count()
}

pub struct Attention<'a> {
    perception: &'a Perception,
    interest: &'a Interest<'a>,
    close_range: f32,
    on_his_mind: u32,
    watched: ArrayVec<BodyId, MOST_WATCHED>,
    /// With an enemy in view, he ignores anyone further off than all those whom he watches.
    horizon: f32,
}

impl<'a> Attention<'a> {
    /// `None` while he has so little on his mind that everyone gets a full look.
    pub fn divided(me: Agent, perception: &'a Perception, interest: &'a Interest) -> Option<Self> {
        let (beliefs, now) = (&perception.beliefs, me.now);
        let on_his_mind = matters_on_his_mind(beliefs, now);
        if on_his_mind <= MOST_WATCHED {
            return None;
        }
        let distance = |contact: &Contact| contact.report.position.distance(me.position());
        let remoteness = |contact: &Contact| match contact.is_visible(now) {
            true if contact.report.body() == interest.foe => 0.0,
            true => distance(contact) / contact.priority(),
            false => distance(contact) / contact.priority() * OUT_OF_SIGHT,
        };
        let mut nearest = ArrayVec::<(f32, &Contact), { MOST_WATCHED + 1 }>::new();
        for contact in beliefs.threats(ON_HIS_MIND, now) {
            let remoteness = remoteness(contact);
            let place = nearest.partition_point(|&(other, _)| other <= remoteness);
            nearest.insert(place, (remoteness, contact));
            nearest.truncate(MOST_WATCHED);
        }
        let watched = nearest.iter().map(|&(_, contact)| contact);
        let has_hands_full =
            nearest.len() == MOST_WATCHED && watched.clone().any(|c| c.is_visible(now));
        Some(Self {
            perception,
            interest,
            close_range: me.profile.close_range,
            on_his_mind: on_his_mind as u32,
            watched: watched.clone().filter_map(|c| c.report.body()).collect(),
            horizon: match has_hands_full {
                true => watched.map(distance).fold(0.0, f32::max),
                false => f32::INFINITY,
            },
        })
    }

    /// `None` if it is not this enemy's turn.
    pub fn regard(&self, enemy: BodyId, distance: f32) -> Option<Regard> {
        let (perception, interest) = (self.perception, self.interest);
        // Each enemy has his own turns, set by his id, so that none can take those of another.
        let turn = perception
            .eyes
            .looks
            .wrapping_add(enemy.data().as_ffi() as u32);
        let every = |looks: u32, is_head_only: bool| {
            (turn.is_multiple_of(looks)).then_some(Regard {
                looks,
                is_head_only,
            })
        };
        let is_head_only = !turn.is_multiple_of(THOROUGH_EVERY);
        let stands_out = [perception.last_attacker, interest.mark].contains(&Some(enemy));
        if interest.foe == Some(enemy) || distance <= self.close_range {
            every(1, is_head_only)
        } else if stands_out || self.watched.contains(&enemy) {
            every(2, is_head_only)
        } else if distance > self.horizon {
            None
        } else if turn.is_multiple_of(2) && self.is_making_out(enemy) {
            every(2, false)
        } else if distance < NEARBY {
            every(self.on_his_mind / 2, true)
        } else {
            every(self.on_his_mind * 3 / 2, true)
        }
    }

    /// Whether he has caught sight of something there, and is not yet sure what.
    fn is_making_out(&self, enemy: BodyId) -> bool {
        let is_known = || {
            self.perception
                .beliefs
                .of(enemy)
                .is_some_and(Contact::is_threat)
        };
        self.perception.meters.fill_of(enemy) > 0.0 && !is_known()
    }
}
