//! Tests that run inside a headless editor.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use squad_ai_cli::{Project, Run, supervise};

use crate::case::Case;
use crate::stage::{self, Stage};

/// The runner is a plugin, because an editor that is started with `--script` leaks at exit.
const ENABLE_RUNNER: &str = r#"
[editor_plugins]
enabled=PackedStringArray("res://tests/harness/editor_runner.cfg")
"#;

pub fn is_needed_by(case: &Case) -> bool {
    case.script.starts_with("res://tests/editor/")
}

/// An editor writes to its project and its settings, so it gets copies, and runs alone.
pub fn run(stage: &Stage, case: &Case) -> Result<Run> {
    static IN_USE: Mutex<()> = Mutex::new(());
    let _alone = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let project = Project::at(scratch.join("editor"));
    stage.copy_to(&project)?;
    // Or it would open with the panels and scenes that the last test left.
    fs::write(project.dir().join(".godot/editor/editor_layout.cfg"), "")?;
    let settings = project.dir().join("project.godot");
    fs::write(&settings, fs::read_to_string(&settings)? + ENABLE_RUNNER)?;

    let mut command = project.command(&stage.godot);
    stage::rehome(&mut command, &scratch.join("editor-home"));
    command.args(["--headless", "--editor", "--", &case.script, &case.function]);
    supervise(command, case.timeout, |_| {})
}
