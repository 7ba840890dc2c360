//! The nodes that can be perceived. Each belongs to one rank or one target, its owner.

mod body;
mod upright;

use std::collections::{HashMap, VecDeque};

use godot::prelude::*;
use slotmap::SecondaryMap;
use squad_ai_core::{BodyId, Command, Pose, Simulation, Time, UnitId};

pub use body::{Body, BodySettings};
pub use upright::Upright;

use super::level::Level;
use super::members::Members;
use crate::mistakes::{Mistake, Warnings};
use crate::space::{self, BodyFrame, Space, WorldKey};
use crate::{scene, tree};

/// Seconds that the dead stay in the simulation when their nodes are freed at once, as many
/// games do. Without it, even those who were watching would never see the death.
const CORPSE_TIME: Time = 1.0;
/// Least seconds between inspections of a body. Nothing announces a change to its shapes.
const INSPECTION_INTERVAL: Time = 0.1;
/// The most soldiers, and the most targets, that are inspected in one frame.
const INSPECTIONS_PER_FRAME: usize = 6;

struct Entry {
    body: Body,
    owner: InstanceId,
    fell: Option<Time>,
}

/// A dead body whose node has gone.
struct Corpse {
    until: Time,
    body: BodyId,
    unit: Option<UnitId>,
}

#[derive(Default)]
pub struct Bodies {
    present: SecondaryMap<BodyId, Entry>,
    by_node: HashMap<InstanceId, BodyId>,
    by_owner: HashMap<InstanceId, BodyId>,
    /// Entries outlive their bodies, so that events and beliefs can still name them.
    nodes: SecondaryMap<BodyId, InstanceId>,
    corpses: Vec<Corpse>,
    /// When each is next to be inspected. Targets queue apart from soldiers, so that a player
    /// never waits behind an army.
    inspections: [VecDeque<(Time, BodyId)>; 2],
    clock: Time,
    warnings: Warnings,
}

impl Bodies {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn advance_clock(&mut self, delta: f32) {
        self.clock += Time::from(delta);
    }

    pub fn get(&self, body: BodyId) -> Option<&Body> {
        self.present.get(body).map(|entry| &entry.body)
    }

    pub fn get_mut(&mut self, body: BodyId) -> Option<&mut Body> {
        self.present.get_mut(body).map(|entry| &mut entry.body)
    }

    pub fn pose(&self, body: BodyId) -> Option<Pose> {
        self.get(body)?.pose()
    }

    pub fn node_of(&self, body: BodyId) -> Option<InstanceId> {
        self.nodes.get(body).copied()
    }

    pub fn of_node(&self, node: InstanceId) -> Option<BodyId> {
        self.by_node.get(&node).copied()
    }

    pub fn of_owner(&self, owner: InstanceId) -> Option<BodyId> {
        self.by_owner.get(&owner).copied()
    }

    /// The body that a node is, owns or is part of.
    pub fn find(&self, node: InstanceId) -> Option<BodyId> {
        let above =
            || tree::ancestors(&tree::node(node)?).find_map(|it| self.of_node(it.instance_id()));
        (self.of_node(node).or_else(|| self.of_owner(node))).or_else(above)
    }

    /// Whether `owner` can put this node in the simulation now. If not, it is read again later.
    pub fn can_claim(
        &self,
        owner: InstanceId,
        body: &Gd<Node>,
        level: &Level,
        members: &mut Members,
    ) -> bool {
        let id = body.instance_id();
        let pose = level.space().pose(id, BodyFrame::EXACT);
        let holder = self.of_node(id).map(|body| self.present[body].owner);
        match (pose, holder.filter(|&holder| holder != owner)) {
            (None, _) => {}
            (_, Some(holder)) if members.is_present(holder) => {
                (self.warnings).warn(owner, Mistake::BodyTaken(tree::describe(holder)));
            }
            (_, Some(_)) => {}
            (Some(pose), None) if !space::is_finite(pose) => {
                self.warnings.warn(id, Mistake::BodyNotFinite);
            }
            (Some(_), None) if WorldKey::of_body(body) == Some(level.key()) => return true,
            (Some(_), None) => {}
        }
        members.mark_unsettled(owner);
        false
    }

    /// Makes `node` the body of `owner`. If it is so already, it is only updated.
    pub fn attach(
        &mut self,
        owner: InstanceId,
        node: &Gd<Node>,
        mut settings: BodySettings,
        level: &mut Level,
        simulation: &mut Simulation,
    ) -> Option<BodyId> {
        let degrees = &mut settings.forward_offset_degrees;
        *degrees =
            (self.warnings).within(owner, "forward_offset_degrees", *degrees, (-360.0, 360.0));
        if let Some(id) = self.of_owner(owner)
            && let Some(body) = self.get_mut(id).filter(|body| body.fits(node, &settings))
        {
            body.update(settings, level.space());
            simulation.update_body(id, body.spec());
            return Some(id);
        }
        let is_figure = node.instance_id() == owner;
        if let Some(id) = self
            .of_owner(owner)
            .filter(|&id| is_figure || self.present[id].body.is_figure())
        {
            return self.exchange(id, node, settings, level, simulation);
        }
        self.remove(owner, None, level, simulation);

        let is_target = settings.is_target;
        if !is_target && let Some(parent) = scene::offset_parent(node) {
            (self.warnings).warn(parent.instance_id(), Mistake::OffsetParent);
        }
        let body = Body::new(node, settings, level.space())?;
        let id = simulation.add_body(body.spec(), body.pose()?);
        if body.is_mobile() && !is_figure {
            level.pass_through(node);
        }
        let fell = None;
        self.present.insert(id, Entry { body, owner, fell });
        self.by_node.insert(node.instance_id(), id);
        self.by_owner.insert(owner, id);
        self.nodes.insert(id, node.instance_id());
        self.inspections[usize::from(is_target)].push_back((self.clock + INSPECTION_INTERVAL, id));
        Some(id)
    }

    /// Puts a node in place of a figure, or the reverse, where the other stood. To the simulation it
    /// is the same body, so nobody loses sight of him. One figure for another is a move.
    fn exchange(
        &mut self,
        id: BodyId,
        node: &Gd<Node>,
        settings: BodySettings,
        level: &mut Level,
        simulation: &mut Simulation,
    ) -> Option<BodyId> {
        let mut body = Body::new(node, settings, level.space())?;
        let old = &self.present[id].body;
        if let Some(pose) = old
            .last_pose()
            .filter(|_| old.is_figure() != body.is_figure())
        {
            body.teleport(level.space(), pose);
            body.read(level.space());
        }
        self.by_node.remove(&old.node());
        level.stop_passing_through(old.node());
        if !body.is_figure() {
            level.pass_through(node);
        }
        simulation.update_body(id, body.spec());
        simulation.set_pose(id, body.pose()?);
        self.by_node.insert(body.node(), id);
        self.nodes.insert(id, body.node());
        self.present[id].body = body;
        Some(id)
    }

    /// Takes the body of `owner` out of the simulation, and with it `unit` if one is given.
    pub fn remove(
        &mut self,
        owner: InstanceId,
        unit: Option<UnitId>,
        level: &mut Level,
        simulation: &mut Simulation,
    ) {
        let id = self.by_owner.remove(&owner);
        if let Some(body) = id
            && let Some(entry) = self.present.remove(body)
        {
            self.by_node.remove(&entry.body.node());
            level.stop_passing_through(entry.body.node());
            if let Some(until) = entry.fell.map(|fell| fell + CORPSE_TIME) {
                return self.corpses.push(Corpse { until, body, unit });
            }
        }
        remove_from(simulation, id, unit);
    }

    pub fn remove_old_corpses(&mut self, simulation: &mut Simulation) {
        for corpse in self.corpses.extract_if(.., |it| it.until <= self.clock) {
            remove_from(simulation, Some(corpse.body), corpse.unit);
        }
    }

    /// Notes that the body of `owner` has fallen, or stands again. Gives it if that is news.
    pub fn set_fallen(&mut self, owner: InstanceId, has_fallen: bool) -> Option<BodyId> {
        let id = self.of_owner(owner)?;
        let entry = (self.present.get_mut(id)).filter(|it| it.fell.is_some() != has_fallen)?;
        entry.fell = has_fallen.then_some(self.clock);
        Some(id)
    }

    /// Tells the simulation, once, that a target has died.
    pub fn kill(&mut self, owner: InstanceId, simulation: &mut Simulation) {
        if let Some(body) = self.set_fallen(owner, true) {
            simulation.apply(Command::BodyDied { body });
        }
    }

    /// Puts the body of `owner` where a save has it.
    pub fn teleport(&mut self, owner: InstanceId, pose: Pose, space: &dyn Space) {
        if let Some(body) = self.of_owner(owner).and_then(|id| self.get_mut(id)) {
            body.teleport(space, pose);
        }
    }

    /// Every body is read, still ones too, because a game may move any of them at any time.
    pub fn read_poses(
        &mut self,
        space: &dyn Space,
        simulation: &mut Simulation,
        members: &mut Members,
    ) {
        for (id, Entry { body, owner, .. }) in &mut self.present {
            if body.read(space) {
                simulation.update_body(id, body.spec());
            }
            match body.pose() {
                Some(pose) if space::is_finite(pose) => simulation.set_pose(id, pose),
                Some(_) => {
                    self.warnings.warn(body.node(), Mistake::BodyNotFinite);
                    body.forget_pose();
                }
                None => members.mark_edited(*owner),
            }
        }
    }

    /// Looks at a few bodies in turn for changed shapes and parts, so that an army costs no more
    /// than a squad.
    pub fn inspect(
        &mut self,
        space: &dyn Space,
        simulation: &mut Simulation,
        members: &mut Members,
    ) {
        for queue in &mut self.inspections {
            for _ in 0..INSPECTIONS_PER_FRAME {
                let Some((_, id)) = queue.pop_front_if(|(due, _)| *due <= self.clock) else {
                    break;
                };
                let Some(Entry { body, owner, .. }) = self.present.get_mut(id) else {
                    continue;
                };
                queue.push_back((self.clock + INSPECTION_INTERVAL, id));
                if body.check_shapes(space) {
                    simulation.update_body(id, body.spec());
                }
                if body.check_parts(space) {
                    members.mark_edited(*owner);
                }
            }
        }
    }
}

fn remove_from(simulation: &mut Simulation, body: Option<BodyId>, unit: Option<UnitId>) {
    if let Some(unit) = unit {
        simulation.remove_unit(unit);
    }
    if let Some(body) = body {
        simulation.remove_body(body);
    }
}
