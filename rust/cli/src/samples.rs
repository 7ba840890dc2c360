//! Playing and editing the sample levels.

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::{Build, Checkout, Godot, Project, Severity, complaints, supervise};

/// Far longer than any demo takes, on a slow machine too.
const DEMO_LIMIT: Duration = Duration::from_secs(600);

/// A scene of the samples project.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Sample {
    /// Sneak into a guarded compound
    #[default]
    Outpost,
    /// Watch two armies fight
    Arena,
    /// Keep raiders from a keypad
    Keypad,
    /// Rob a warehouse, in 2D
    Warehouse,
    /// Break into a guarded house at night, in the third person
    Embassy,
    /// Choose among the samples
    Menu,
}

impl Sample {
    fn scene(self) -> String {
        let name = format!("{self:?}").to_lowercase();
        format!("res://{name}/{name}.tscn")
    }
}

/// What to play, and how.
#[derive(Debug, Clone, Default, Args)]
pub struct Play {
    /// The sample to start
    #[arg(value_enum, default_value_t)]
    pub sample: Sample,
    /// Let a script play it
    #[arg(long)]
    pub demo: bool,
    /// Run the demo with no window and print what happens, as when there is no display
    #[arg(long)]
    pub headless: bool,
}

/// The samples project, ready to run.
#[derive(Debug)]
pub struct Samples {
    godot: Godot,
    project: Project,
}

impl Samples {
    /// Obtains Godot, builds the extension and imports the project.
    pub fn prepare(checkout: &Checkout, build: Build) -> Result<Self> {
        let godot = Godot::obtain()?;
        checkout.build_addon(build)?;
        let project = Project::at(checkout.samples());
        project.link_addon(&checkout.addon())?;
        for complaint in complaints(&project.import(&godot)?) {
            eprintln!("While importing: {}", complaint.line);
        }
        Ok(Self { godot, project })
    }

    /// Opens the project in the editor and waits until it is closed.
    pub fn edit(checkout: &Checkout) -> Result<()> {
        ensure!(
            has_display(),
            "the editor needs a display, but neither DISPLAY nor WAYLAND_DISPLAY is set"
        );
        let Self { godot, project } = Self::prepare(checkout, Build::Debug)?;
        attend(project.command(&godot).arg("--editor"))
    }

    /// Plays a sample in a window, or its demo without one.
    pub fn play(&self, play: &Play) -> Result<()> {
        if play.headless {
            return self.narrate(play.sample);
        }
        if !has_display() {
            eprintln!("There is no display, so a script will play the sample without a window.");
            return self.narrate(play.sample);
        }
        let mut command = self.project.command(&self.godot);
        command.arg(play.sample.scene());
        if play.demo {
            command.args(["--", "--demo"]);
        }
        attend(&mut command).context(
            "the sample failed. If no window could open, try `cargo run -- play --headless`.",
        )
    }

    /// Runs `scene` in a window.
    pub(crate) fn show(
        &self,
        scene: &str,
        arguments: impl Iterator<Item = std::ffi::OsString>,
    ) -> Result<()> {
        ensure!(
            has_display(),
            "watching needs a display, but neither DISPLAY nor WAYLAND_DISPLAY is set"
        );
        attend(
            self.project
                .command(&self.godot)
                .args([scene, "--"])
                .args(arguments),
        )
    }

    /// A command that runs `scene` with no window. Further arguments go to the scene.
    pub(crate) fn headless(&self, scene: &str) -> Command {
        let mut command = self.project.headless(&self.godot);
        command.args([scene, "--"]);
        command
    }

    fn narrate(&self, sample: Sample) -> Result<()> {
        let mut command = self.headless(&sample.scene());
        command.arg("--demo");
        let run = supervise(command, DEMO_LIMIT, |line| println!("{line}"))?;
        ensure!(run.exit.success(), "Godot {}", run.exit);
        ensure!(
            complaints(&run.output).all(|complaint| complaint.severity != Severity::Error),
            "Godot reported errors, shown above"
        );
        Ok(())
    }
}

/// Runs Godot for as long as the user likes.
fn attend(command: &mut Command) -> Result<()> {
    let status = command.status().context("cannot run Godot")?;
    ensure!(status.success(), "Godot ended with {status}");
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
