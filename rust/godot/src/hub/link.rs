//! A node's line to the hub.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Call, Hub};
use crate::classes::Outlook;
use crate::property::Revision;
use crate::scene;
use crate::world::{self, World};

/// Whether a soldier or a target is on his feet.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Life {
    #[default]
    Alive,
    KnockedOut,
    Dead,
}

/// Every member node has one. Calls need only `&self`, so that they may nest in any way.
pub struct Link {
    id: InstanceId,
    revision: Revision,
    in_tree: bool,
    /// How he looked when he last left the tree.
    parting: Option<Outlook>,
    /// Kept here, so that a corpse that leaves the tree comes back a corpse.
    life: Mutex<Life>,
    /// Orders given while the node was outside the tree.
    held_calls: Mutex<Vec<Call>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            id: base.to_init_gd().instance_id(),
            revision: Revision::default(),
            in_tree: false,
            parting: None,
            life: Mutex::default(),
            held_calls: Mutex::default(),
        }
    }

    pub fn revision(&self) -> &Revision {
        &self.revision
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        scene::node(self.id)
    }

    pub fn life(&self) -> Life {
        *lock(&self.life)
    }

    pub fn parting(&self) -> Option<Outlook> {
        self.parting
    }

    /// Follows the node's life by notifications, which a script on it cannot replace as it can
    /// `_ready`. Each change counts as an edit, and the world then looks at the node afresh.
    pub fn notify(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                self.in_tree = true;
                let hub = Hub::current_or_new();
                hub.arrivals.borrow_mut().insert(self.id);
                let held = std::mem::take(&mut *lock(&self.held_calls));
                (hub.calls.borrow_mut()).extend(held.into_iter().map(|call| (self.id, call)));
            }
            NodeNotification::EXIT_TREE => {
                self.in_tree = false;
                self.parting = self.ask(World::outlook).or(self.parting);
            }
            NodeNotification::CHILD_ORDER_CHANGED
            | NodeNotification::PATH_RENAMED
            | NodeNotification::PAUSED
            | NodeNotification::UNPAUSED => {}
            _ => return,
        }
        self.revision.bump();
    }

    /// Passes a call on, to be acted on in the next tick.
    pub fn send(&self, call: Call) {
        match Hub::current() {
            // A passing report counts even from outside: the node may have left only just now.
            Some(hub) if self.in_tree || !call.is_lasting() => {
                hub.calls.borrow_mut().push((self.id, call));
            }
            _ if call.is_lasting() => lock(&self.held_calls).push(call),
            _ => {}
        }
    }

    /// Acts on a game's report of a death, a knock-out or a recovery. The dead cannot be knocked
    /// out, and only a soldier's multiplayer authority may report.
    pub fn change_life(&self, life: Life) {
        let is_allowed = (self.life(), life) != (Life::Dead, Life::KnockedOut);
        if is_allowed && self.life() != life && !self.is_puppet() {
            self.adopt(life);
            self.revision.bump();
            self.send(Call::Life(life));
        }
    }

    /// Takes a life that its world already knows of.
    pub fn adopt(&self, life: Life) {
        *lock(&self.life) = life;
    }

    pub fn reset(&self) {
        if !self.is_puppet() {
            self.adopt(Life::Alive);
            lock(&self.held_calls).clear();
            self.revision.bump();
            self.send(Call::Reset);
        }
    }

    fn is_puppet(&self) -> bool {
        let rank = scene::live_node(self.id).filter(scene::is_rank);
        let is_now = rank.and_then(|rank| world::is_puppet(&rank));
        is_now.or_else(|| self.ask(World::is_puppet)) == Some(true)
    }

    /// Brings the node's world up to date with the tree and with every call so far, and then
    /// acts on it at once.
    pub fn act<T>(&self, act: impl FnOnce(&mut World) -> T) -> Option<T> {
        let hub = Hub::current()?;
        let mut worlds = hub.worlds.try_borrow_mut().ok()?;
        hub.sort_members(&mut worlds);
        let world = worlds.iter_mut().find(|world| world.has(self.id))?;
        world.settle();
        Some(act(world))
    }

    /// Reads from the node's world, if it has joined one.
    pub fn ask<T>(&self, read: impl FnOnce(&World, InstanceId) -> Option<T>) -> Option<T> {
        let hub = Hub::current()?;
        // Moving a body can run a script's transform notification in the middle of a tick.
        let worlds = hub.worlds.try_borrow().ok()?;
        read(worlds.iter().find(|world| world.has(self.id))?, self.id)
    }

    /// Searches the node's calls that are yet to be acted on, the latest first.
    pub fn find_pending<T>(&self, pick: impl Fn(&Call) -> Option<T>) -> Option<T> {
        let held = lock(&self.held_calls).iter().rev().find_map(&pick);
        held.or_else(|| {
            let hub = Hub::current()?;
            let calls = hub.calls.borrow();
            let own = calls.iter().rev().filter(|(id, _)| *id == self.id);
            own.map(|(_, call)| call).find_map(&pick)
        })
    }
}
