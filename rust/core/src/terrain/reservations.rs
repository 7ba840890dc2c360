//! Who has claimed which cover or search spot.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::save::record;
use crate::{Faction, UnitId};

/// Each unit holds at most one spot. Only his own side can tell, or a claim would give him away.
#[derive(Default)]
pub struct Reservations {
    claims: BTreeMap<UnitId, (Faction, Vec3)>,
}

impl Reservations {
    pub fn claim(&mut self, unit: UnitId, faction: Faction, spot: Vec3) {
        self.claims.insert(unit, (faction, spot));
    }

    pub fn release(&mut self, unit: UnitId) {
        self.claims.remove(&unit);
    }

    /// The spots that the rest of his side hold within `radius` of `centre`.
    pub fn rivals(&self, unit: UnitId, faction: Faction, centre: Vec3, radius: f32) -> Vec<Vec3> {
        let others = self
            .claims
            .iter()
            .filter(|&(&id, claim)| id != unit && claim.0 == faction);
        others
            .map(|(_, claim)| claim.1)
            .filter(|spot| spot.distance(centre) < radius)
            .collect()
    }

    pub fn retain(&mut self, keeps: impl Fn(UnitId) -> bool) {
        self.claims.retain(|&unit, _| keeps(unit));
    }

    pub fn len(&self) -> usize {
        self.claims.len()
    }
}

record! {
    Reservations { claims @ Place }
}
