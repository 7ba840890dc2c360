//! Ways to see what soldiers think: an overlay, monitors, a recording and a tab in the editor.
//!
//! In a game, the `feed` sends `frame`s over the engine's debugger connection while it is asked
//! to. The `editor` keeps and shows them, and is never registered outside the editor.

mod editor;
mod feed;
mod frame;
mod monitors;
mod overlay;
mod picture;
mod recorder;
mod snapshot;

use godot::classes::Engine;
use godot::prelude::*;

pub use editor::reveal_tab;
pub use feed::Feed;
pub use monitors::Meter;
pub use overlay::Overlay;
pub use picture::Picture;
pub use recorder::Recorder;

/// Offers the monitors and the feed to a game that is starting.
pub fn start(stage: InitStage) {
    let is_game = || !Engine::singleton().is_editor_hint();
    match stage {
        // Before any script runs, because a running script makes the engine read its messages.
        InitStage::Scene if is_game() => feed::register(),
        InitStage::MainLoop if is_game() => monitors::register(),
        _ => {}
    }
}

/// Takes them back, because the engine must hold nothing of a library that is unloaded.
pub fn stop() {
    monitors::unregister();
    feed::unregister();
}
