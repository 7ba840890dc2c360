//! Each rank node's settings, its unit, and whether he is alive.

use std::collections::HashSet;
use std::ops::Index;

use godot::prelude::*;
use indexmap::IndexMap;
use indexmap::map::Entry;
use slotmap::SecondaryMap;
use squad_ai_core::{Command, Rank, Simulation, UnitId};

use super::authority;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::{Life, ProfileChoice, SoldierConfig, VisibleState};
use crate::world::bodies::Bodies;
use crate::world::members::Members;
use crate::{member, scene, tree};

/// A rank's record outlives his node for as long as anyone serves under him, so that they keep
/// what they inherited.
pub struct Soldier {
    config: SoldierConfig,
    /// `None` while he is not in the simulation.
    unit: Option<UnitId>,
    /// The body that the tree offers him, which he may not have been able to claim.
    body_node: Option<InstanceId>,
    has_had_body: bool,
    /// As the simulation has it. The node's own may be a tick ahead.
    life: Life,
    is_puppet: bool,
    /// How the game last saw him, while he has no unit.
    shown: Option<VisibleState>,
    /// Whether his node may process, as of when the world last ran.
    processes: bool,
    /// Whether the simulation's description of him is out of date.
    is_stale: bool,
}

impl Soldier {
    pub fn config(&self) -> &SoldierConfig {
        &self.config
    }

    pub fn unit(&self) -> Option<UnitId> {
        self.unit
    }

    pub fn offered_body(&self) -> Option<Gd<Node>> {
        self.body_node.and_then(tree::node)
    }

    pub fn has_had_body(&self) -> bool {
        self.has_had_body
    }

    /// An officer who never had a body. One who has lost his is gone from the level instead.
    pub fn commands_from_off_the_map(&self) -> bool {
        self.config.rank != Rank::Private && self.offered_body().is_none() && !self.has_had_body
    }

    pub fn is_dead(&self) -> bool {
        self.life == Life::Dead
    }

    pub fn is_puppet(&self) -> bool {
        self.is_puppet
    }

    pub fn is_enabled(&self) -> bool {
        self.config.enabled && self.processes
    }
}

#[derive(Default)]
pub struct Roster {
    soldiers: IndexMap<InstanceId, Soldier>,
    /// Entries outlive their units, so that events and beliefs can still name them.
    nodes: SecondaryMap<UnitId, InstanceId>,
    is_any_stale: bool,
    /// Set when something has changed that any soldier may inherit or refer to.
    are_all_stale: bool,
    /// Officers who have something else to hand down.
    stale_commands: HashSet<InstanceId>,
    warnings: Warnings,
}

impl Index<InstanceId> for Roster {
    type Output = Soldier;

    fn index(&self, id: InstanceId) -> &Soldier {
        &self.soldiers[&id]
    }
}

impl Roster {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn get(&self, id: InstanceId) -> Option<&Soldier> {
        self.soldiers.get(&id)
    }

    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.soldiers.keys().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (InstanceId, &Soldier)> {
        self.soldiers.iter().map(|(&id, soldier)| (id, soldier))
    }

    pub fn unit_of(&self, id: InstanceId) -> Option<UnitId> {
        self.get(id)?.unit
    }

    pub fn node_of(&self, unit: UnitId) -> Option<InstanceId> {
        self.nodes.get(unit).copied()
    }

    /// The rank for whom this body was found.
    pub fn driver_of(&self, body: InstanceId) -> Option<InstanceId> {
        let mut drivers = self.iter().filter(|(_, it)| it.body_node == Some(body));
        drivers.next().map(|(id, _)| id)
    }

    /// What the game should show of a soldier, whether he thinks on this peer or another.
    pub fn visible_state(&self, id: InstanceId, simulation: &Simulation) -> Option<VisibleState> {
        let soldier = self.get(id)?;
        match soldier.unit {
            Some(unit) => Some(VisibleState::of(
                &simulation.status(unit)?,
                simulation.posture(unit)?,
            )),
            None => soldier.shown,
        }
    }

    /// Takes a rank's settings. His unit is stale until it has been told of them.
    pub fn read(&mut self, node: &Gd<Node>, config: SoldierConfig) {
        let id = node.instance_id();
        let body = scene::body_of_rank(node, &config);
        let needs_body = config.rank != Rank::Commander || config.body.node().is_some();
        for &property in &config.unknown_constants {
            self.warnings.warn(id, Mistake::UnknownConstant(property));
        }
        let soldier = match self.soldiers.entry(id) {
            Entry::Vacant(entry) => entry.insert(Soldier {
                config,
                unit: None,
                body_node: None,
                has_had_body: false,
                life: Life::Alive,
                is_puppet: false,
                shown: None,
                processes: true,
                is_stale: true,
            }),
            Entry::Occupied(entry) => {
                let soldier = entry.into_mut();
                self.stale_commands
                    .extend((soldier.config.inheritable != config.inheritable).then_some(id));
                soldier.config = config;
                soldier
            }
        };
        soldier.is_puppet = authority::is_puppet(node).unwrap_or(soldier.is_puppet);
        soldier.body_node = body.as_ref().map(Gd::instance_id);
        (soldier.is_stale, self.is_any_stale) = (true, true);
        if body.is_none() && needs_body && !soldier.has_had_body {
            self.warnings.warn(id, Mistake::NoBody);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(InstanceId) -> bool) {
        self.soldiers.retain(|&id, _| keep(id));
    }

    pub fn mark_all_stale(&mut self) {
        self.are_all_stale = true;
    }

    /// Marks these ranks, and all who serve under them.
    pub fn mark_commands_stale(&mut self, officers: impl IntoIterator<Item = InstanceId>) {
        self.stale_commands.extend(officers);
    }

    /// Marks whoever has one of these as his profile or his objective, of his own or from above.
    pub fn mark_users_stale(&mut self, used: &[InstanceId]) {
        if used.is_empty() {
            return;
        }
        for (&id, soldier) in &self.soldiers {
            let own = &soldier.config.inheritable;
            let profile = match &own.profile {
                Some(ProfileChoice::Resource(profile)) => Some(profile.instance_id()),
                _ => None,
            };
            if [profile, own.objective.id]
                .iter()
                .flatten()
                .any(|it| used.contains(it))
            {
                self.stale_commands.insert(id);
            }
        }
    }

    pub fn has_stale(&self) -> bool {
        self.is_any_stale || self.are_all_stale || !self.stale_commands.is_empty()
    }

    /// The ranks whose units need to be brought up to date.
    pub fn take_stale(
        &mut self,
        members: &Members,
        officer_of: impl Fn(InstanceId) -> Option<InstanceId>,
        is_paused: bool,
    ) -> Vec<Gd<Node>> {
        let commands = std::mem::take(&mut self.stale_commands);
        let inherits_news = |id| {
            !commands.is_empty()
                && std::iter::successors(Some(id), |&it| officer_of(it))
                    .any(|it| commands.contains(&it))
        };
        let all = std::mem::take(&mut self.are_all_stale);
        self.is_any_stale = false;
        let mut stale = Vec::new();
        for (&id, soldier) in &mut self.soldiers {
            if (std::mem::take(&mut soldier.is_stale) || all || inherits_news(id))
                && members.is_present(id)
                && let Some(node) = tree::live_node(id)
            {
                // A save from a pause menu must not find everyone disabled.
                if !is_paused {
                    soldier.processes = node.can_process();
                }
                stale.push(node);
            }
        }
        stale
    }

    pub fn note_body(&mut self, id: InstanceId) {
        self.soldiers[&id].has_had_body = true;
    }

    /// Gives a soldier a new unit. If he has had one before, gives how the game last saw him.
    pub fn enlist(&mut self, id: InstanceId, unit: UnitId) -> Option<VisibleState> {
        self.nodes.insert(unit, id);
        let soldier = &mut self.soldiers[&id];
        soldier.unit = Some(unit);
        soldier.shown.take().or(soldier.config.state_on_leaving)
    }

    /// Takes his unit from him, and gives it to be removed from the simulation.
    pub fn discharge(&mut self, id: InstanceId, simulation: &Simulation) -> Option<UnitId> {
        let shown = self.visible_state(id, simulation);
        let soldier = self.soldiers.get_mut(&id)?;
        let unit = soldier.unit.take()?;
        (soldier.shown, soldier.life) = (shown, Life::Alive);
        Some(unit)
    }

    /// Makes his next unit a living one. Says whether he is on the roster.
    pub fn reset_life(&mut self, id: InstanceId) -> bool {
        let soldier = self.soldiers.get_mut(&id);
        soldier.map(|it| it.config.life = Life::Alive).is_some()
    }

    /// Tells the simulation of a death, a knock-out or a recovery. Says whether it was news.
    pub fn set_life(
        &mut self,
        id: InstanceId,
        life: Life,
        bodies: &mut Bodies,
        simulation: &mut Simulation,
    ) -> bool {
        let Some(soldier) = self.soldiers.get_mut(&id).filter(|it| it.life != life) else {
            return false;
        };
        let Some(unit) = soldier.unit else {
            return false;
        };
        soldier.life = life;
        bodies.set_fallen(id, life != Life::Alive);
        simulation.apply(match life {
            Life::Alive => Command::Revive { unit },
            Life::KnockedOut => Command::KnockOut { unit },
            Life::Dead => Command::UnitDied { unit },
        });
        true
    }

    /// Makes his node agree with a state that came from a save or from another peer.
    pub fn adopt_life(
        &mut self,
        id: InstanceId,
        simulation: &Simulation,
        bodies: &mut Bodies,
        members: &mut Members,
    ) {
        let Some(life) = self.visible_state(id, simulation).map(VisibleState::life) else {
            return;
        };
        let soldier = &mut self.soldiers[&id];
        soldier.config.life = life;
        if soldier.unit.is_some() && std::mem::replace(&mut soldier.life, life) != life {
            // One whom a load raises may have lost his body meanwhile.
            members.mark_edited(id);
        }
        bodies.set_fallen(id, life != Life::Alive);
        if let Some(node) = tree::node(id) {
            member::with_state(&node, |state| state.set_life(life));
        }
    }

    /// Takes a puppet's `net_state`, and gives what he showed before. Others ignore it.
    pub fn show(&mut self, id: InstanceId, new: VisibleState) -> Option<VisibleState> {
        let soldier = self.soldiers.get_mut(&id).filter(|it| it.is_puppet)?;
        let old = soldier
            .shown
            .replace(new)
            .or(soldier.config.state_on_leaving);
        Some(old.unwrap_or(VisibleState::fresh(soldier.config.rank)))
    }

    /// The engine does not say when a peer or an authority changes.
    pub fn recheck_authority(&self, members: &mut Members) {
        let first = self.ids().find_map(tree::live_node);
        let has_puppets = || self.soldiers.values().any(|it| it.is_puppet);
        if !first.as_ref().is_some_and(authority::is_online) && !has_puppets() {
            return;
        }
        for (id, soldier) in self.iter() {
            let is_now = tree::live_node(id).and_then(|node| authority::is_puppet(&node));
            if is_now.is_some_and(|is_now| is_now != soldier.is_puppet) {
                members.mark_edited(id);
            }
        }
    }
}
