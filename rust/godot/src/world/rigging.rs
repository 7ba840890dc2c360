//! The parts of a game's own character that a soldier uses: an eye and a navigation agent.

use godot::prelude::*;
use squad_ai_core::{Command, Pose, Vec3};

use super::World;
use super::bodies::Body;
use crate::mistakes::Mistake;
use crate::space::Dimension;

/// An agent is given a new target, and so finds a new path, when the goal has moved this far.
const RETARGET_DISTANCE: f32 = 0.25;
/// An agent has not arrived while its goal is this far above or below it.
const SAME_STOREY: f32 = 2.0;

#[derive(Default)]
pub struct Rigging {
    eye: Option<Eye>,
    agent: Option<Agent>,
}

struct Eye {
    node: InstanceId,
    forward_offset: f32,
    /// A 2D node has no height of its own.
    flat_height: f32,
}

struct Agent {
    node: InstanceId,
    layers: u32,
    /// Whether the game steers by it.
    is_steering: bool,
    target: Option<Vec3>,
}

impl Rigging {
    pub fn is_empty(&self) -> bool {
        self.eye.is_none() && self.agent.is_none()
    }

    /// The navigation layers of the body's agent, if it has one.
    pub fn layers(&self) -> Option<u32> {
        self.agent.as_ref().map(|agent| agent.layers)
    }
}

impl World {
    pub(super) fn read_rigging(&mut self, id: InstanceId, body: &Gd<Node>, eye_height: f32) {
        let dimension = self.units().dimension;
        let soldier = &mut self.soldiers[&id];
        let eye = soldier.config.eye.node();
        if eye
            .as_ref()
            .is_some_and(|eye| Dimension::of(eye) != Some(dimension))
        {
            self.warnings.warn(id, Mistake::NotAnEye(dimension));
        }
        let driven = soldier.body.and_then(|body| self.bodies.get(body));
        let old_target = soldier
            .rigging
            .agent
            .as_ref()
            .and_then(|agent| agent.target);
        let agent = self.space.agent_of(body).and_then(|node| {
            Some(Agent {
                node,
                layers: self.space.agent(node)?.layers,
                is_steering: soldier.driver.is_external(),
                target: old_target,
            })
        });
        let eye = eye.map(|eye| Eye {
            node: eye.instance_id(),
            forward_offset: driven.map_or(0.0, Body::forward_offset),
            flat_height: if dimension == Dimension::Two {
                eye_height
            } else {
                0.0
            },
        });
        soldier.rigging = Rigging { eye, agent };
        if let Some(unit) = soldier.unit.filter(|_| soldier.rigging.eye.is_none()) {
            self.simulation.set_eye(unit, None);
        }
    }

    /// Reads eyes, and lets agents follow their soldiers' destinations.
    pub(super) fn sync_rigging(&mut self) {
        for (&id, soldier) in self
            .soldiers
            .iter_mut()
            .filter(|(_, s)| !s.rigging.is_empty())
        {
            let body = soldier.body.and_then(|body| self.bodies.get(body));
            let (Some(unit), Some(pose)) = (soldier.unit, body.and_then(|body| body.pose)) else {
                continue;
            };
            if let Some(eye) = &soldier.rigging.eye {
                let gaze = self
                    .space
                    .gaze(eye.node, eye.forward_offset)
                    .map(|gaze| Pose {
                        position: gaze.position + Vec3::Y * eye.flat_height,
                        ..gaze
                    });
                (self.simulation).set_eye(unit, gaze.filter(|gaze| gaze.position.is_finite()));
            }
            let Some(agent) = &mut soldier.rigging.agent else {
                continue;
            };
            let settings = self.space.agent(agent.node);
            let Some(settings) = settings.filter(|settings| settings.layers == agent.layers) else {
                self.members.mark_edited(id);
                continue;
            };
            // While the game has control of the body, its agent is the game's too.
            if !agent.is_steering || self.simulation.motion(unit).is_none() {
                agent.target = None;
                continue;
            }
            let goal = self.simulation.status(unit).and_then(|s| s.destination);
            let is_new = |goal: Vec3| {
                (agent.target).is_none_or(|target| target.distance(goal) > RETARGET_DISTANCE)
            };
            match goal {
                Some(goal) if is_new(goal) => {
                    self.space.aim_agent(agent.node, goal);
                    agent.target = Some(goal);
                }
                // An agent stops short of its target, and he would think himself stuck.
                Some(goal) if has_reached(pose, goal, settings.arrival_distance) => {
                    let arrived = true;
                    self.simulation.apply(Command::FinishMove { unit, arrived });
                }
                None if agent.target.take().is_some() => {
                    self.space.aim_agent(agent.node, pose.position);
                }
                _ => {}
            }
        }
    }
}

fn has_reached(pose: Pose, goal: Vec3, distance: f32) -> bool {
    let offset = goal - pose.position;
    offset.with_y(0.0).length() <= distance + RETARGET_DISTANCE && offset.y.abs() < SAME_STOREY
}
