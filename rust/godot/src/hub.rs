//! Sorts the nodes in the tree into worlds, and runs each world once a physics frame.
//!
//! Nodes only queue their arrivals and calls here. Everything is acted on in the tick, and signals are emitted
//! last with nothing borrowed, so a handler may free, spawn, reparent or command anything.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::OnceLock;

use godot::prelude::*;
use indexmap::IndexSet;
use squad_ai_core::Event;

use crate::calls::Call;
use crate::dimension::Dimension;
use crate::space::WorldKey;
use crate::world::{Signal, Turn, World};
use crate::{member, scene, tree};

/// A tool that is shown a world after each of its ticks, even a paused one.
pub trait Observer {
    /// `traffic` is the tick's messages and shouts.
    fn observe(&mut self, world: &World, traffic: &[Event]);
}

static MAKE_OBSERVER: OnceLock<fn() -> Box<dyn Observer>> = OnceLock::new();

/// Gives every world from now on an observer of its own.
pub fn observe_worlds_with(make: fn() -> Box<dyn Observer>) {
    MAKE_OBSERVER.get_or_init(|| make);
}

struct Running {
    world: World,
    observer: Option<Box<dyn Observer>>,
}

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
    worlds: RefCell<Vec<Running>>,
}

impl Hub {
    /// `None` on another thread, and while none of our nodes is in the tree.
    pub fn current() -> Option<Rc<Self>> {
        HUB.with_borrow(Weak::upgrade)
    }

    /// Makes a new hub the current one, for as long as the caller keeps it.
    pub fn open() -> Rc<Self> {
        let hub = Rc::default();
        HUB.set(Rc::downgrade(&hub));
        hub
    }

    /// Notes that a node has entered the tree.
    pub fn announce(&self, id: InstanceId) {
        self.arrivals.borrow_mut().insert(id);
    }

    pub fn post(&self, id: InstanceId, call: Call) {
        self.calls.borrow_mut().push((id, call));
    }

    /// Searches a node's calls that are yet to be acted on, the latest first.
    pub fn find_pending<T>(&self, id: InstanceId, pick: impl Fn(&Call) -> Option<T>) -> Option<T> {
        let calls = self.calls.borrow();
        let mut own = calls.iter().rev().filter(|(other, _)| *other == id);
        own.find_map(|(_, call)| pick(call))
    }

    /// Reads from a node's world, if it has joined one.
    pub fn read<T>(&self, id: InstanceId, read: impl FnOnce(&World) -> Option<T>) -> Option<T> {
        // Moving a body can run a script's transform notification in the middle of a tick.
        let worlds = self.worlds.try_borrow().ok()?;
        read(&worlds.iter().find(|it| it.world.has(id))?.world)
    }

    /// Gives every world its new nodes and calls, and then acts on a node's world at once.
    pub fn act<T>(&self, id: InstanceId, act: impl FnOnce(&mut World) -> T) -> Option<T> {
        let mut worlds = self.worlds.try_borrow_mut().ok()?;
        self.sort_members(&mut worlds);
        Some(act(&mut worlds
            .iter_mut()
            .find(|it| it.world.has(id))?
            .world))
    }

    /// Runs every world for one physics frame, and gives what is left to do with nothing borrowed.
    pub fn tick(&self, delta: f32) -> (Vec<Signal>, Vec<Turn>) {
        let mut worlds = self.worlds.borrow_mut();
        self.sort_members(&mut worlds);
        let (mut signals, mut turns) = (Vec::new(), Vec::new());
        for Running { world, observer } in worlds.iter_mut() {
            let output = world.tick(delta);
            if let Some(observer) = observer {
                observer.observe(world, &output.traffic);
            }
            signals.extend(output.signals);
            turns.extend(output.turns);
        }
        (signals, turns)
    }

    /// Gives each node its world, and each world its calls.
    fn sort_members(&self, worlds: &mut Vec<Running>) {
        for Running { world, .. } in worlds.iter_mut() {
            let strays = world.review_members();
            self.arrivals.borrow_mut().extend(strays);
        }
        // Before anyone is placed, so that a new level never inherits the last one's simulation.
        worlds.retain(|it| !it.world.is_deserted());
        self.place_arrivals(worlds);
        self.deliver_calls(worlds);
    }

    /// Nodes with a body make the worlds. The rest, such as directors, then choose among those.
    fn place_arrivals(&self, worlds: &mut Vec<Running>) {
        let arrivals = self.arrivals.take();
        let arrivals: Vec<_> = (arrivals.into_iter().filter_map(tree::live_node))
            .map(|node| (home_of_body(&node), node))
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

    fn deliver_calls(&self, worlds: &mut [Running]) {
        for (id, call) in self.calls.take() {
            // A node that is moving between worlds is still listed in the one that it left.
            let homes = (worlds.iter_mut().map(|it| &mut it.world)).filter(|it| it.has(id));
            match homes.min_by_key(|world| world.is_leaving(id)) {
                Some(world) => world.post(id, call),
                None if call.is_lasting() && id.lookup_validity() => {
                    self.calls.borrow_mut().push((id, call));
                }
                None => {}
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.worlds.borrow().is_empty()
            && self.arrivals.borrow().is_empty()
            && self.calls.borrow().is_empty()
    }
}

/// Adds up one figure of every world.
pub fn sum_over_worlds(read: fn(&World) -> f64) -> f64 {
    let sum = |hub: Rc<Hub>| {
        Some(
            hub.worlds
                .try_borrow()
                .ok()?
                .iter()
                .map(|it| read(&it.world))
                .sum(),
        )
    };
    Hub::current().and_then(sum).unwrap_or(0.0)
}

fn open_world(worlds: &mut Vec<Running>, key: WorldKey) -> &mut World {
    let index = worlds.iter().position(|it| it.world.key() == key);
    let index = index.unwrap_or_else(|| {
        worlds.push(Running {
            world: World::new(key),
            observer: MAKE_OBSERVER.get().map(|make| make()),
        });
        worlds.len() - 1
    });
    &mut worlds[index].world
}

fn home_of_body(node: &Gd<Node>) -> Option<WorldKey> {
    WorldKey::of_body(&scene::body_or_area(node, &member::config_of(node)?)?)
}

/// The world for a node with no body to tell 2D from 3D. `None` if nothing near it tells.
fn likely_home(node: &Gd<Node>, worlds: &[Running]) -> Option<WorldKey> {
    let keys = [Dimension::Three, Dimension::Two].map(|d| WorldKey::around(node, d));
    let is_open = |key: &WorldKey| worlds.iter().any(|it| it.world.key() == *key);
    let open: Vec<WorldKey> = keys.into_iter().flatten().filter(is_open).collect();
    if let [only] = open[..] {
        return Some(only);
    }
    let mut relatives = tree::descendants(node).chain(tree::ancestors(node));
    match relatives.find_map(|relative| Dimension::of(&relative)) {
        Some(dimension) => WorldKey::around(node, dimension),
        None => open.first().copied(),
    }
}
