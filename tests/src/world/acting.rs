//! What a scenario can do to a world.

use std::sync::Arc;

use squad_ai_core::{
    BodyId, BodySpec, Claim, Command, ControlLevel, Order, Profile, Steer, UnitId, UnitSpec, Vec3,
};

use crate::arms::FULL_HEALTH;
use crate::{Who, World};

impl World {
    /// Moves someone at once.
    pub fn teleport(&mut self, who: impl Who, position: Vec3) {
        let id = who.body(self);
        let body = &mut self.bodies[id];
        body.pose.position = position;
        body.stops.clear();
        self.sim.set_pose(id, body.pose);
    }

    /// Walks a mindless body through some stops, in straight lines.
    pub fn walk(&mut self, body: BodyId, stops: &[Vec3], speed: f32) {
        self.bodies[body].stops = stops.iter().copied().collect();
        self.bodies[body].speed = speed;
    }

    /// Stops a soldier's body from going anywhere. He can still turn.
    pub fn root(&mut self, unit: UnitId) {
        let body = unit.body(self);
        self.bodies[body].rooted = true;
    }

    /// Lets it go again.
    pub fn unroot(&mut self, unit: UnitId) {
        let body = unit.body(self);
        self.bodies[body].rooted = false;
    }

    /// Changes a soldier's description.
    pub fn edit(&mut self, unit: UnitId, change: impl FnOnce(&mut UnitSpec)) {
        change(&mut self.units[unit]);
        self.sim.update_unit(unit, self.units[unit].clone());
    }

    /// Changes part of a soldier's profile.
    pub fn tune(&mut self, unit: UnitId, change: impl FnOnce(&mut Profile)) {
        self.edit(unit, |spec| change(Arc::make_mut(&mut spec.profile)));
    }

    /// Changes a body's description.
    pub fn edit_body(&mut self, who: impl Who, change: impl FnOnce(&mut BodySpec)) {
        let body = who.body(self);
        change(&mut self.bodies[body].spec);
        self.sim.update_body(body, self.bodies[body].spec.clone());
    }

    /// Makes someone impossible to see.
    pub fn vanish(&mut self, who: impl Who) {
        self.edit_body(who, |spec| spec.visibility = 0.0);
    }

    /// Kills someone without a sound.
    pub fn kill(&mut self, who: impl Who) {
        let body = who.body(self);
        self.bodies[body].health = 0.0;
        self.bodies[body].stops.clear();
        self.sim.apply(Command::BodyDied { body });
    }

    /// Kills someone and leaves no corpse to be found.
    pub fn abduct(&mut self, who: impl Who) {
        self.edit_body(who, |spec| spec.corpse_hidden = true);
        self.vanish(who);
        self.kill(who);
    }

    /// Gets a soldier up again, in full health.
    pub fn revive(&mut self, unit: UnitId) {
        if let Some(body) = self.spec(unit).body {
            self.bodies[body].health = FULL_HEALTH;
        }
        self.sim.apply(Command::Revive { unit });
    }

    /// Tells a soldier that he was hit, and does him no harm.
    pub fn hit(&mut self, unit: UnitId, attacker: impl Who) {
        self.sim.apply(Command::Hit {
            unit,
            attacker: Some(attacker.body(self)),
            from: Some(self.position(attacker)),
        });
    }

    /// Tells a soldier that a shot just missed him.
    pub fn near_miss(&mut self, unit: UnitId, attacker: impl Who) {
        let (attacker, from) = (Some(attacker.body(self)), Some(self.position(attacker)));
        self.sim.apply(Command::NearMiss {
            unit,
            attacker,
            from,
        });
    }

    /// Reports a fire or the like.
    pub fn hazard(&mut self, position: Vec3, radius: f32, duration: f32) {
        self.sim.apply(Command::Hazard {
            position,
            radius,
            duration,
        });
    }

    /// Makes a noise that belongs to nobody.
    pub fn noise(&mut self, position: Vec3, radius: f32) {
        self.sim.apply(Command::Noise {
            position,
            elevation: 0.0,
            radius,
            source: None,
        });
    }

    /// Has a camera tell `recipient` that it sees `target` for certain.
    pub fn tip_off(&mut self, recipient: UnitId, target: BodyId) {
        self.sim.apply(Command::Sighting {
            target: Some(target),
            position: self.position(target),
            elevation: 0.0,
            recipient: Some(recipient),
            confirmed: true,
        });
    }

    /// Has a behaviour called "Script" ask for control of a soldier, or with `None` give it up.
    pub fn claim(&mut self, unit: UnitId, level: impl Into<Option<ControlLevel>>) {
        let claim = level.into().map(|level| Claim {
            name: "Script".into(),
            level,
        });
        self.sim.apply(Command::Claim { unit, claim });
    }

    /// Gives an instruction from the behaviour that is in control of a soldier.
    pub fn steer(&mut self, unit: UnitId, steer: Steer) {
        self.sim.apply(Command::Steer { unit, steer });
    }

    /// Tells those who follow for `unit` where a body stands now.
    pub fn show_followed(&mut self, unit: UnitId, body: BodyId) {
        let (position, body) = (self.position(body), Some(body));
        self.sim.apply(Command::MoveFollowed {
            unit,
            position,
            body,
        });
    }

    /// Gives the game's order, or with `None` clears it.
    pub fn order(&mut self, unit: UnitId, order: impl Into<Option<Order>>) {
        let order = order.into();
        self.sim.apply(Command::Order { unit, order });
    }
}
