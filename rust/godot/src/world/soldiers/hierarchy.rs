//! Who serves under whom, as the game has wired it.
//!
//! The simulation is told only when the game changes the wiring. Deaths and promotions are its
//! own business, and an officer's command outlives his node.

use std::collections::HashSet;

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{HierarchyError, Rank, Simulation, UnitId};

use super::Roster;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::settings::{Inherited, Life};
use crate::world::members::Members;
use crate::{scene, tree};

/// One soldier's tie to his superior.
#[derive(Default)]
struct Tie {
    /// The value of `superior` that this was worked out from.
    source: Assignment,
    /// These never form a cycle.
    officer: Option<InstanceId>,
    told: Option<Told>,
}

/// A tie as the simulation was last told of it.
#[derive(Clone, Copy)]
struct Told {
    unit: UnitId,
    officer: Option<InstanceId>,
    officer_unit: Option<UnitId>,
}

#[derive(Default)]
pub struct Hierarchy {
    /// One for everyone on the roster, in the same order.
    ties: IndexMap<InstanceId, Tie>,
    warnings: Warnings,
}

impl Hierarchy {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn officer_of(&self, rank: InstanceId) -> Option<InstanceId> {
        self.ties.get(&rank)?.officer
    }

    /// `first`, his superior, and so on up.
    fn chain(&self, first: Option<InstanceId>) -> impl Iterator<Item = InstanceId> {
        std::iter::successors(first, |&id| self.officer_of(id))
    }

    /// What a rank has of his own or from above.
    pub fn inherited(&self, rank: Option<InstanceId>, roster: &Roster) -> Inherited {
        let mut inherited = Inherited::default();
        for soldier in self.chain(rank).filter_map(|id| roster.get(id)) {
            inherited.fill_from(&soldier.config().inheritable);
        }
        inherited
    }

    /// Finds the superiors of ranks that were just read. Gives those whose men may now inherit
    /// something else.
    pub fn rewire(
        &mut self,
        ranks: &[Gd<Node>],
        roster: &Roster,
        simulation: &Simulation,
        members: &mut Members,
    ) -> Vec<InstanceId> {
        let wanted = |rank: &Gd<Node>| {
            (
                rank.instance_id(),
                self.wanted_officer(rank, roster, simulation),
            )
        };
        let mut changes = Vec::new();
        let mut moved = Vec::new();
        // Every old tie is cut first, so that two officers can swap places in one frame.
        for (id, wanted) in Vec::from_iter(ranks.iter().map(wanted)) {
            let officer = wanted.unwrap_or_else(|mistake| {
                self.warnings.warn(id, mistake);
                members.mark_unsettled(id);
                None
            });
            let (config, is_new) = (roster[id].config(), roster[id].unit().is_none());
            let tie = self.ties.entry(id).or_default();
            tie.source = config.superior;
            if tie.officer != officer {
                tie.officer = None;
                changes.push((id, officer));
                moved.extend((!is_new).then_some(id));
            }
            // Those who were wired to him before he came now have someone to inherit from.
            moved.extend((is_new && config.rank != Rank::Private).then_some(id));
        }
        for (id, officer) in changes {
            if self.chain(officer).any(|above| above == id) {
                (self.warnings).warn(id, Mistake::Hierarchy(HierarchyError::Cycle));
                members.mark_unsettled(id);
            } else {
                self.ties[&id].officer = officer;
            }
        }
        moved
    }

    fn wanted_officer(
        &self,
        rank: &Gd<Node>,
        roster: &Roster,
        simulation: &Simulation,
    ) -> Result<Option<InstanceId>, Mistake> {
        let id = rank.instance_id();
        let superior = roster[id].config().superior;
        let kept =
            (self.ties.get(&id).filter(|tie| tie.source == superior)).and_then(|tie| tie.officer);
        if superior.id.is_some() && kept.is_some() {
            return Ok(kept);
        }
        if let Some(assigned) = superior.node() {
            return officer_for(&assigned, roster, simulation).map(Some);
        }
        let nearest = tree::ancestors(rank).find(scene::is_officer);
        let nearest = nearest.map(|officer| officer.instance_id());
        // Men who are lifted out from under a fallen officer, so that he can be freed, stay his.
        let stays = kept.is_some_and(|old| has_fallen(old, roster))
            && nearest.is_none_or(|nearest| self.chain(kept).any(|above| above == nearest));
        Ok(if stays { kept } else { nearest })
    }

    /// Tells the simulation of new units' superiors, new wiring, and officers who came back.
    pub fn link_units(&mut self, roster: &Roster, simulation: &mut Simulation) {
        let mut links = Vec::new();
        for (&id, &Tie { officer, told, .. }) in &self.ties {
            let Some(unit) = roster.unit_of(id) else {
                continue;
            };
            let officer_unit = officer.and_then(|officer| roster.unit_of(officer));
            let is_current = told.is_some_and(|told| {
                (told.unit, told.officer) == (unit, officer)
                    && (officer_unit.is_none() || officer_unit == told.officer_unit)
            });
            if !is_current {
                let nearest = self.chain(officer).find_map(|above| roster.unit_of(above));
                let told = Told {
                    unit,
                    officer,
                    officer_unit,
                };
                links.push((self.chain(officer).count(), id, told, nearest));
            }
        }
        // From the top down, so that the simulation never sees a passing cycle.
        links.sort_by_key(|(depth, ..)| *depth);
        for (_, id, told, nearest) in links {
            self.ties[&id].told = Some(told);
            if let Err(error) = simulation.set_superior(told.unit, nearest) {
                self.warnings.warn(id, Mistake::Hierarchy(error));
            }
        }
    }

    /// Forgets ranks who have left and whom nobody is wired to. Gives all the others.
    pub fn forget_departed(&mut self, members: &Members) -> HashSet<InstanceId> {
        let present = self.ties.keys().filter(|&&id| members.has(id));
        let needed: HashSet<InstanceId> = present.flat_map(|&id| self.chain(Some(id))).collect();
        self.ties.retain(|id, _| needed.contains(id));
        needed
    }
}

fn has_fallen(officer: InstanceId, roster: &Roster) -> bool {
    let is_dead = (roster.get(officer)).is_some_and(|it| it.config().life == Life::Dead);
    is_dead || tree::node(officer).is_none_or(|node| node.is_queued_for_deletion())
}

/// The officer that a value of `superior` means.
fn officer_for(
    assigned: &Gd<Node>,
    roster: &Roster,
    simulation: &Simulation,
) -> Result<InstanceId, Mistake> {
    let driver = || tree::node(roster.driver_of(assigned.instance_id())?);
    let is_promoted = |rank: &Gd<Node>| {
        let status = (roster.unit_of(rank.instance_id())).and_then(|unit| simulation.status(unit));
        status.is_some_and(|status| status.rank > Rank::Private)
    };
    (scene::rank_for(assigned).or_else(driver))
        .filter(|rank| scene::is_officer(rank) || is_promoted(rank))
        .map(|officer| officer.instance_id())
        .ok_or(Mistake::NotAnOfficer)
}
