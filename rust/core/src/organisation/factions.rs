//! Who is at war with whom, and how alert each side is.

use std::collections::{BTreeMap, BTreeSet};

use crate::Faction;
use crate::save::record;

/// Different factions are hostile unless a truce says otherwise. None fights itself.
#[derive(Default)]
pub struct Factions {
    /// Each pair stands both ways round.
    truces: BTreeSet<(Faction, Faction)>,
    alert_levels: BTreeMap<Faction, f32>,
}

impl Factions {
    pub fn are_hostile(&self, a: Faction, b: Faction) -> bool {
        a != b && !self.truces.contains(&(a, b))
    }

    /// The least awareness of its men.
    pub fn alert_level(&self, faction: Faction) -> f32 {
        self.alert_levels.get(&faction).copied().unwrap_or(0.0)
    }

    pub fn set_alert_level(&mut self, faction: Faction, level: f32) {
        if level > 0.0 {
            self.alert_levels.insert(faction, level.min(1.0));
        } else {
            self.alert_levels.remove(&faction);
        }
    }

    pub fn set_hostile(&mut self, a: Faction, b: Faction, hostile: bool) {
        for pair in [(a, b), (b, a)] {
            if hostile {
                self.truces.remove(&pair);
            } else {
                self.truces.insert(pair);
            }
        }
    }
}

record! {
    Factions { truces, alert_levels }
}
