//! The package as a stranger meets it: unzipped into a project outside the checkout, where the
//! README's first squad is played and then exported.

use std::env::consts::ARCH;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use libtest_mimic::Trial;
use squad_ai_cli::{Checkout, Godot, Package, Project, complaints, supervise};
use zip::ZipArchive;

use crate::{stage, trial, verdict};

/// What `tests/package/level.gd` prints when all is well, and what the README's script prints.
const STORY: [&str; 6] = [
    "presets: easy normal hard",
    "the rifleman resource loads",
    "the platoon patrols",
    "because he sees Player",
    "the guard struck the player",
    "the platoon caught the player",
];

pub fn trials() -> [Trial; 1] {
    [trial(
        "package::the_first_squad_plays_unzipped_and_exported".into(),
        plays_unzipped_and_exported,
    )]
}

/// One test, because zipping and importing take most of its time.
fn plays_unzipped_and_exported() -> Result<()> {
    let godot = &stage::get()?.godot;
    let scratch = tempfile::tempdir()?;
    let project = Project::at(scratch.path().join("my game"));
    let checkout = Checkout::current();
    project.mirror(&[("", &checkout.root().join("tests/package"))])?;
    copy_from_the_readme(&checkout, &project)?;

    // The stage's debug build, since a release build would compile godot-rust a second time.
    let package = Package {
        output: Some(scratch.path().to_owned()),
        libraries: vec![checkout.addon_library()?],
        ..Package::default()
    };
    let (zips, _) = package.write(&checkout)?;
    ZipArchive::new(File::open(&zips[0])?)?.extract(project.dir())?;
    project.register_extension()?;

    let run = |command| run_cleanly(command, &scratch.path().join("home"));
    let mut import = project.command(godot);
    import.args(["--headless", "--import"]);
    run(import).context("importing")?;
    tells_the_story(&run(project.headless(godot))?, "editor").context("in the project")?;

    let mut example = project.headless(godot);
    example.args([
        "--quit-after",
        "120",
        "res://addons/squad_ai/example/example.tscn",
    ]);
    run(example).context("in the example")?;

    // Other systems need other export presets.
    if cfg!(target_os = "linux") {
        let game = scratch.path().join("game.x86_64");
        warns_of_another_processor(godot, &project, scratch.path())?;
        run(export(
            godot,
            &project,
            &game,
            &ARCH.replace("aarch64", "arm64"),
        )?)
        .context("exporting")?;
        fs::remove_dir_all(project.dir())?;
        let mut command = Command::new(game);
        command.args(["--headless", "--fixed-fps", "60"]);
        tells_the_story(&run(command)?, "release").context("in the exported game")?;
    }
    Ok(())
}

/// Takes the README's first script, and checks that the level has the scenes that it names.
fn copy_from_the_readme(checkout: &Checkout, project: &Project) -> Result<()> {
    let readme = fs::read_to_string(checkout.root().join("README.md"))?;
    let (_, readme) =
        (readme.split_once("## A first squad")).context("the README has no first squad")?;
    let script = (readme.split("```gdscript").nth(1))
        .and_then(|rest| rest.split("```").next())
        .context("the README has no script")?;
    fs::write(project.dir().join("guard.gd"), script.trim_start())?;

    let level = fs::read_to_string(project.dir().join("level.tscn"))?;
    let scenes = Vec::from_iter(readme.split('`').filter(|code| code.ends_with(".tscn")));
    ensure!(
        !scenes.is_empty() && scenes.iter().all(|scene| level.contains(scene)),
        "tests/package/level.tscn must use the README's scenes: {scenes:?}"
    );
    Ok(())
}

/// The package holds one library, and an export for another processor must not ship that.
fn warns_of_another_processor(godot: &Godot, project: &Project, scratch: &Path) -> Result<()> {
    let other = if ARCH == "x86_64" { "arm64" } else { "x86_64" };
    let dir = scratch.join(other);
    fs::create_dir(&dir)?;
    let mut command = export(godot, project, &dir.join("game.pck"), other)?;
    stage::rehome(&mut command, &scratch.join("home"));
    let output = supervise(command, Duration::from_secs(300), |_| {})?.output;
    let warning = format!("No \"{other}\" library found");
    ensure!(output.contains(&warning), "no warning in:\n{output}");
    Ok(())
}

/// Exports a whole game, or only its data if `game` is a `.pck`.
fn export(godot: &Godot, project: &Project, game: &Path, processor: &str) -> Result<Command> {
    let presets = Checkout::current()
        .root()
        .join("tests/package/export_presets.cfg");
    let template = godot.release_template()?;
    let filled = fs::read_to_string(&presets)?
        .replace("TEMPLATE", &template.to_string_lossy())
        .replace("ARCHITECTURE", processor);
    fs::write(project.dir().join("export_presets.cfg"), filled)?;
    let is_data = game.extension() == Some("pck".as_ref());
    let mode = if is_data {
        "--export-pack"
    } else {
        "--export-release"
    };
    let mut command = project.command(godot);
    command.args(["--headless", mode, "Linux"]);
    command.arg(game);
    Ok(command)
}

/// Runs Godot as a user who has never run it before, and returns what it printed.
fn run_cleanly(mut command: Command, home: &Path) -> Result<String> {
    stage::rehome(&mut command, home);
    command.env("GODOT_SILENCE_ROOT_WARNING", "1");
    let run = supervise(command, Duration::from_secs(300), |_| {})?;
    ensure!(
        run.exit.success() && complaints(&run.output).next().is_none(),
        "Godot {}, and printed:\n{}",
        run.exit,
        verdict::excerpt(&run.output)
    );
    Ok(run.output)
}

fn tells_the_story(output: &str, build: &str) -> Result<()> {
    let build = format!("build: {build}");
    for phrase in STORY.into_iter().chain([build.as_str()]) {
        ensure!(output.contains(phrase), "no \"{phrase}\" in:\n{output}");
    }
    Ok(())
}
