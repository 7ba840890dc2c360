//! Who is at war with whom.

use std::collections::BTreeSet;

use crate::Faction;
use crate::save::record;

/// Different factions are hostile unless a truce says otherwise. None fights itself.
#[derive(Default)]
pub struct Factions {
    /// Each pair stands both ways round.
    truces: BTreeSet<(Faction, Faction)>,
}

impl Factions {
    pub fn are_hostile(&self, a: Faction, b: Faction) -> bool {
        a != b && !self.truces.contains(&(a, b))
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
    Factions { truces }
}
