//! Who is at war with whom.

use std::collections::BTreeSet;

use crate::Faction;

/// Different factions are hostile unless a truce says otherwise. None fights itself.
#[derive(Default)]
pub struct Factions {
    truces: BTreeSet<(Faction, Faction)>,
}

impl Factions {
    pub fn are_hostile(&self, a: Faction, b: Faction) -> bool {
        a != b && !self.truces.contains(&(a.min(b), a.max(b)))
    }

    pub fn set_hostile(&mut self, a: Faction, b: Faction, hostile: bool) {
        let pair = (a.min(b), a.max(b));
        if hostile {
            self.truces.remove(&pair);
        } else {
            self.truces.insert(pair);
        }
    }
}
