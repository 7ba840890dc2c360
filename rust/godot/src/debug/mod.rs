//! Tools to see what soldiers think: an overlay, monitors and a tab in the editor.
//!
//! In a game, the `feed` sends `frame`s over the engine's debugger connection while it is asked
//! to. The `editor` keeps and shows them, and is never registered outside the editor.

mod editor;
mod feed;
mod frame;
mod monitors;
mod overlay;
mod picture;
mod snapshot;

use godot::classes::Engine;
use godot::prelude::*;
use squad_ai_core::Event;

pub use editor::reveal_tab;
pub use picture::Picture;

use crate::hub::{self, Observer};
use crate::world::World;
use feed::Feed;
use overlay::Overlay;

/// The tools that watch one world.
struct Tools {
    world_number: u64,
    feed: Option<Feed>,
    overlay: Overlay,
}

impl Tools {
    fn boxed() -> Box<dyn Observer> {
        Box::new(Self {
            world_number: Feed::next_world_number(),
            feed: None,
            overlay: Overlay::default(),
        })
    }
}

impl Observer for Tools {
    fn observe(&mut self, world: &World, traffic: &[Event]) {
        self.feed = Feed::renew(self.feed.take());
        if let Some(feed) = &mut self.feed {
            for event in traffic {
                feed.overhear(event, world.simulation(), world.clock());
            }
            feed.send_if_due(world, self.world_number, world.clock());
        }
        if let Some(director) = world.overlay_director() {
            self.overlay.show_under(director);
        }
    }
}

/// Offers the tools to a game that is starting.
pub fn start(stage: InitStage) {
    let is_game = || !Engine::singleton().is_editor_hint();
    match stage {
        // Before any script runs, because a running script makes the engine read its messages.
        InitStage::Scene if is_game() => {
            feed::register();
            hub::observe_worlds_with(Tools::boxed);
        }
        InitStage::MainLoop if is_game() => monitors::register(),
        _ => {}
    }
}

/// Takes them back, because the engine must hold nothing of a library that is unloaded.
pub fn stop() {
    monitors::unregister();
    feed::unregister();
}
