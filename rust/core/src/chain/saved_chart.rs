//! How the order of battle is saved. Squads are listed parents first, so no save holds a cycle.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::chart::{DEEPEST_CHAIN, Squad};
use super::{Chart, Seat};
use crate::ids::SquadId;
use crate::save::{Of, Reader, Saved, Writer, record};
use crate::{Rank, UnitId};

#[derive(Serialize, Deserialize)]
pub struct SavedChart {
    revision: u32,
    squads: Vec<SavedSquad>,
}

#[derive(Serialize, Deserialize)]
struct SavedSquad {
    name: String,
    parent: Option<String>,
    rank: Of<Rank>,
    founder: String,
    stay_at_post: bool,
    leader: Option<(String, Of<Seat>)>,
    privates: Vec<(String, Of<Seat>)>,
}

record! {
    Seat {
        name: String,
        serial: u32,
        succession_priority: i32,
        stay_at_post: bool,
        posted_at: Vec3,
    }
}

impl SavedChart {
    pub fn of(chart: &Chart, writer: &mut Writer) -> Self {
        let tops = chart
            .squads
            .iter()
            .filter(|(_, squad)| squad.parent.is_none());
        let mut order: Vec<SquadId> = tops.map(|(id, _)| id).collect();
        let mut squads = Vec::new();
        while let Some(&id) = order.get(squads.len()) {
            let squad = &chart.squads[id];
            order.extend(&squad.children);
            let mut seated =
                |&unit: &UnitId| (unit.save(writer), chart.seats[&unit].1.save(writer));
            squads.push(SavedSquad {
                leader: squad.leader.as_ref().map(&mut seated),
                privates: squad.privates.iter().map(&mut seated).collect(),
                name: id.save(writer),
                parent: squad.parent.save(writer),
                rank: squad.rank.save(writer),
                founder: squad.founder.save(writer),
                stay_at_post: squad.stay_at_post,
            });
        }
        Self {
            revision: chart.revision as u32,
            squads,
        }
    }

    /// Says what is wrong, if this is not a forest with each unit in it once.
    pub fn check(&self) -> Result<(), String> {
        let (mut depths, mut seated) = (BTreeMap::new(), BTreeSet::new());
        for SavedSquad {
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

    /// Builds the chart, and teaches the reader its squads. It must have passed its check.
    pub fn restore(self, reader: &mut Reader) -> Chart {
        let mut chart = Chart {
            revision: self.revision.into(),
            ..Chart::default()
        };
        for saved in self.squads {
            let parent = Saved::load(saved.parent, reader);
            let id = chart.squads.insert(Squad {
                rank: Rank::load(saved.rank, reader).max(Rank::Private),
                leader: None,
                founder: UnitId::load(saved.founder, reader),
                stay_at_post: saved.stay_at_post,
                privates: Vec::new(),
                parent,
                children: Vec::new(),
            });
            reader.squads.insert(saved.name, id);
            let mut seat = |record| {
                let (unit, seat) = <(UnitId, Seat)>::load(record, reader);
                chart.seats.insert(unit, (id, seat));
                unit
            };
            let (leader, privates) = (
                saved.leader.map(&mut seat),
                saved.privates.into_iter().map(seat).collect(),
            );
            (chart.squads[id].leader, chart.squads[id].privates) = (leader, privates);
            if let Some(parent) = parent {
                chart.squads[parent].children.push(id);
            }
        }
        chart
    }
}
