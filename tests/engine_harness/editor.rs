//! Tests that run inside a headless editor, and a check of the class help.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use squad_ai_cli::{Checkout, Project, Run, supervise};

use crate::case::Case;
use crate::stage::Stage;
use crate::trial;

/// The runner is a plugin, because an editor that is started with `--script` leaks at exit.
const ENABLE_RUNNER: &str = r#"
[editor_plugins]
enabled=PackedStringArray("res://tests/harness/editor_runner.cfg")
"#;

pub fn trials() -> [Trial; 1] {
    [trial(
        "editor::no_member_lacks_help".into(),
        no_member_lacks_help,
    )]
}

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
    let settings = project.dir().join("project.godot");
    fs::write(&settings, fs::read_to_string(&settings)? + ENABLE_RUNNER)?;

    let mut command = project.command(&stage.godot);
    for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
        command.env(variable, scratch.join("editor-home"));
    }
    command.args(["--headless", "--editor", "--", &case.script, &case.function]);
    supervise(command, case.timeout, |_| {})
}

/// Help is made from doc comments, so every registered member needs one. A property's
/// accessors are not listed, and so need none.
fn no_member_lacks_help() -> Result<()> {
    const MARKS: [&str; 6] = [
        "#[func",
        "#[signal",
        "#[constant",
        "#[export",
        "#[var",
        "#[class",
    ];
    let source = Checkout::current().root().join("rust/godot/src");
    let (mut members, mut bare) = (0, Vec::new());
    for file in squad_ai_cli::walk(&source)? {
        let text = fs::read_to_string(source.join(&file))?;
        let (mut has_help, mut is_member) = (false, false);
        for line in text
            .lines()
            .map(|line| line.trim().trim_start_matches("$("))
        {
            if line.starts_with("///") || line.starts_with("#[doc") {
                has_help = true;
            } else if line.starts_with("#[") {
                is_member |= MARKS.iter().any(|mark| line.starts_with(mark));
            } else {
                members += usize::from(is_member);
                if is_member && !has_help && !is_unlisted(line, &text) {
                    bare.push(format!("{}: {line}", file.display()));
                }
                (has_help, is_member) = (false, false);
            }
        }
    }
    ensure!(members > 200, "only {members} members were found");
    ensure!(bare.is_empty(), "these have no help:\n{}", bare.join("\n"));
    Ok(())
}

/// Whether a declaration is an accessor of a property in the same class, or overrides the engine.
fn is_unlisted(line: &str, text: &str) -> bool {
    let name = line
        .trim_start_matches("fn ")
        .split('(')
        .next()
        .unwrap_or(line);
    let property = name.strip_prefix("get_").or(name.strip_prefix("set_"));
    let is_property = |name| name == "net_state" || text.contains(&format!("\n    {name}: "));
    name == "physics_process" || property.is_some_and(is_property)
}
