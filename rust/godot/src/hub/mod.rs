//! Sorts the nodes in the tree into worlds, and runs each world once a physics frame.
//!
//! Nodes only ever leave notes here. Everything is acted on in the tick, and signals are emitted
//! last with nothing borrowed, so a handler may free, spawn, reparent or command anything.

mod call;
mod link;
mod ticker;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use indexmap::IndexSet;

pub use call::Call;
pub use link::{Life, Link};

use crate::space::{Dimension, WorldKey};
use crate::world::{Emission, World};
use crate::{classes, scene};

thread_local! {
    /// The ticker owns the hub, so the engine decides when it is dropped. Other threads find none.
    static HUB: RefCell<Weak<Hub>> = const { RefCell::new(Weak::new()) };
}

#[derive(Default)]
pub struct Hub {
    /// Nodes that entered the tree and have no world yet, in the order that they entered.
    arrivals: RefCell<IndexSet<InstanceId>>,
    /// What the game has said since the last tick, and to which node.
    calls: RefCell<Vec<(InstanceId, Call)>>,
    worlds: RefCell<Vec<World>>,
}

impl Hub {
    fn current() -> Option<Rc<Self>> {
        HUB.with_borrow(Weak::upgrade)
    }

    fn current_or_new() -> Rc<Self> {
        Self::current().unwrap_or_else(|| {
            let hub = Rc::default();
            HUB.set(Rc::downgrade(&hub));
            ticker::start(Rc::clone(&hub));
            hub
        })
    }

    fn tick(&self, delta: f32) {
        for emission in self.advance(delta) {
            emission.emit();
        }
    }

    fn advance(&self, delta: f32) -> Vec<Emission> {
        let mut worlds = self.worlds.borrow_mut();
        self.sort_members(&mut worlds);
        (worlds.iter_mut().flat_map(|world| world.tick(delta))).collect()
    }

    /// Gives each node its world, and each world its calls.
    fn sort_members(&self, worlds: &mut Vec<World>) {
        for world in worlds.iter_mut() {
            let strays = world.review_members();
            self.arrivals.borrow_mut().extend(strays);
        }
        // Before anyone is placed, so that a new level never inherits the last one's simulation.
        worlds.retain(|world| !world.is_deserted());
        self.place_arrivals(worlds);
        self.deliver_calls(worlds);
    }

    /// Nodes with a body make the worlds. The rest, such as directors, then choose among those.
    fn place_arrivals(&self, worlds: &mut Vec<World>) {
        let arrivals = self.arrivals.take();
        let arrivals: Vec<_> = (arrivals.into_iter().filter_map(scene::live_node))
            .map(|node| (anchored_home(&node), node))
            .collect();
        for key in arrivals.iter().filter_map(|(home, _)| *home) {
            open_world(worlds, key);
        }
        for (home, node) in arrivals {
            match home.or_else(|| likely_home(&node, worlds)) {
                Some(key) => open_world(worlds, key).admit(&node),
                None => drop(self.arrivals.borrow_mut().insert(node.instance_id())),
            }
        }
    }

    fn deliver_calls(&self, worlds: &mut [World]) {
        for (id, call) in self.calls.take() {
            // A node that is moving between worlds is still listed in the one that it left.
            let homes = worlds.iter_mut().filter(|world| world.has(id));
            match homes.min_by_key(|world| world.is_leaving(id)) {
                Some(world) => world.post(id, call),
                None if call.is_lasting() && id.lookup_validity() => {
                    self.calls.borrow_mut().push((id, call));
                }
                None => {}
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.worlds.borrow().is_empty()
            && self.arrivals.borrow().is_empty()
            && self.calls.borrow().is_empty()
    }
}

/// Adds up one figure of every world.
pub fn sum_over_worlds(read: fn(&World) -> f64) -> f64 {
    let sum = |hub: Rc<Hub>| Some(hub.worlds.try_borrow().ok()?.iter().map(read).sum());
    Hub::current().and_then(sum).unwrap_or(0.0)
}

fn open_world(worlds: &mut Vec<World>, key: WorldKey) -> &mut World {
    let index = worlds.iter().position(|world| world.key() == key);
    let index = index.unwrap_or_else(|| {
        worlds.push(World::new(key));
        worlds.len() - 1
    });
    &mut worlds[index]
}

fn anchored_home(member: &Gd<Node>) -> Option<WorldKey> {
    WorldKey::of_body(&scene::anchor_of(member, &classes::config_of(member)?)?)
}

/// The world for a node with no body to tell 2D from 3D. With no clue at all, it waits.
fn likely_home(member: &Gd<Node>, worlds: &[World]) -> Option<WorldKey> {
    let keys = [Dimension::Three, Dimension::Two].map(|d| WorldKey::around(member, d));
    let is_open = |key: &WorldKey| worlds.iter().any(|world| world.key() == *key);
    let open: Vec<WorldKey> = keys.into_iter().flatten().filter(is_open).collect();
    if let [only] = open[..] {
        return Some(only);
    }
    let mut relatives = scene::descendants(member).chain(scene::ancestors(member));
    match relatives.find_map(|relative| Dimension::of(&relative)) {
        Some(dimension) => WorldKey::around(member, dimension),
        None => open.first().copied(),
    }
}
