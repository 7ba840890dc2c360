//! Where he knows that allies were hit or fell, and the killing grounds that this adds up to.

use glam::Vec3;
use smallvec::SmallVec;

use crate::agent::Agent;
use crate::base::geometry::{SAME_STOREY, flat_distance, lerp};
use crate::base::ids::since;
use crate::{BodyId, Time};

const MOST_KNOWN: usize = 12;
/// Losses this near each other are at one spot.
const SAME_SPOT: f32 = 3.5;
/// A killing ground reaches this far beyond its outermost loss, and no further than that in all.
const MARGIN: f32 = 2.0;
const WIDEST: f32 = 3.0;
/// A wound counts for this share of a death.
const WOUND: f32 = 0.5;
/// The toll that stops the most timid man, and the boldest. Two deaths stop anyone.
const TOLERANCE: (f32, f32) = (1.2, 1.9);
/// One who walks over a loss that is this old, and lives, has shown the way to be open.
const COLD_AFTER: f32 = 8.0;
const STANDING_OVER: f32 = 1.2;

/// The last place at which one ally was hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Casualty {
    pub body: BodyId,
    pub position: Vec3,
    /// The way from the witness to it, which is taken to be the way that the man was going.
    pub onward: Vec3,
    pub time: Time,
    pub fell: bool,
    /// Whether someone has since walked over it unharmed.
    pub is_crossed: bool,
    /// It fades from this time, which moves on while somebody is watching the spot.
    pub recalled_at: Time,
}

impl Casualty {
    pub(super) fn new(body: BodyId, position: Vec3, onward: Vec3, time: Time, fell: bool) -> Self {
        Self {
            body,
            position,
            onward,
            time,
            fell,
            is_crossed: false,
            recalled_at: time,
        }
    }

    /// It holds for half of his memory, and then fades.
    fn weight(&self, me: Agent) -> f32 {
        let left = 1.0 - me.since(self.recalled_at) / me.profile.danger_memory_time;
        (2.0 * left).clamp(0.0, 1.0) * if self.fell { 1.0 } else { WOUND }
    }

    fn is_near(&self, place: Vec3, distance: f32) -> bool {
        flat_distance(self.position, place) < distance
            && (self.position.y - place.y).abs() < SAME_STOREY
    }
}

/// A spot that has cost more than he will bear.
#[derive(Clone, Copy, Debug)]
pub struct KillingGround {
    pub centre: Vec3,
    pub radius: f32,
    pub onward: Vec3,
    pub falls: usize,
    pub last_loss: Time,
    /// The shortest time between two of them, which shows how fast the enemy can kill.
    pub quickest_kill: f32,
}

#[derive(Default)]
pub struct Casualties {
    /// Newest first.
    pub(super) known: Vec<Casualty>,
}

impl Casualties {
    pub fn known(&self) -> &[Casualty] {
        &self.known
    }

    /// What the losses near a place add up to, where one fresh death on the spot is 1.
    pub fn toll_at(&self, me: Agent, place: Vec3) -> f32 {
        let near = self
            .known
            .iter()
            .filter(|it| !it.is_crossed && it.is_near(place, SAME_SPOT));
        near.map(|it| it.weight(me) * (1.0 - flat_distance(it.position, place) / SAME_SPOT))
            .sum()
    }

    pub fn killing_grounds(&self, me: Agent, aggression: f32) -> SmallVec<[KillingGround; 2]> {
        let mut grounds = SmallVec::<[KillingGround; 2]>::new();
        // The newest death at a spot says whether it is still watched.
        for (index, last) in self.known.iter().enumerate().filter(|(_, it)| it.fell) {
            let is_here = |it: &&Casualty| it.is_near(last.position, SAME_SPOT);
            let losses = self.known.iter().filter(is_here);
            let toll: f32 = losses.clone().map(|it| it.weight(me)).sum();
            let is_newest = !self.known[..index].iter().filter(is_here).any(|it| it.fell);
            if last.is_crossed || !is_newest || toll < lerp(TOLERANCE.0, TOLERANCE.1, aggression) {
                continue;
            }
            let centre = losses
                .clone()
                .map(|it| it.position * it.weight(me))
                .sum::<Vec3>()
                / toll;
            let spread = losses
                .clone()
                .map(|it| flat_distance(it.position, centre))
                .fold(0.0, f32::max);
            let falls = losses.clone().filter(|it| it.fell);
            grounds.push(KillingGround {
                centre,
                radius: (spread + MARGIN).min(WIDEST),
                onward: losses
                    .clone()
                    .map(|it| it.onward)
                    .sum::<Vec3>()
                    .normalize_or_zero(),
                falls: falls.clone().count(),
                quickest_kill: (falls.clone().zip(falls.skip(1)))
                    .map(|(later, earlier)| since(earlier.time, later.time))
                    .fold(f32::INFINITY, f32::min),
                last_loss: last.time,
            });
        }
        grounds
    }

    /// Says whether it is a death that he had not known of.
    pub(super) fn learn(&mut self, me: Agent, told: Casualty) -> bool {
        if me.since(told.recalled_at) >= me.profile.danger_memory_time {
            return false;
        }
        if let Some(index) = self.known.iter().position(|it| it.body == told.body) {
            let known = &mut self.known[index];
            if told.time == known.time && told.fell == known.fell {
                known.is_crossed |= told.is_crossed;
                known.recalled_at = known.recalled_at.max(told.recalled_at);
            }
            if (told.time, told.fell) <= (known.time, known.fell) {
                return false;
            }
            self.known.remove(index);
        }
        let index = self.known.partition_point(|it| it.time >= told.time);
        self.known.insert(index, told);
        self.known.truncate(MOST_KNOWN);
        told.fell && index < MOST_KNOWN
    }

    pub(super) fn review(&mut self, me: Agent) {
        self.known
            .retain(|it| me.since(it.recalled_at) < me.profile.danger_memory_time);
        for loss in self
            .known
            .iter_mut()
            .filter(|it| me.since(it.time) > COLD_AFTER)
        {
            loss.is_crossed |= me.soldier.has_body() && loss.is_near(me.position(), STANDING_OVER);
        }
    }

    pub(super) fn recall(&mut self, place: Vec3, now: Time) {
        for loss in self
            .known
            .iter_mut()
            .filter(|it| it.is_near(place, SAME_SPOT))
        {
            loss.recalled_at = now;
        }
    }

    /// Their killer is dead.
    pub(super) fn lift(&mut self) {
        self.known.iter_mut().for_each(|it| it.is_crossed = true);
    }
}
