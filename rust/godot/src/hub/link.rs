//! A node's line to the hub.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Call, Hub};
use crate::property::Revision;
use crate::scene;
use crate::world::World;

/// Every member node has one. Calls need only `&self`, so that they may nest in any way.
pub struct Link {
    id: InstanceId,
    revision: Revision,
    in_tree: bool,
    /// Kept here, so that a corpse that leaves the tree comes back a corpse.
    dead: AtomicBool,
    /// Orders given while the node was outside the tree.
    held_calls: Mutex<Vec<Call>>,
}

impl Link {
    pub fn new(base: &Base<Node>) -> Self {
        Self {
            id: base.to_init_gd().instance_id(),
            revision: Revision::default(),
            in_tree: false,
            dead: AtomicBool::new(false),
            held_calls: Mutex::default(),
        }
    }

    pub fn revision(&self) -> &Revision {
        &self.revision
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        scene::node(self.id)
    }

    pub fn is_dead(&self) -> bool {
        self.dead.load(Ordering::Relaxed)
    }

    /// Follows the node's life by notifications, which a script on it cannot replace as it can
    /// `_ready`. Each change counts as an edit, and the world then looks at the node afresh.
    pub fn notify(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !Engine::singleton().is_editor_hint() => {
                self.in_tree = true;
                let hub = Hub::current_or_new();
                hub.arrivals.borrow_mut().insert(self.id);
                if let Ok(held) = self.held_calls.get_mut() {
                    let held = held.drain(..).map(|call| (self.id, call));
                    hub.calls.borrow_mut().extend(held);
                }
            }
            NodeNotification::EXIT_TREE => self.in_tree = false,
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
            None if self.in_tree => godot_error!(
                "Squad AI: a call from another thread was ignored. Make it with call_deferred."
            ),
            _ if call.is_lasting() => {
                if let Ok(mut held) = self.held_calls.lock() {
                    held.push(call);
                }
            }
            _ => {}
        }
    }

    pub fn die(&self) {
        if !self.dead.swap(true, Ordering::Relaxed) {
            self.revision.bump();
            self.send(Call::Death);
        }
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
        let held = self.held_calls.lock().ok()?.iter().rev().find_map(&pick);
        held.or_else(|| {
            let hub = Hub::current()?;
            let calls = hub.calls.borrow();
            let own = calls.iter().rev().filter(|(id, _)| *id == self.id);
            own.map(|(_, call)| call).find_map(&pick)
        })
    }
}
