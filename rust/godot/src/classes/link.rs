//! How one of our nodes talks to its world.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::ticker;
use crate::calls::Call;
use crate::hub::Hub;
use crate::member::MemberState;
use crate::mistakes::Mistake;
use crate::property::Revision;
use crate::settings::{Life, VisibleState};
use crate::world::{self, World};
use crate::{scene, tree};

/// Every member has one. Calls need only `&self`, so that one may be made inside another.
pub struct WorldLink {
    id: InstanceId,
    state: MemberState,
    in_tree: bool,
    /// How he looked when he last left the tree.
    state_on_leaving: Option<VisibleState>,
    /// Orders given while the node was outside the tree.
    held_calls: Mutex<Vec<Call>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WorldLink {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            id: base.to_init_gd().instance_id(),
            state: MemberState::default(),
            in_tree: false,
            state_on_leaving: None,
            held_calls: Mutex::default(),
        }
    }

    pub fn state(&self) -> &MemberState {
        &self.state
    }

    pub fn revision(&self) -> &Revision {
        self.state.revision()
    }

    pub fn id(&self) -> InstanceId {
        self.id
    }

    /// Warns once, if the node has joined a world, and otherwise every time.
    pub fn warn(&self, culprit: InstanceId, mistake: Mistake) {
        let warnings = self.ask(|world, _| Some(world.warnings().clone()));
        warnings.unwrap_or_default().warn(culprit, mistake);
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        tree::node(self.id)
    }

    pub fn life(&self) -> Life {
        self.state.life()
    }

    pub fn state_on_leaving(&self) -> Option<VisibleState> {
        self.state_on_leaving
    }

    /// Follows the node's life by notifications, which a script on it cannot replace as it can
    /// `_ready`. Each change counts as an edit, and the world then looks at the node afresh.
    pub fn notify(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                self.in_tree = true;
                let hub = Hub::current().unwrap_or_else(ticker::start);
                hub.announce(self.id);
                for call in lock(&self.held_calls).drain(..) {
                    hub.post(self.id, call);
                }
            }
            NodeNotification::EXIT_TREE => {
                self.in_tree = false;
                self.state_on_leaving = self.ask(World::visible_state).or(self.state_on_leaving);
            }
            NodeNotification::CHILD_ORDER_CHANGED
            | NodeNotification::PATH_RENAMED
            | NodeNotification::PAUSED
            | NodeNotification::UNPAUSED => {}
            _ => return,
        }
        self.revision().bump();
    }

    /// Passes a call on, to be acted on in the next tick.
    pub fn send(&self, call: Call) {
        match Hub::current() {
            // A report counts even from outside the tree: the node may have left in this frame.
            Some(hub) if self.in_tree || !call.is_lasting() => hub.post(self.id, call),
            _ if call.is_lasting() => lock(&self.held_calls).push(call),
            _ => {}
        }
    }

    /// Acts on a game's report of a death, a knock-out or a recovery. The dead cannot be knocked
    /// out, and only a soldier's multiplayer authority may report.
    pub fn change_life(&self, life: Life) {
        let is_allowed = (self.life(), life) != (Life::Dead, Life::KnockedOut);
        if is_allowed && self.life() != life && !self.is_puppet() {
            self.state.set_life(life);
            self.revision().bump();
            self.send(Call::Life(life));
        }
    }

    pub fn reset(&self) {
        if !self.is_puppet() {
            self.state.set_life(Life::Alive);
            lock(&self.held_calls).clear();
            self.revision().bump();
            self.send(Call::Reset);
        }
    }

    fn is_puppet(&self) -> bool {
        let rank = tree::live_node(self.id).filter(scene::is_rank);
        let is_now = rank.and_then(|rank| world::is_puppet(&rank));
        is_now.or_else(|| self.ask(World::is_puppet)) == Some(true)
    }

    /// Acts on the node's world at once, and not in the next tick.
    pub fn act<T>(&self, act: impl FnOnce(&mut World) -> T) -> Option<T> {
        Hub::current()?.act(self.id, act)
    }

    /// Reads from the node's world, if it has joined one.
    pub fn ask<T>(&self, read: impl FnOnce(&World, InstanceId) -> Option<T>) -> Option<T> {
        Hub::current()?.read(self.id, |world| read(world, self.id))
    }

    /// Searches the node's calls that are yet to be acted on, the latest first.
    pub fn find_pending<T>(&self, pick: impl Fn(&Call) -> Option<T>) -> Option<T> {
        let held = lock(&self.held_calls).iter().rev().find_map(&pick);
        held.or_else(|| Hub::current()?.find_pending(self.id, pick))
    }
}
