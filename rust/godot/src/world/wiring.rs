//! Who serves under whom, as the game has wired it.
//!
//! The simulation is told only when the game changes the wiring. Deaths and promotions are its
//! own business, and an officer's command outlives his node.

use std::collections::HashSet;

use godot::prelude::*;
use squad_ai_core::{HierarchyError, Rank, UnitId};

use super::World;
use crate::classes::Heritage;
use crate::hub::Life;
use crate::mistakes::Mistake;
use crate::property::Assignment;
use crate::scene;

#[derive(Default)]
pub struct Wiring {
    /// The value of `superior` that this was worked out from.
    source: Assignment,
    /// These never form a cycle.
    officer: Option<InstanceId>,
    /// What the simulation was last told: the officer, and his unit at the time.
    linked: Option<(Option<InstanceId>, Option<UnitId>)>,
}

impl Wiring {
    pub fn officer(&self) -> Option<InstanceId> {
        self.officer
    }

    pub fn unlink(&mut self) {
        self.linked = None;
    }
}

impl World {
    /// `first`, his superior, and so on up.
    fn chain(&self, first: Option<InstanceId>) -> impl Iterator<Item = InstanceId> {
        std::iter::successors(first, |id| self.soldiers.get(id)?.wiring.officer)
    }

    /// What a rank has of his own or from above.
    pub(super) fn heritage(&self, rank: Option<InstanceId>) -> Heritage {
        let mut heritage = Heritage::default();
        for soldier in self.chain(rank).filter_map(|id| self.soldiers.get(&id)) {
            heritage.inherit(&soldier.config.heritage);
        }
        heritage
    }

    /// Finds the superiors of ranks that were just read.
    pub(super) fn rewire(&mut self, ranks: &[Gd<Node>]) {
        let wanted = ranks
            .iter()
            .map(|rank| (rank.instance_id(), self.wanted_officer(rank)));
        let mut changes = Vec::new();
        // Every old tie is cut first, so that two officers can swap places in one frame.
        for (id, wanted) in wanted.collect::<Vec<_>>() {
            let officer = wanted.unwrap_or_else(|mistake| {
                self.warnings.warn(id, mistake);
                self.members.mark_unsettled(id);
                None
            });
            let soldier = &mut self.soldiers[&id];
            soldier.wiring.source = soldier.config.superior;
            let is_new = soldier.unit.is_none();
            if soldier.wiring.officer != officer {
                soldier.wiring.officer = None;
                changes.push((id, officer));
                self.restate_everyone |= !is_new;
            }
            // Those who were wired to him before he came now have someone to inherit from.
            self.restate_everyone |= is_new && soldier.config.rank != Rank::Private;
        }
        for (id, officer) in changes {
            if self.chain(officer).any(|above| above == id) {
                (self.warnings).warn(id, Mistake::Hierarchy(HierarchyError::Cycle));
                self.members.mark_unsettled(id);
            } else {
                self.soldiers[&id].wiring.officer = officer;
            }
        }
    }

    fn wanted_officer(&self, rank: &Gd<Node>) -> Result<Option<InstanceId>, Mistake> {
        let soldier = &self.soldiers[&rank.instance_id()];
        let (superior, old) = (soldier.config.superior, soldier.wiring.officer);
        let is_same_source = soldier.wiring.source == superior;
        if superior.id.is_some() && is_same_source && old.is_some() {
            return Ok(old);
        }
        if let Some(assigned) = superior.node() {
            return self.officer_for(&assigned).map(Some);
        }
        let nearest = scene::ancestors(rank).find(scene::is_officer);
        let nearest = nearest.map(|officer| officer.instance_id());
        // Men who are lifted out from under a fallen officer, so that he can be freed, stay his.
        let is_rescued = is_same_source
            && old.is_some_and(|old| self.has_fallen(old))
            && nearest.is_none_or(|nearest| self.chain(old).any(|above| above == nearest));
        Ok(if is_rescued { old } else { nearest })
    }

    fn has_fallen(&self, officer: InstanceId) -> bool {
        let is_dead = self
            .soldiers
            .get(&officer)
            .is_some_and(|s| s.config.life == Life::Dead);
        let is_doomed = scene::node(officer).is_none_or(|node| node.is_queued_for_deletion());
        is_dead || is_doomed
    }

    /// The officer that a value of `superior` means.
    fn officer_for(&self, assigned: &Gd<Node>) -> Result<InstanceId, Mistake> {
        let drives_it = || {
            let body = Some(assigned.instance_id());
            let driver = self.soldiers.iter().find(|(_, s)| s.body_node == body);
            scene::node(*driver?.0)
        };
        let is_promoted = |rank: &Gd<Node>| {
            let unit = self.unit_of(rank.instance_id());
            let status = unit.and_then(|unit| self.simulation.status(unit));
            status.is_some_and(|status| status.rank > Rank::Private)
        };
        (scene::rank_for(assigned).or_else(drives_it))
            .filter(|rank| scene::is_officer(rank) || is_promoted(rank))
            .map(|officer| officer.instance_id())
            .ok_or(Mistake::NotAnOfficer)
    }

    /// Tells the simulation of new units' superiors, new wiring, and officers who came back.
    pub(super) fn link_units(&mut self) {
        let mut links = Vec::new();
        for (&id, soldier) in &self.soldiers {
            let officer = soldier.wiring.officer;
            let officer_unit = officer.and_then(|officer| self.unit_of(officer));
            let is_current = (soldier.wiring.linked).is_some_and(|(linked, linked_unit)| {
                linked == officer && (officer_unit.is_none() || officer_unit == linked_unit)
            });
            if let Some(unit) = soldier.unit.filter(|_| !is_current) {
                let nearest = self.chain(officer).find_map(|above| self.unit_of(above));
                links.push((self.chain(officer).count(), id, unit, nearest, officer_unit));
            }
        }
        // From the top down, so that the simulation never sees a passing cycle.
        links.sort_by_key(|(depth, ..)| *depth);
        for (_, id, unit, nearest, officer_unit) in links {
            let wiring = &mut self.soldiers[&id].wiring;
            wiring.linked = Some((wiring.officer, officer_unit));
            if let Err(error) = self.simulation.set_superior(unit, nearest) {
                self.warnings.warn(id, Mistake::Hierarchy(error));
            }
        }
    }

    /// Drops the records of ranks who have left, once nobody is wired to them.
    pub(super) fn forget_departed_soldiers(&mut self) {
        let present = self.soldiers.keys().filter(|&&id| self.has(id));
        let needed: HashSet<InstanceId> = present.flat_map(|&id| self.chain(Some(id))).collect();
        self.soldiers.retain(|id, _| needed.contains(id));
    }
}
