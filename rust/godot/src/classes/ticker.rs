//! The hidden node that ticks the hub, emits its signals and runs its behaviours.

use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::barks::SquadAIBark;
use super::behavior::scripts;
use super::ranks::codes;
use super::{SquadAIContact, SquadAIMessage};
use crate::hub::Hub;
use crate::world::{Argument, Signal};
use crate::{compatibility, tree};

/// Runs the soldiers. It adds itself to the tree when they appear, and leaves with the last.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SquadAITicker {
    hub: Option<Rc<Hub>>,
}

/// Opens a hub, and adds a ticker to own it. That is deferred, because the root is busy while
/// nodes enter.
pub fn start() -> Rc<Hub> {
    let opened = Hub::open();
    let mut hub = Some(Rc::clone(&opened));
    let attach = Callable::from_fn("start_squad_ai", move |_| {
        let hub = hub.take();
        let tree = Engine::singleton().get_main_loop();
        let tree = tree.and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok());
        let Some(mut root) = tree.and_then(|tree| tree.get_root()) else {
            return;
        };
        let mut ticker = Gd::from_object(SquadAITicker { hub }).upcast::<Node>();
        ticker.set_name("SquadAITicker");
        // Each world decides for itself whether it is paused.
        ticker.set_process_mode(ProcessMode::ALWAYS);
        (root.add_child_ex(&ticker).internal(InternalMode::BACK)).done();
    });
    attach.call_deferred(&[]);
    opened
}

#[godot_api]
impl INode for SquadAITicker {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let Some(hub) = this.bind().hub.clone() else {
            return;
        };
        let (signals, turns) = hub.tick(delta as f32);
        signals.into_iter().for_each(emit);
        for turn in turns {
            scripts::take_turn(turn, delta, &hub);
        }
        if hub.is_idle() && this.is_instance_valid() {
            this.bind_mut().hub = None;
            this.upcast::<Node>().queue_free();
        }
    }
}

/// Nothing is borrowed here, so a handler may do anything.
fn emit(signal: Signal) {
    let arguments: Option<Vec<Variant>> = signal.arguments.into_iter().map(to_variant).collect();
    if let Some(mut source) = signal.source.0.and_then(tree::live_node)
        && let Some(arguments) = arguments
    {
        source.emit_signal(signal.name, &arguments);
    }
}

/// `None` if the signal is to be dropped.
fn to_variant(argument: Argument) -> Option<Variant> {
    Some(match argument {
        Argument::Value(value) => value,
        Argument::Node(node) => node.get().to_variant(),
        Argument::Subject(node) => node.get()?.to_variant(),
        Argument::Contact(contact) => SquadAIContact::of(contact).to_variant(),
        Argument::Message(message) => SquadAIMessage::of(message).to_variant(),
        Argument::Bark(bark) => SquadAIBark::of(bark).to_variant(),
        Argument::State(state) => codes::state(state).to_variant(),
        Argument::Rank(rank) => codes::rank(rank).to_variant(),
        Argument::Suspicion(suspicion) => codes::suspicion(suspicion).to_variant(),
        Argument::Callout(callout) => codes::callout(callout).to_variant(),
        Argument::Failure(failure) => codes::failure(failure).to_variant(),
        Argument::Plan(plan) => codes::plan(compatibility::plan(plan)).to_variant(),
        Argument::Metastate(metastate) => codes::metastate(metastate).to_variant(),
    })
}
