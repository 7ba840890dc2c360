//! The parts of a game's own character that a soldier uses: an eye and a navigation agent.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{BodyId, Command, Pose, Profile, Simulation, UnitId, Vec3};

use crate::dimension::Dimension;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::{Movement, SoldierConfig};
use crate::space::Space;
use crate::world::bodies::Bodies;
use crate::world::members::Members;

/// An agent is given a new target, and so finds a new path, when the goal has moved this far.
const RETARGET_DISTANCE: f32 = 0.25;
/// An agent has not arrived while its goal is this far above or below it.
const SAME_STOREY: f32 = 2.0;

struct Eye {
    node: InstanceId,
    /// How far it is raised, because a 2D node has no height of its own.
    lift: f32,
}

/// A NavigationAgent2D or NavigationAgent3D among a body's children.
pub struct Agent {
    node: InstanceId,
    layers: u32,
    target: Option<Vec3>,
}

struct Attached {
    unit: UnitId,
    body: BodyId,
    eye: Option<Eye>,
    agent: Option<Agent>,
    /// Whether the game moves the body, and so steers by the agent.
    is_external: bool,
}

#[derive(Default)]
pub struct Attachments {
    /// Only the soldiers who have one or the other.
    soldiers: IndexMap<InstanceId, Attached>,
    /// Units whose eyes have been taken away since the last tick.
    lost_eyes: Vec<UnitId>,
    warnings: Warnings,
}

impl Attachments {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(
        &mut self,
        id: InstanceId,
        (unit, body): (UnitId, BodyId),
        config: &SoldierConfig,
        agent: Option<Agent>,
        profile: &Profile,
        space: &dyn Space,
    ) {
        let dimension = space.coordinates().dimension;
        let eye = config.eye.node().map(|eye| {
            if Dimension::of(&eye) != Some(dimension) {
                self.warnings.warn(id, Mistake::NotAnEye(dimension));
            }
            Eye {
                node: eye.instance_id(),
                lift: match dimension {
                    Dimension::Two => profile.eye_height,
                    Dimension::Three => 0.0,
                },
            }
        });
        let old = self.soldiers.get(&id);
        if eye.is_none() && old.is_some_and(|old| old.eye.is_some()) {
            self.lost_eyes.push(unit);
        }
        if eye.is_none() && agent.is_none() {
            return self.remove(id);
        }
        let target = old.and_then(|old| old.agent.as_ref()?.target);
        let attached = Attached {
            unit,
            body,
            eye,
            agent: agent.map(|agent| Agent { target, ..agent }),
            is_external: config.movement == Movement::External,
        };
        self.soldiers.insert(id, attached);
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.soldiers.shift_remove(&id);
    }

    /// Nothing announces that an agent has been given another map.
    pub fn recheck_maps(&self, space: &dyn Space) {
        for (&id, soldier) in &self.soldiers {
            if (soldier.agent.as_ref()).is_some_and(|agent| space.has_own_map(agent.node)) {
                self.warnings.warn_for_all(id, Mistake::OwnNavigationMap);
            }
        }
    }

    /// Reads eyes, and lets agents follow their soldiers' destinations.
    pub fn sync(
        &mut self,
        bodies: &Bodies,
        space: &dyn Space,
        simulation: &mut Simulation,
        members: &mut Members,
    ) {
        for unit in self.lost_eyes.drain(..) {
            simulation.set_eye(unit, None);
        }
        for (&id, soldier) in &mut self.soldiers {
            let body = bodies.get(soldier.body);
            let Some((body, pose)) = body.and_then(|body| Some((body, body.pose()?))) else {
                continue;
            };
            if let Some(eye) = &soldier.eye {
                let gaze = space
                    .gaze(eye.node, body.forward_offset())
                    .map(|gaze| Pose {
                        position: gaze.position + Vec3::Y * eye.lift,
                        ..gaze
                    });
                simulation.set_eye(soldier.unit, gaze.filter(|gaze| gaze.position.is_finite()));
            }
            let Some(agent) = &mut soldier.agent else {
                continue;
            };
            match space
                .agent(agent.node)
                .filter(|it| it.layers == agent.layers)
            {
                None => members.mark_edited(id),
                Some(settings)
                    if soldier.is_external && simulation.motion(soldier.unit).is_some() =>
                {
                    agent.steer(
                        soldier.unit,
                        pose,
                        settings.arrival_distance,
                        space,
                        simulation,
                    );
                }
                // While the game has control of the body, its agent is the game's too.
                Some(_) => agent.target = None,
            }
        }
    }
}

impl Agent {
    pub fn of(body: &Gd<Node>, space: &dyn Space) -> Option<Self> {
        let node = space.agent_of(body)?;
        Some(Self {
            node,
            layers: space.agent(node)?.layers,
            target: None,
        })
    }

    pub fn layers(&self) -> u32 {
        self.layers
    }

    fn steer(
        &mut self,
        unit: UnitId,
        pose: Pose,
        arrival_distance: f32,
        space: &dyn Space,
        simulation: &mut Simulation,
    ) {
        let is_new = |goal| (self.target).is_none_or(|old| old.distance(goal) > RETARGET_DISTANCE);
        match simulation
            .status(unit)
            .and_then(|status| status.destination)
        {
            Some(goal) if is_new(goal) => {
                space.aim_agent(self.node, goal);
                self.target = Some(goal);
            }
            // An agent stops short of its target, and he would think himself stuck.
            Some(goal) if has_reached(pose, goal, arrival_distance) => {
                let arrived = true;
                simulation.apply(Command::FinishMove { unit, arrived });
            }
            Some(_) => {}
            None => {
                if self.target.take().is_some() {
                    space.aim_agent(self.node, pose.position);
                }
            }
        }
    }
}

fn has_reached(pose: Pose, goal: Vec3, distance: f32) -> bool {
    let offset = goal - pose.position;
    offset.with_y(0.0).length() <= distance + RETARGET_DISTANCE && offset.y.abs() < SAME_STOREY
}
