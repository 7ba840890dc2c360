//! How a man who knows of many enemies shares out his looks.
//!
//! What an enemy gets depends on the watcher's beliefs and on that enemy alone. A budget that
//! enemies competed for would let a hidden one take the turn of one in view.

use arrayvec::ArrayVec;
use slotmap::Key;

use crate::ids::since;
use crate::knowledge::Contact;
use crate::unit::Unit;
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
    /// The number of looks that it stands for.
    pub looks: u32,
    /// Whether he only checks for a head.
    pub is_glance: bool,
}

impl Regard {
    pub const FULL: Self = Self {
        looks: 1,
        is_glance: false,
    };
}

/// Whether he has more on his mind than he can keep an eye on.
pub fn is_overwhelmed(unit: &Unit, now: Time) -> bool {
    matters_on_his_mind(unit, now) > MOST_WATCHED
}

fn matters_on_his_mind(unit: &Unit, now: Time) -> usize {
    let is_fresh = |contact: &&Contact| since(contact.report.time, now) <= ON_HIS_MIND;
    unit.beliefs.contacts().filter(is_fresh).count()
}

pub struct Attention<'a> {
    unit: &'a Unit,
    on_his_mind: u32,
    watched: ArrayVec<BodyId, MOST_WATCHED>,
    /// With an enemy in view, he has no eyes for anyone beyond the furthest whom he watches.
    horizon: f32,
}

impl<'a> Attention<'a> {
    /// `None` while he has so little on his mind that everyone gets a full look.
    pub fn divided(unit: &'a Unit, now: Time) -> Option<Self> {
        let on_his_mind = matters_on_his_mind(unit, now);
        if on_his_mind <= MOST_WATCHED {
            return None;
        }
        let distance = |contact: &Contact| contact.report.position.distance(unit.pose.position);
        let remoteness = |contact: &Contact| match contact.is_visible(now) {
            true if contact.report.body() == unit.weapon.foe => 0.0,
            true => distance(contact),
            false => distance(contact) * OUT_OF_SIGHT,
        };
        let mut nearest = ArrayVec::<(f32, &Contact), { MOST_WATCHED + 1 }>::new();
        for contact in unit.beliefs.threats(ON_HIS_MIND, now) {
            let remoteness = remoteness(contact);
            let place = nearest.partition_point(|&(other, _)| other <= remoteness);
            nearest.insert(place, (remoteness, contact));
            nearest.truncate(MOST_WATCHED);
        }
        let watched = nearest.iter().map(|&(_, contact)| contact);
        let has_hands_full =
            nearest.len() == MOST_WATCHED && watched.clone().any(|c| c.is_visible(now));
        Some(Self {
            unit,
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
        let unit = self.unit;
        let turn = unit.eyes.looks.wrapping_add(enemy.data().as_ffi() as u32);
        let every = |looks: u32, is_glance: bool| {
            (turn.is_multiple_of(looks)).then_some(Regard { looks, is_glance })
        };
        let is_glance = !turn.is_multiple_of(THOROUGH_EVERY);
        let stands_out = [unit.weapon.last_attacker, unit.team.part.mark].contains(&Some(enemy));
        if unit.weapon.foe == Some(enemy) || distance <= unit.spec.profile.close_range {
            every(1, is_glance)
        } else if stands_out || self.watched.contains(&enemy) {
            every(2, is_glance)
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
        let is_known = || self.unit.beliefs.of(enemy).is_some_and(Contact::is_threat);
        self.unit.meters.fill_of(enemy) > 0.0 && !is_known()
    }
}
