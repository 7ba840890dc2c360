//! The benchmark project, with an optimised extension, and running one trial in it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::trial::{Findings, Trial};
use crate::checkout::ADDON;
use crate::{Build, Checkout, Godot, Project, supervise};

/// Starts the line in which a trial reports.
const REPORT: &str = "TRIAL ";
/// It only has to catch a hang.
const LIMIT: Duration = Duration::from_secs(1800);

pub struct Rig {
    godot: Godot,
    project: Project,
}

impl Rig {
    pub fn prepare(checkout: &Checkout) -> Result<Self> {
        let godot = Godot::obtain()?;
        checkout.build_addon(Build::Release)?;
        // A copy, so that a debug build in the checkout cannot replace the library in mid-run.
        let project = Project::at(checkout.root().join("target/bench"));
        let source = checkout.root().join("benchmarks/engine");
        project.mirror(&[("", &source), (ADDON, &checkout.addon())])?;
        project.register_extension()?;
        project.import(&godot)?;
        Ok(Self { godot, project })
    }

    pub fn run(&self, trial: Trial, recording: Option<&Path>) -> Result<Findings> {
        let mut command = self.project.headless(&self.godot);
        command.args(["--script", "res://run.gd", "--"]);
        command.args([trial.kind.name(), trial.units.to_string()]);
        command.args(recording);
        let run = supervise(command, LIMIT, |_| {})?;
        // The engine's own errors pass: it prints one for some of the baselines' impossible paths.
        let is_sound = run.exit.success() && !run.output.contains("SCRIPT ERROR");
        ensure!(
            is_sound,
            "{}\n{trial} failed: Godot {}",
            run.output,
            run.exit
        );
        let json = (run
            .output
            .lines()
            .find_map(|line| line.strip_prefix(REPORT)))
        .with_context(|| format!("{}\n{trial} reported nothing", run.output))?;
        serde_json::from_str(json).with_context(|| format!("cannot read the report of {trial}"))
    }
}
