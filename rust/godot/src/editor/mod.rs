//! Help for a designer in the editor: warnings, drawings in the viewport, and one-click edits.
//!
//! It reads the scene tree alone. No simulation runs in the editor.

mod gizmos;
mod help;
mod inspector;
mod kit;
mod placement;
mod plugin;
mod ron_dialog;
mod toolbar;
mod viewports;
mod warning_refresh;
