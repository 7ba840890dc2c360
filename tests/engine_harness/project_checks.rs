//! Checks of the samples and the addon as a whole.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use squad_ai_cli::{complaints, supervise};

use crate::{stage, trial, verdict};

pub fn trials() -> [Trial; 3] {
    [
        trial("project::imports_cleanly".into(), imports_cleanly),
        trial("project::source_is_typed".into(), source_is_typed),
        trial(
            "harness::fails::an_untyped_declaration".into(),
            untyped_source_is_refused,
        ),
    ]
}

fn imports_cleanly() -> Result<()> {
    no_complaints(&stage::get()?.import_log)
}

fn source_is_typed() -> Result<()> {
    let mut scripts = squad_ai_cli::walk(stage::get()?.project.dir())?;
    scripts.retain(|file| file.extension() == Some("gd".as_ref()) && !file.starts_with("tests"));
    no_complaints(&compile_strictly(&scripts)?)
}

/// The specimen claims a path in the addon, because Godot exempts addons unless told otherwise.
fn untyped_source_is_refused() -> Result<()> {
    let output = compile_strictly(&[Path::new("specimen").to_owned()])?;
    ensure!(output.contains("has no static type"), "{output}");
    Ok(())
}

/// Compiles scripts with Godot's untyped-declaration warning raised to an error.
fn compile_strictly(scripts: &[PathBuf]) -> Result<String> {
    let mut command = stage::get()?.script("res://tests/harness/compile.gd", "typed");
    command.args(scripts);
    let run = supervise(command, Duration::from_secs(120), |_| {})?;
    ensure!(run.exit.success(), "Godot {}\n{}", run.exit, run.output);
    Ok(run.output)
}

fn no_complaints(output: &str) -> Result<()> {
    let clean = complaints(output).next().is_none();
    ensure!(clean, "Godot complained:\n{}", verdict::excerpt(output));
    Ok(())
}
