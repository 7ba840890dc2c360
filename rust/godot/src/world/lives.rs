//! How a soldier comes into the simulation, falls, gets up and leaves it.

use godot::prelude::*;
use squad_ai_core::{Command, UnitSpec};

use super::World;
use super::movement::Driver;
use crate::classes::{self, Outlook, codes};
use crate::hub::Life;
use crate::scene;

impl World {
    /// Gives a soldier a new unit. If he has had one before, the game is told only how the new
    /// one differs from the last: a corpse that comes back does not die again.
    pub(super) fn enlist(&mut self, id: InstanceId, spec: UnitSpec) {
        self.collect_signals();
        let unit = self.simulation.add_unit(spec);
        self.rank_nodes.insert(unit, id);
        let soldier = &mut self.soldiers[&id];
        soldier.unit = Some(unit);
        let (life, shown) = (soldier.config.life, soldier.shown.take());
        let Some(shown) = shown.or(soldier.config.parting) else {
            return self.set_life(id, life);
        };
        self.set_life(id, life);
        self.simulation.drain_events().for_each(drop);
        if let Some(outlook) = self.outlook(id) {
            self.signal_changes(id, shown, outlook);
        }
    }

    pub(super) fn set_life(&mut self, id: InstanceId, life: Life) {
        let Some(soldier) = self.soldiers.get_mut(&id) else {
            return;
        };
        let Some(unit) = soldier.unit.filter(|_| soldier.life != life) else {
            return;
        };
        soldier.life = life;
        if let Some(body) = soldier.body {
            let died = (life != Life::Alive).then_some(self.clock);
            self.bodies.set_fallen(body, died);
        }
        // One who gets up may have lost his body meanwhile.
        self.members.mark_edited(id);
        self.simulation.apply(match life {
            Life::Alive => Command::Revive { unit },
            Life::KnockedOut => Command::KnockOut { unit },
            Life::Dead => Command::UnitDied { unit },
        });
    }

    /// Makes a soldier a newcomer, at once, so that orders given after it are kept.
    pub(super) fn reset_soldier(&mut self, id: InstanceId) {
        self.remove_soldier(id);
        if let Some(soldier) = self.soldiers.get_mut(&id)
            && let Some(node) = scene::live_node(id).filter(|_| self.members.is_present(id))
        {
            soldier.config.life = Life::Alive;
            self.sync_soldier(&node);
            self.link_units();
        }
    }

    /// Takes his unit and body out of the simulation. His record stays.
    pub(super) fn remove_soldier(&mut self, id: InstanceId) {
        let outlook = self.outlook(id);
        if let Some(soldier) = self.soldiers.get_mut(&id).filter(|s| s.unit.is_some()) {
            let (body, unit) = (soldier.body.take(), soldier.unit.take());
            soldier.shown = outlook;
            soldier.life = Life::Alive;
            soldier.driver = Driver::default();
            soldier.wiring.unlink();
            soldier.forget_routes();
            self.remove_body(body, unit);
        }
    }

    /// What the game should show of a soldier, whether he is thought for here or elsewhere.
    pub fn outlook(&self, id: InstanceId) -> Option<Outlook> {
        let soldier = self.soldiers.get(&id)?;
        match soldier.unit {
            Some(unit) => self.simulation.status(unit).as_ref().map(Outlook::of),
            None => soldier.shown,
        }
    }

    /// Makes his node agree with a state that did not come from its own calls.
    pub(super) fn adopt_life(&mut self, id: InstanceId) {
        let Some(outlook) = self.outlook(id) else {
            return;
        };
        let life = codes::life(outlook.state);
        let soldier = &mut self.soldiers[&id];
        soldier.config.life = life;
        if soldier.unit.is_some() && std::mem::replace(&mut soldier.life, life) != life {
            // One whom a load raises may have lost his body meanwhile.
            self.members.mark_edited(id);
        }
        if let Some(body) = soldier.body {
            let died = (life != Life::Alive).then_some(self.clock);
            self.bodies.set_fallen(body, died);
        }
        if let Some(node) = scene::node(id) {
            classes::with_link(&node, |link| link.adopt(life));
        }
    }
}
