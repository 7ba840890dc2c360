//! Sends a world's frames to the editor, while the editor asks for them.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::{Engine, EngineDebugger, EngineProfiler};
use godot::prelude::*;
use squad_ai_core::{Event, Simulation, UnitEvent};

use super::frame::{CHANNEL, Moment, PACKET_MESSAGE, Packet, Receipt, Topic, Transmission};
use super::snapshot;
use crate::world::World;

/// Seconds of game time between frames.
const INTERVAL: Moment = 0.2;
/// An army that would exceed this is described less often.
const MOST_UNITS_A_SECOND: f64 = 1000.0;

/// The profiler does nothing itself. It is the switch that the engine lets an editor throw.
pub fn register() {
    let mut debugger = EngineDebugger::singleton();
    if debugger.is_active() {
        debugger.register_profiler(CHANNEL, &EngineProfiler::new_gd());
    }
}

pub fn unregister() {
    let mut debugger = EngineDebugger::singleton();
    if debugger.has_profiler(CHANNEL) {
        debugger.unregister_profiler(CHANNEL);
    }
}

/// It exists only while somebody watches.
pub struct Feed {
    /// When the next frame is to be sent.
    due: Moment,
    /// The version of the ground that the editor has.
    ground: Option<u64>,
    sent: Vec<Transmission>,
    received: Vec<Receipt>,
}

impl Feed {
    /// Tells a new world from every earlier one.
    pub fn next_world_number() -> u64 {
        static WORLDS: AtomicU64 = AtomicU64::new(1);
        WORLDS.fetch_add(1, Ordering::Relaxed)
    }

    /// Keeps, opens or closes a world's feed, as the editor wishes.
    pub fn renew(feed: Option<Self>) -> Option<Self> {
        let debugger = EngineDebugger::singleton();
        (debugger.is_active() && debugger.is_profiling(CHANNEL)).then(|| {
            feed.unwrap_or(Self {
                due: 0.0,
                ground: None,
                sent: Vec::new(),
                received: Vec::new(),
            })
        })
    }

    /// Notes what was said, for the next packet.
    pub fn overhear(&mut self, event: &Event, simulation: &Simulation, now: Moment) {
        match event {
            Event::Unit(_, UnitEvent::MessageSent(message)) => self.sent.push(Transmission {
                start: now,
                end: now + Moment::from(message.duration),
                sender: snapshot::id(message.sender),
                receiver: Some(snapshot::id(message.receiver)),
                topic: snapshot::topic(message.kind),
                words: snapshot::words(simulation, message),
            }),
            Event::Unit(unit, UnitEvent::Shouted(contact)) => self.sent.push(Transmission {
                start: now,
                end: now,
                sender: snapshot::id(*unit),
                receiver: None,
                topic: Topic::Sighting,
                words: format!("Shout: {}", snapshot::subject(simulation, contact)),
            }),
            Event::Unit(_, UnitEvent::MessageReceived(message)) => self.received.push(Receipt {
                time: now,
                sender: snapshot::id(message.sender),
                receiver: snapshot::id(message.receiver),
                topic: snapshot::topic(message.kind),
            }),
            _ => {}
        }
    }

    pub fn send_if_due(&mut self, world: &World, number: u64, now: Moment) {
        if now < self.due {
            return;
        }
        let frame = snapshot::frame(world.simulation(), now, world.target_positions());
        self.due = now + INTERVAL.max(frame.units.len() as f64 / MOST_UNITS_A_SECOND);
        let version = Some(world.ground_version());
        let is_ground_new = std::mem::replace(&mut self.ground, version) != version;
        let packet = Packet {
            world: number,
            title: format!(
                "{number}: {} ({})",
                scene_name(),
                world.coordinates().dimension
            ),
            frame,
            sent: std::mem::take(&mut self.sent),
            received: std::mem::take(&mut self.received),
            ground: is_ground_new.then(|| snapshot::triangles(world.read_ground())),
        };
        EngineDebugger::singleton().send_message(PACKET_MESSAGE, &packet.to_message());
    }
}

fn scene_name() -> StringName {
    let tree = Engine::singleton().get_main_loop();
    let scene = tree.and_then(|tree| tree.try_cast::<SceneTree>().ok()?.get_current_scene());
    scene.map_or_else(|| "World".into(), |scene| scene.get_name())
}
