//! Coming to terms with the engine that has loaded the library.
//!
//! When the engine lacks a method or has the other precision, godot-rust skips that stage of our
//! start and goes on to the next. Any call into the engine from there would crash.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Os;
use godot::prelude::*;

/// The stages at which godot-rust looks up the engine's methods, and whether each found them all.
static LOOKUPS: [(InitStage, AtomicBool); 3] = [
    (InitStage::Core, AtomicBool::new(false)),
    (InitStage::Servers, AtomicBool::new(false)),
    (InitStage::Scene, AtomicBool::new(false)),
];

/// Notes a stage that godot-rust has got through, and says whether the engine may be called.
pub fn reach(stage: InitStage) -> bool {
    if let Some((_, is_done)) = LOOKUPS.iter().find(|(lookup, _)| *lookup == stage) {
        is_done.store(true, Ordering::Relaxed);
    }
    let fits = fits_up_to(stage);
    if fits && stage == InitStage::Servers {
        accept_help_in_exports();
    }
    fits
}

/// Whether no stage was skipped, up to this one. We are not told of a skip, so the developer
/// hears of it at the first stage to follow, which may be one of shutting down.
pub fn fits_up_to(stage: InitStage) -> bool {
    static COMPLAINT: Once = Once::new();
    let fits = (LOOKUPS.iter())
        .filter(|(lookup, _)| *lookup <= stage)
        .all(|(_, is_done)| is_done.load(Ordering::Relaxed));
    if !fits {
        COMPLAINT.call_once(|| {
            godot_error!(
                "Squad AI is switched off, because its library does not fit this build of Godot. \
                 If the engine has modules or classes left out, build the library with \
                 `--engine trimmed`. If it has double precision, use `--engine double`."
            );
        });
    }
    fits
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
