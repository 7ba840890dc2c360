//! One observation, and who has passed it on.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use crate::base::geometry::{flat_distance, right_of};
use crate::base::ids::since;
use crate::{BodyId, ContactView, Faction, Footprint, Profile, Source, TargetKind, Time, UnitId};

/// Reports that name no target are about the same matter when they are this close.
const SAME_PLACE: f32 = 12.0;

/// Ranges are tuned to the middle of a man. Only a body's width beyond this radius shortens them.
const WIDEST_MAN: f32 = 0.5;
/// The share of his height from which a man strikes upward.
const SHOULDER_SHARE: f32 = 0.8;

/// A target as it looked to the witness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub body: BodyId,
    pub faction: Faction,
    pub kind: TargetKind,
    pub facing: Vec3,
    pub height: f32,
    pub footprint: Footprint,
    pub priority: f32,
}

impl Target {
    /// How far an attack must carry from a man of `height` at `from` to this target at `feet`.
    /// Between two men on level ground it is the distance between their feet.
    pub fn reach(&self, feet: Vec3, from: Vec3, height: f32) -> f32 {
        let offset = from - feet;
        let local = Vec2::new(right_of(self.facing).dot(offset), self.facing.dot(offset));
        let Footprint { half_size, radius } = self.footprint;
        let to_outline = (local.abs() - half_size).max(Vec2::ZERO).length() - radius;
        let across = flat_distance(from, feet).min((to_outline + WIDEST_MAN).max(0.0));
        let above = feet.y - (from.y + SHOULDER_SHARE * height);
        let below = from.y - (feet.y + self.height);
        Vec2::new(across, above.max(below).max(0.0)).length()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub target: Option<Target>,
    pub position: Vec3,
    /// How far `position` is above the floor that it belongs to.
    pub elevation: f32,
    pub velocity: Vec3,
    /// When it was observed. Passing it on never changes this.
    pub time: Time,
    pub source: Source,
    /// The name of the sense, if it is one of the game's own.
    pub sense: Option<Arc<String>>,
    pub confirmed: bool,
    pub witness: Option<UnitId>,
    pub relays: SmallVec<[UnitId; 4]>,
    /// What it is worth after its hops, before distance and age.
    pub strength: f32,
    /// Where the witness stood, if he saw it.
    pub seen_from: Option<Vec3>,
    /// What it adds to a man's misgivings.
    pub oddness: f32,
    /// Whether the thief of the witness's radio made it up. Only an officer's ear for a voice may read this.
    pub is_forged: bool,
}

impl Report {
    /// A fresh observation of a place.
    pub fn new(source: Source, position: Vec3, witness: Option<UnitId>, time: Time) -> Self {
        let strength = match source {
            Source::Sight | Source::Injected => 1.0,
            Source::Hit | Source::Fire | Source::Body => 0.9,
            Source::Silence | Source::Trick => 0.7,
            Source::Glimpse | Source::Sense | Source::Evidence => 0.5,
            Source::Noise => 0.4,
        };
        Self {
            target: None,
            position,
            elevation: 0.0,
            velocity: Vec3::ZERO,
            time,
            source,
            sense: None,
            confirmed: source == Source::Sight,
            witness,
            relays: SmallVec::new(),
            strength,
            seen_from: None,
            oddness: 0.0,
            is_forged: false,
        }
    }

    /// Where to walk to get to it: the floor beneath, which may not be the nearest.
    pub fn place(&self) -> Vec3 {
        self.position - Vec3::Y * self.elevation
    }

    pub fn body(&self) -> Option<BodyId> {
        self.target.map(|target| target.body)
    }

    /// Whether it is of a turret or an obstacle, which nobody chases or calls help for.
    pub fn is_static(&self) -> bool {
        self.target
            .is_some_and(|target| target.kind != TargetKind::Mobile)
    }

    /// Whether it warrants a squad even on the word of one man.
    pub fn is_grave(&self) -> bool {
        self.confirmed
            || !matches!(
                self.source,
                Source::Glimpse | Source::Noise | Source::Sense | Source::Evidence
            )
    }

    /// Whether it places the enemy himself, and not only a sign of him.
    pub fn is_sighting(&self) -> bool {
        self.confirmed
            && matches!(
                self.source,
                Source::Sight | Source::Injected | Source::Sense
            )
    }

    /// Whether it is of where shots came from.
    pub fn is_fire(&self) -> bool {
        matches!(self.source, Source::Hit | Source::Fire)
    }

    /// By target if both name one, else by place.
    pub fn same_matter(&self, other: &Self) -> bool {
        match (self.body(), other.body()) {
            (Some(a), Some(b)) => a == b,
            _ => self.position.distance(other.position) < SAME_PLACE,
        }
    }

    /// Takes newer news of the same matter, keeping what was already established about it.
    pub fn update(&mut self, newer: &Self) {
        let (target, confirmed) = (
            newer.target.or(self.target),
            self.confirmed || newer.confirmed,
        );
        if newer.time > self.time {
            self.clone_from(newer);
        }
        (self.target, self.confirmed) = (target, confirmed);
    }

    /// Whether it should replace `other`: a confirmed report beats any rumour, then the newest wins.
    pub fn supersedes(&self, other: &Self) -> bool {
        (self.confirmed, self.time) > (other.confirmed, other.time)
    }

    /// Whether closing `matter` closes this too, which it does unless this is newer.
    pub fn is_settled_by(&self, matter: &Self) -> bool {
        self.same_matter(matter) && !self.supersedes(matter)
    }

    pub fn came_through(&self, unit: UnitId) -> bool {
        self.witness == Some(unit) || self.relays.contains(&unit)
    }

    /// The report as the next man gets it. It cannot alarm him more than it does its teller.
    pub fn passed_on(&self, teller: UnitId, awareness: f32, profile: &Profile) -> Self {
        let mut report = self.clone();
        report.strength = self.strength.min(awareness) * profile.hearsay_per_hop;
        if self.witness != Some(teller) {
            report.relays.push(teller);
        }
        report
    }

    /// Its strength, less for its age.
    pub fn confidence(&self, profile: &Profile, now: Time) -> f32 {
        self.strength * halved(since(self.time, now), profile.hearsay_half_life)
    }

    pub fn view(&self, believer: UnitId, profile: &Profile, now: Time) -> ContactView {
        ContactView {
            target: self.body(),
            position: self.position,
            velocity: self.velocity,
            source: self.source,
            sense: self.sense.as_deref().cloned(),
            witness: self.witness,
            relays: self
                .relays
                .iter()
                .copied()
                .filter(|&relay| relay != believer)
                .collect(),
            age: since(self.time, now),
            confidence: self.confidence(profile, now),
            confirmed: self.confirmed,
            visible: false,
            first_hand: self.witness == Some(believer),
            forged: self.is_forged,
        }
    }
}

/// One half for each `half` in `amount`. A `half` of zero switches the loss off.
pub fn halved(amount: f32, half: f32) -> f32 {
    if half > 0.0 {
        libm::exp2f(-amount / half)
    } else {
        1.0
    }
}
