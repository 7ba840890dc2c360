//! The hidden node that drives the hub.

use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::Hub;

/// Runs the soldiers. It adds itself to the tree when they appear, and leaves with the last.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
struct SquadAITicker {
    hub: Option<Rc<Hub>>,
}

/// Adds a ticker that owns `hub`. It is deferred, because the root is busy while nodes enter.
pub fn start(hub: Rc<Hub>) {
    let mut hub = Some(hub);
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
}

#[godot_api]
impl INode for SquadAITicker {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let Some(hub) = this.bind().hub.clone() else {
            return;
        };
        hub.tick(delta as f32);
        if hub.is_idle() && this.is_instance_valid() {
            this.bind_mut().hub = None;
            this.upcast::<Node>().queue_free();
        }
    }
}
