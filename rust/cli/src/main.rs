//! The command line of Squad AI.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use squad_ai_cli::{
    Addon, Battles, Bench, Build, Builds, Checkout, Godot, Installation, Package, Play, Samples,
    Trials, replay,
};

/// Builds, plays and installs Squad AI. With no command, plays the Outpost.
#[derive(Parser)]
#[command(name = "squad-ai", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a sample
    Play(Play),
    /// Open the samples in the Godot editor
    Editor,
    /// Build an optimised addon and copy it to DIR/addons/squad_ai
    Install {
        /// Your game's folder, the one with project.godot
        dir: PathBuf,
        #[command(flatten)]
        builds: Builds,
    },
    /// Write the addon as a zip that unpacks into any project
    Package(Package),
    /// Fight many battles with no window, and print who won
    Battle(Battles),
    /// Set scripted players on a profile, and print how it fares
    Trial(Trials),
    /// Measure speed and memory, beside guards written in GDScript
    Bench(Bench),
    /// Play a recording back without Godot, and print what the soldiers decided
    Replay {
        /// What SquadAIDirector.record_path wrote
        file: PathBuf,
    },
    /// Print the path of the Godot in use, fetching one if need be
    Godot {
        /// Print the path of its release export template for Linux instead
        #[arg(long)]
        template: bool,
    },
}

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    match run(command.unwrap_or(Command::Play(Play::default()))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            for cause in error.chain().skip(1) {
                eprintln!("  because: {cause}");
            }
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<()> {
    let checkout = Checkout::current();
    match command {
        Command::Play(play) => Samples::prepare(&checkout, Build::Debug)?.play(&play),
        Command::Editor => Samples::edit(&checkout),
        Command::Install { dir, builds } => install(&checkout, &dir, &builds),
        Command::Package(package) => {
            let (zips, platforms) = package.write(&checkout)?;
            for zip in zips {
                println!("Wrote {}, for {}", zip.display(), platforms.join(", "));
            }
            Ok(())
        }
        Command::Battle(battles) => {
            print!("{}", battles.fight(&checkout)?);
            Ok(())
        }
        Command::Trial(trials) => {
            print!("{}", trials.run(&checkout)?);
            Ok(())
        }
        Command::Bench(bench) => {
            print!("{}", bench.run(&checkout)?);
            Ok(())
        }
        Command::Replay { file } => replay(&file, &mut io::stdout().lock()),
        Command::Godot { template } => {
            let godot = Godot::obtain()?;
            let path = match template {
                true => godot.release_template()?,
                false => godot.path().to_owned(),
            };
            println!("{}", path.display());
            Ok(())
        }
    }
}

fn install(checkout: &Checkout, dir: &Path, builds: &Builds) -> Result<()> {
    let installation = Installation::plan(&checkout.addon(), dir)?;
    let mut addon = Addon::of(checkout, builds.engine)?;
    for library in builds.make(checkout)? {
        addon.add_library(&library)?;
    }
    for platform in installation.adopt_other_libraries(&mut addon)? {
        println!(
            "Kept the library for {}, which may be older. Replace it before you export for that \
             system: `--platforms` builds others.",
            platform.name
        );
    }
    for file in installation.carry_out(&addon)? {
        println!(
            "Kept your version of {}. To get the new one, delete it and install again.",
            file.display()
        );
    }
    println!("Installed Squad AI in {}", installation.target().display());
    if !dir.join("project.godot").exists() {
        println!("That folder has no project.godot yet: create a Godot project there to use it.");
    }
    Ok(())
}
