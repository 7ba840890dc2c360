//! The Squad AI GDExtension.
//!
//! `classes` is what a game sees: nodes that hold settings and pass on calls. The `hub` sorts
//! those nodes into worlds and ticks them. A `world` keeps one simulation in step with its nodes,
//! and reaches the engine's physics and navigation through a `space`, which is 2D or 3D.
//!
//! The modules are layers, in the order that `tests/layers.rs` gives and enforces.

mod calls;
mod checks;
mod classes;
mod compatibility;
mod debug;
mod dimension;
mod editor;
mod figure;
mod hub;
mod member;
mod mistakes;
mod precision;
mod property;
mod reply;
mod scene;
mod settings;
mod space;
mod startup;
mod threads;
mod tree;
mod world;

use godot::prelude::*;

struct SquadAIExtension;

// SAFETY: the library touches the engine through godot-rust's safe API only.
#[gdextension(entry_symbol = squad_ai_init)]
unsafe impl ExtensionLibrary for SquadAIExtension {
    fn on_stage_init(stage: InitStage) {
        if startup::reach(stage) {
            debug::start(stage);
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if startup::fits_up_to(stage) && stage == InitStage::MainLoop {
            debug::stop();
        }
    }
}
