//! Coming to terms with the engine that has loaded the library.
//!
//! When the engine lacks a method or has the other precision, godot-rust skips that stage of our
//! start and goes on to the next. Any call into the engine from there would crash.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Os;
use godot::prelude::*;

static HAS_SERVERS: AtomicBool = AtomicBool::new(false);
static HAS_SCENE: AtomicBool = AtomicBool::new(false);

/// Notes a stage that godot-rust has got through.
pub fn reach(stage: InitStage) {
    match stage {
        InitStage::Servers => {
            HAS_SERVERS.store(true, Ordering::Relaxed);
            accept_help_in_exports();
        }
        InitStage::Scene => HAS_SCENE.store(true, Ordering::Relaxed),
        InitStage::MainLoop if !is_complete() => godot_error!(
            "Squad AI is switched off, because its library does not fit this build of Godot. \
             If the engine has modules or classes left out, build the library with \
             `--engine trimmed`. If it has double precision, use `--engine double`."
        ),
        _ => {}
    }
}

/// Whether the engine may be called.
pub fn is_complete() -> bool {
    HAS_SERVERS.load(Ordering::Relaxed) && HAS_SCENE.load(Ordering::Relaxed)
}

/// One library serves the editor and the exported game, so it carries the class help. godot-rust
/// would warn every player of that at the next stage, and this variable is its only switch.
fn accept_help_in_exports() {
    const SUPPRESSED: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let os = Os::singleton();
    if !os.has_feature("editor") {
        let others = os.get_environment(SUPPRESSED);
        os.set_environment(SUPPRESSED, &format!("{others},RegisterDocsInExport"));
    }
}
