//! SquadAIBehavior nodes: whose they are, and which is running. The ticker calls their scripts.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Claim, Simulation, UnitId};

use super::members::Members;
use super::soldiers::Roster;
use crate::mistakes::{Mistake, Warnings};
use crate::{scene, tree};

/// What one soldier's behaviours are due in this frame, in this order.
pub struct Turn {
    pub rank: InstanceId,
    pub to_stop: Option<InstanceId>,
    pub to_start: Option<InstanceId>,
    /// Those who may ask for control, in tree order, each with its name.
    pub candidates: Vec<(InstanceId, String)>,
    pub to_tick: Option<InstanceId>,
    /// The claim that the simulation holds now.
    pub claim: Option<Claim>,
    pub warnings: Warnings,
}

#[derive(Default)]
struct Repertoire {
    /// The enabled ones, in tree order, each with its name.
    behaviors: Vec<(InstanceId, String)>,
    running: Option<InstanceId>,
    /// Whether the one that is running must stop, even if it is to start again at once.
    must_stop: bool,
}

#[derive(Default)]
pub struct Behaviors {
    by_rank: IndexMap<InstanceId, Repertoire>,
    ranks: IndexMap<InstanceId, InstanceId>,
    warnings: Warnings,
}

impl Behaviors {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, is_enabled: bool, members: &mut Members) {
        let id = node.instance_id();
        self.remove(id);
        let Some(rank) = scene::rank_of_behavior(node).map(|rank| rank.instance_id()) else {
            members.mark_unsettled(id);
            return self.warnings.warn(id, Mistake::NoRank);
        };
        if is_enabled {
            self.ranks.insert(id, rank);
            let behaviors = &mut self.by_rank.entry(rank).or_default().behaviors;
            behaviors.push((id, node.get_name().to_string()));
            behaviors.sort_by_cached_key(|&(id, _)| tree::node(id).map(|node| node.get_index()));
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        if let Some(rank) = self.ranks.swap_remove(&id) {
            self.by_rank[&rank]
                .behaviors
                .retain(|&(other, _)| other != id);
        }
    }

    /// What their scripts remember is not in a save, so after a load they start again.
    pub fn restart(&mut self) {
        self.by_rank.values_mut().for_each(|it| it.must_stop = true);
    }

    /// The unit that a behaviour steers, while it is running.
    pub fn unit_of(&self, behavior: InstanceId, roster: &Roster) -> Option<UnitId> {
        let rank = *self.ranks.get(&behavior)?;
        roster
            .unit_of(rank)
            .filter(|_| self.by_rank[&rank].running == Some(behavior))
    }

    pub fn take_turns(&mut self, roster: &Roster, simulation: &Simulation) -> Vec<Turn> {
        let turn = |(&rank, repertoire): (&InstanceId, &mut Repertoire)| {
            let unit = roster
                .unit_of(rank)
                .filter(|&unit| simulation.motion(unit).is_some());
            let claim = unit.and_then(|unit| simulation.claim_on(unit));
            let may_run =
                |id| unit.is_some() && tree::live_node(id).is_some_and(|node| node.can_process());
            let mut candidates = repertoire.behaviors.clone();
            candidates.retain(|&(id, _)| may_run(id));
            let in_control =
                claim
                    .filter(|&(_, has_control)| has_control)
                    .and_then(|(claim, _)| {
                        candidates
                            .iter()
                            .find(|(_, name)| *name == claim.name)
                            .map(|&(id, _)| id)
                    });
            let last = std::mem::replace(&mut repertoire.running, in_control);
            let is_change = std::mem::take(&mut repertoire.must_stop) || last != in_control;
            Turn {
                rank,
                to_stop: last.filter(|_| is_change),
                to_start: in_control.filter(|_| is_change),
                candidates,
                to_tick: in_control,
                claim: claim.map(|(claim, _)| claim.clone()),
                warnings: self.warnings.clone(),
            }
        };
        let turns = self.by_rank.iter_mut().map(turn).collect();
        self.by_rank.retain(|_, it| !it.behaviors.is_empty());
        turns
    }
}
