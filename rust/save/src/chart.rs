//! The order of battle.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Rank, SquadName, UnitName, Vec3};

/// The most ranks that may stand one above another.
pub const DEEPEST_CHAIN: usize = 32;

/// Who answers to whom.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chart {
    /// Rises with every change, so that officers know to redraw their rolls.
    pub revision: u32,
    /// Parents come first, so no save holds a cycle.
    pub squads: Vec<Squad>,
}

/// An officer's command, or a band of privates with no officer.
#[derive(Clone, Serialize, Deserialize)]
pub struct Squad {
    pub name: SquadName,
    pub parent: Option<SquadName>,
    pub rank: Rank,
    /// The unit whose route and orders the squad keeps, whoever leads it later.
    pub founder: UnitName,
    pub stay_at_post: bool,
    pub leader: Option<(UnitName, Seat)>,
    pub privates: Vec<(UnitName, Seat)>,
}

/// What is on paper about one unit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub serial: u32,
    pub succession_priority: i32,
    pub stay_at_post: bool,
    /// Where he was deployed.
    pub posted_at: Vec3,
    /// The side that may come to him for help.
    #[serde(default)]
    pub defends: Option<crate::FactionName>,
}

impl Chart {
    /// Says what is wrong, if this is not a forest with each unit in it once.
    pub(crate) fn check(&self) -> Result<(), String> {
        let (mut depths, mut seated) = (BTreeMap::new(), BTreeSet::new());
        for Squad {
            name,
            parent,
            leader,
            privates,
            ..
        } in &self.squads
        {
            let above = parent
                .as_ref()
                .map_or(Some(0), |parent| depths.get(parent).copied());
            let depth =
                above.ok_or_else(|| format!("{name} is not listed after the squad above it"))? + 1;
            if depth > DEEPEST_CHAIN {
                return Err(format!("{name} is more than {DEEPEST_CHAIN} ranks deep"));
            }
            if depths.insert(name, depth).is_some() {
                return Err(format!("{name} is listed twice"));
            }
            if let Some((unit, _)) = leader
                .iter()
                .chain(privates)
                .find(|(unit, _)| !seated.insert(unit))
            {
                return Err(format!("{unit} has two places in the chain of command"));
            }
        }
        Ok(())
    }
}
