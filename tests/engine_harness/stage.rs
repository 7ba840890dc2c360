//! The scratch project in which every engine test runs.

use std::env;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use squad_ai_cli::{Build, Checkout, Godot, Project, Run, supervise};

use crate::case::Case;
use crate::editor;

/// The samples, the addon and the tests, copied into one imported project.
pub struct Stage {
    pub godot: Godot,
    pub project: Project,
    /// What Godot printed while importing.
    pub import_log: String,
}

/// Sets the stage on first use, so that listing the tests needs no engine.
pub fn get() -> Result<&'static Stage> {
    static STAGE: LazyLock<Result<Stage>> = LazyLock::new(Stage::set);
    STAGE.as_ref().map_err(|error| anyhow!("{error:#}"))
}

impl Stage {
    fn set() -> Result<Self> {
        let checkout = Checkout::current();
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let _lock = squad_ai_cli::lock(&scratch.join("engine.lock"), "staging the tests")?;
        let godot = Godot::obtain()?;
        checkout.build_addon(Build::Debug)?;

        let project = Project::at(scratch.join("engine"));
        let import_log = fill(&project, &godot)?;
        Ok(Self {
            godot,
            project,
            import_log,
        })
    }

    /// Sets up another project like this one, for a test that changes it.
    pub fn copy_to(&self, project: &Project) -> Result<()> {
        fill(project, &self.godot).map(drop)
    }

    /// A command that runs a `SceneTree` script, with a feature tag of `override.cfg` switched on.
    pub fn script(&self, script: &str, feature: &str) -> Command {
        let mut command = self.project.headless(&self.godot);
        command.env("GODOT_EDITOR_CUSTOM_FEATURES", feature);
        command.args(["--script", script, "--"]);
        command
    }

    pub fn run(&self, case: &Case) -> Result<Run> {
        if editor::is_needed_by(case) {
            return editor::run(self, case);
        }
        let mut command = self.script("res://tests/harness/runner.gd", case.physics.feature());
        command.args([&case.script, &case.function]);
        let echo = env::args().any(|flag| flag == "--nocapture" || flag == "--no-capture");
        supervise(command, case.timeout, |line| {
            if echo {
                println!("{line}");
            }
        })
    }
}

/// Returns what Godot printed while importing.
fn fill(project: &Project, godot: &Godot) -> Result<String> {
    let checkout = Checkout::current();
    let harness = checkout.root().join("tests/engine_harness");
    project.mirror(&[
        ("", &checkout.samples()),
        ("addons/squad_ai", &checkout.addon()),
        ("tests", &checkout.root().join("tests/engine")),
        ("tests/recipes/pages", &checkout.root().join("docs/recipes")),
        ("override.cfg", &harness.join("override.cfg")),
    ])?;
    project.register_extension()?;
    project.import(godot)
}

/// Has Godot keep its settings and caches in `home`, and not in the user's own.
pub fn rehome(command: &mut Command, home: &Path) {
    let variables: &[&str] = match env::consts::OS {
        "windows" => &["APPDATA", "LOCALAPPDATA"],
        "macos" => &["HOME"],
        _ => &["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"],
    };
    command.envs(variables.iter().map(|variable| (variable, home)));
}
