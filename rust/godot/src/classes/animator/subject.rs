//! The rank or target that an animator shows.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

use godot::prelude::*;
use squad_ai_core::{AimReason, Handiwork, Motion, Rank, State, Suspicion, Vec3};

use super::inputs::{Input, Inputs};
use crate::calls::Call;
use crate::hub::Hub;
use crate::precision::vector2;
use crate::property::{Assignment, NodeRef};
use crate::settings::{Config, Life, VisibleState};
use crate::{member, scene, space, tree};

/// A target that is lower than this is shown crouching.
const CROUCHING_HEIGHT: f32 = 1.4;
/// A body that moves faster than this has been put somewhere else.
const TELEPORT_SPEED: f32 = 40.0;
/// A man who strays from the velocity that he wants by more than it, and this, is being carried.
const CARRIED_SPEED: f32 = 0.3;
/// An attack that reaches no further than this is a blow.
const TOUCH_RANGE: f32 = 3.0;

/// Something that is shown once.
#[derive(Clone, PartialEq)]
pub enum Deed {
    Fire,
    Strike,
    Reload,
    Throw,
    Hit,
    Stun,
    Death,
    /// A step of a role, which waits for the animation to end.
    Action(StringName),
    /// What he was doing by that name is over early.
    Cancel(StringName),
}

/// The rank or target that `agent` names, or else that of the nearest body above `animator`.
pub fn find_agent(animator: &Gd<Node>, agent: Assignment) -> Option<Gd<Node>> {
    match agent.id {
        Some(_) => scene::agent_for(&agent.node()?),
        None => tree::ancestors(animator).find_map(|node| scene::agent_for(&node)),
    }
}

/// The node that `assigned` names, or else the first of its class beside `animator` or below that.
pub fn find_part<T: Inherits<Node>>(animator: &Gd<Node>, assigned: NodeRef) -> Option<Gd<T>> {
    if assigned.0.is_some() {
        return assigned.get()?.try_cast().ok();
    }
    let parent = animator.get_parent()?;
    std::iter::once(parent.clone())
        .chain(tree::descendants(&parent))
        .find_map(|node| node.try_cast().ok())
}

pub struct Subject {
    agent: Gd<Node>,
    body: Gd<Node>,
    forward_offset: f32,
    /// Where he stood in the last frame, and which way he faced.
    last_pose: Option<(Vec3, Vec3)>,
    last_state: Option<VisibleState>,
    /// Filled by the rank's signals, which must not borrow the animator.
    deeds: Rc<RefCell<Vec<Deed>>>,
    connections: Vec<(&'static str, Callable)>,
}

impl Subject {
    pub fn new(agent: Gd<Node>) -> Option<Self> {
        let config = member::config_of(&agent)?;
        let degrees = match &config {
            Config::Soldier(soldier) => soldier.forward_offset_degrees,
            Config::Target(target) => target.forward_offset_degrees,
            _ => return None,
        };
        let mut subject = Self {
            body: scene::body_or_area(&agent, &config)?,
            agent,
            forward_offset: degrees.to_radians(),
            last_pose: None,
            last_state: None,
            deeds: Rc::default(),
            connections: Vec::new(),
        };
        if scene::is_rank(&subject.agent) {
            subject.listen("attack_requested", |_| Deed::Fire);
            subject.listen("suppress_requested", |_| Deed::Fire);
            subject.listen("grenade_requested", |_| Deed::Throw);
            subject.listen("hit_reported", |_| Deed::Hit);
            subject.listen("action_started", |name| {
                Deed::Action(name.try_to().unwrap_or_default())
            });
            subject.listen("action_cancelled", |name| {
                Deed::Cancel(name.try_to().unwrap_or_default())
            });
        }
        Some(subject)
    }

    /// `deed` is given the signal's first argument.
    fn listen(&mut self, signal: &'static str, deed: fn(&Variant) -> Deed) {
        let deeds = Rc::clone(&self.deeds);
        let callable = Callable::from_fn(signal, move |arguments| {
            deeds
                .borrow_mut()
                .extend(arguments.first().map(|first| deed(first)));
        });
        self.agent.connect(signal, &callable);
        self.connections.push((signal, callable));
    }

    pub fn is_gone(&self) -> bool {
        !self.agent.is_instance_valid() || !self.body.is_instance_valid()
    }

    /// The level direction that he faces.
    pub fn facing(&self) -> Option<Vec3> {
        space::facing_of(&self.body, self.forward_offset)
    }

    pub fn send(&self, call: Call) {
        if let Some(hub) = Hub::current() {
            hub.post(self.agent.instance_id(), call);
        }
    }

    /// How he is now, and what he has done since the last call. It is `None` until he is in a world.
    /// With root motion, his velocity is the one that he wants and not the one that he has.
    pub fn read(&mut self, uses_root_motion: bool, delta: f32) -> Option<(Inputs, Vec<Deed>)> {
        let id = self.agent.instance_id();
        let mut deeds = self.deeds.take();
        let (coordinates, state, motion, is_by_touch) = Hub::current()?.read(id, |world| {
            let (unit, simulation) = (world.unit_of(id), world.simulation());
            let range = unit.and_then(|unit| simulation.attack_range(unit));
            let motion = unit.and_then(|unit| simulation.motion(unit));
            Some((
                world.coordinates(),
                world.visible_state(id),
                motion,
                range.is_some_and(|it| it <= TOUCH_RANGE),
            ))
        })?;
        if is_by_touch {
            deeds
                .iter_mut()
                .filter(|it| **it == Deed::Fire)
                .for_each(|it| *it = Deed::Strike);
        }
        let state = state.or_else(|| self.state_of_target())?;
        let mut inputs = inputs_for(&state);
        let place = crate::calls::Place::of_node(&self.body)?;
        let (position, facing) = (coordinates.position(place, "").ok()?, self.facing()?);
        let (was_at, faced) = self
            .last_pose
            .replace((position, facing))
            .unwrap_or((position, facing));
        let measured = (position - was_at) / delta;
        if measured.length() < TELEPORT_SPEED {
            let (velocity, right) = (
                stride(measured, motion, uses_root_motion),
                facing.cross(Vec3::Y),
            );
            inputs.velocity = vector2(velocity.dot(right), velocity.dot(facing));
            inputs[Input::ClimbRate] = measured.y;
            inputs[Input::Turn] = -faced.dot(right).atan2(faced.dot(facing)) / delta;
        }
        if let Some(old) = self.last_state.replace(state) {
            deeds.extend(deeds_between(&old, &state));
        }
        Some((inputs, deeds))
    }

    fn state_of_target(&self) -> Option<VisibleState> {
        let Config::Target(target) = member::config_of(&self.agent)? else {
            return None;
        };
        Some(VisibleState {
            state: if target.dead {
                State::Dead
            } else {
                State::Patrol
            },
            crouching: target.height < CROUCHING_HEIGHT,
            ..VisibleState::fresh(Rank::None)
        })
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        if self.agent.is_instance_valid() {
            for (signal, callable) in &self.connections {
                self.agent.disconnect(*signal, callable);
            }
        }
    }
}

/// The part of a body's velocity that his legs should show.
fn stride(measured: Vec3, motion: Option<Motion>, uses_root_motion: bool) -> Vec3 {
    let Some(wanted) = motion
        .filter(|it| !it.on_link)
        .map(|it| it.velocity.with_y(0.0))
    else {
        return measured;
    };
    let is_carried = measured.with_y(0.0).distance(wanted) > wanted.length() + CARRIED_SPEED;
    if uses_root_motion || is_carried {
        wanted
    } else {
        measured
    }
}

fn inputs_for(state: &VisibleState) -> Inputs {
    let mut inputs = Inputs::default();
    if state.life() != Life::Alive {
        inputs[Input::Down] = 1.0;
        return inputs;
    }
    let posture = state.posture;
    let is_aiming = match posture.reason {
        AimReason::Target | AimReason::Suppressing | AimReason::Expected => true,
        AimReason::None | AimReason::Watching | AimReason::Disturbance | AimReason::Throwing => {
            false
        }
    };
    let has_hands_free = posture.handiwork == Handiwork::None
        && !state.reloading
        && !matches!(
            state.state,
            State::Flee | State::Surrendered | State::Stunned
        );
    let flags = [
        (Input::Crouch, state.crouching),
        (Input::Aim, is_aiming && has_hands_free),
        (Input::Climb, posture.handiwork == Handiwork::Climbing),
        (Input::Work, posture.handiwork == Handiwork::Working),
        (Input::Tend, posture.handiwork == Handiwork::Tending),
        (Input::Rest, posture.handiwork == Handiwork::Resting),
        (Input::Surrender, state.state == State::Surrendered),
        (Input::Stunned, state.state == State::Stunned),
    ];
    for (input, is_on) in flags {
        inputs[input] = is_on.into();
    }
    inputs[Input::AimPitch] = posture.pitch / FRAC_PI_2;
    inputs[Input::AimYaw] = (posture.yaw / FRAC_PI_2).clamp(-1.0, 1.0);
    inputs[Input::Lean] = posture.lean.into();
    inputs[Input::Alertness] = match state.suspicion {
        Suspicion::None => state.awareness.min(0.5),
        Suspicion::Suspicious => state.awareness.max(0.7),
        Suspicion::Alerted => 1.0,
    };
    inputs
}

/// What shows in a change of state, and so reaches a client too.
fn deeds_between(old: &VisibleState, new: &VisibleState) -> impl Iterator<Item = Deed> + use<> {
    let is_stunned = |it: &VisibleState| it.state == State::Stunned;
    let is_down = |it: &VisibleState| it.life() != Life::Alive;
    let changes = [
        (Deed::Reload, new.reloading && !old.reloading),
        (Deed::Stun, is_stunned(new) && !is_stunned(old)),
        (Deed::Death, is_down(new) && !is_down(old)),
    ];
    changes
        .into_iter()
        .filter_map(|(deed, has_begun)| has_begun.then_some(deed))
}
