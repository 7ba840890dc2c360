//! Help for a designer in the editor: warnings, drawings in the viewport, and one-click edits.
//!
//! It reads the scene tree alone. No simulation runs in the editor.

mod checks;
mod help;
mod inspector;
mod kit;
mod level_checks;
mod lookout;
mod placement;
mod plugin;
mod ron_dialog;
mod sketch;
mod survey;
mod toolbar;
mod viewports;

pub use checks::warnings_for;
