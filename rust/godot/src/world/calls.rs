//! From a game's calls to the simulation's commands.

use godot::prelude::*;
use squad_ai_core::{Command, Order, Vec3};

use super::World;
use super::soldiers::Soldier;
use crate::hub::Call;
use crate::mistakes::Mistake;
use crate::scene;
use crate::space::Place;

impl World {
    pub fn post(&mut self, id: InstanceId, call: Call) {
        self.calls.push((id, call));
    }

    pub(super) fn apply_calls(&mut self) {
        for (id, call) in std::mem::take(&mut self.calls) {
            if call.is_order() && self.is_puppet(id) == Some(true) {
                self.warnings.warn(id, Mistake::NotAuthority);
                continue;
            }
            if call.is_order() && self.unit_of(id).is_none() {
                // He has no body yet. His latest order waits for him.
                self.calls.retain(|(other, _)| *other != id);
                self.calls
                    .extend(self.members.is_present(id).then_some((id, call)));
                continue;
            }
            match self.command(id, call) {
                Ok(Some(command)) => self.simulation.apply(command),
                Ok(None) => {}
                Err(mistake) => self.warnings.warn(id, mistake),
            }
        }
        self.move_followed();
    }

    /// `None` if the call is about something that is not in the simulation.
    fn command(&mut self, id: InstanceId, call: Call) -> Result<Option<Command>, Mistake> {
        let units = self.units();
        let unit = self.unit_of(id);
        let body = match self.soldiers.get(&id) {
            Some(soldier) => soldier.body,
            None => self.targets.get(&id).and_then(|target| target.body),
        };
        Ok(match call {
            Call::GoTo(place) => {
                let order = Order::GoTo(units.position(place, "order_goto")?);
                self.order(id, Some(order), None)
            }
            Call::Attack(place) => {
                let order = Order::Attack(units.position(place, "order_attack")?);
                self.order(id, Some(order), None)
            }
            // A guide who was freed or lost his body since the call is nobody's mistake.
            Call::Follow(Some(node)) if self.has_vanished(node) => None,
            Call::Follow(node) => {
                let followed = node.and_then(scene::node).and_then(scene::embodiment);
                let followed = followed.map(|node| node.instance_id());
                let position = followed.and_then(|node| self.whereabouts(node));
                let mistake = Mistake::WrongNode("order_follow", "node", "a Node2D or Node3D");
                self.order(id, Some(Order::Follow(position.ok_or(mistake)?)), followed)
            }
            Call::Hold => self.order(id, Some(Order::Hold), None),
            Call::ClearOrders => self.order(id, None, None),
            Call::Shot => body.map(|body| Command::Shot { body }),
            Call::Hit { attacker, from } => unit.map(|unit| Command::Hit {
                unit,
                attacker: attacker.and_then(|attacker| self.body_for(attacker)),
                from: from.and_then(|from| units.position(from, "report_hit").ok()),
            }),
            Call::Life(life) => {
                self.set_life(id, life);
                self.kill_target(id);
                None
            }
            Call::Reset => {
                self.reset_soldier(id);
                self.reset_target(id);
                None
            }
            Call::Show(outlook) => {
                self.show(id, outlook);
                None
            }
            Call::FinishAction { succeeded } => {
                unit.map(|unit| Command::FinishAction { unit, succeeded })
            }
            Call::FinishMove { arrived } => unit.map(|unit| Command::FinishMove { unit, arrived }),
            Call::OwnNoise { radius } => {
                let radius = checked_radius(radius, "make_noise")?;
                let pose = body.and_then(|body| self.bodies.get(body)?.pose);
                pose.map(|pose| Command::Noise {
                    position: pose.position,
                    elevation: self.rays.elevation(&mut *self.space, pose.position),
                    radius,
                    source: body,
                })
            }
            Call::Noise { place, radius } => {
                let position = units.position(place, "report_noise")?;
                Some(Command::Noise {
                    position,
                    radius: checked_radius(radius, "report_noise")?,
                    elevation: self.rays.elevation(&mut *self.space, position),
                    source: None,
                })
            }
            Call::Sighting {
                target,
                place,
                recipient,
                confirmed,
            } => Some(self.sighting(target, place, recipient, confirmed)?),
            Call::SetHostile { a, b, hostile } => Some(Command::SetHostile {
                a: self.factions.number(&a),
                b: self.factions.number(&b),
                hostile,
            }),
            Call::ResetObjective => {
                (self.objectives.id_of(id)).map(|objective| Command::ResetObjective { objective })
            }
        })
    }

    fn order(
        &mut self,
        id: InstanceId,
        order: Option<Order>,
        followed: Option<InstanceId>,
    ) -> Option<Command> {
        let unit = self.unit_of(id)?;
        self.followers.retain(|(follower, _)| *follower != unit);
        self.followers.extend(followed.map(|node| (unit, node)));
        Some(Command::Order { unit, order })
    }

    fn sighting(
        &mut self,
        target: Option<InstanceId>,
        place: Place,
        recipient: Option<InstanceId>,
        confirmed: bool,
    ) -> Result<Command, Mistake> {
        const METHOD: &str = "report_sighting";
        let body = |node| {
            let mistake = Mistake::WrongNode(METHOD, "target_body", "a rank's or a target's body");
            self.body_for(node).ok_or(mistake)
        };
        let unit = |node| {
            let rank = scene::node(node).and_then(|node| scene::rank_for(&node));
            let unit = rank.and_then(|rank| self.unit_of(rank.instance_id()));
            unit.ok_or(Mistake::WrongNode(METHOD, "recipient", "a rank"))
        };
        // One that was freed after the call leaves only a place.
        let target = target.filter(|target| target.lookup_validity());
        let position = self.units().position(place, METHOD)?;
        Ok(Command::Sighting {
            position,
            target: target.map(body).transpose()?,
            recipient: recipient.map(unit).transpose()?,
            elevation: self.rays.elevation(&mut *self.space, position),
            confirmed,
        })
    }

    fn has_vanished(&self, node: InstanceId) -> bool {
        let is_bodiless = |soldier: &Soldier| soldier.body.is_none() && soldier.has_had_body;
        scene::live_node(node).is_none() || self.soldiers.get(&node).is_some_and(is_bodiless)
    }

    /// Where a node stands: a body's feet, or else its origin.
    fn whereabouts(&self, node: InstanceId) -> Option<Vec3> {
        let body = self.bodies.of_node(node).and_then(|id| self.bodies.get(id));
        let pose = body.and_then(|body| body.pose);
        Some(pose.or_else(|| self.finite_pose(node))?.position)
    }

    /// Those whose guide is freed stay near where he last was.
    fn move_followed(&mut self) {
        let mut followers = std::mem::take(&mut self.followers);
        followers.retain(|&(unit, node)| {
            if let Some(position) = self.whereabouts(node) {
                (self.simulation).apply(Command::MoveFollowed { unit, position });
            }
            node.lookup_validity() && self.simulation.status(unit).is_some()
        });
        self.followers = followers;
    }
}

fn checked_radius(radius: f32, method: &'static str) -> Result<f32, Mistake> {
    let is_valid = radius.is_finite() && radius >= 0.0;
    is_valid.then_some(radius).ok_or(Mistake::BadRadius(method))
}
