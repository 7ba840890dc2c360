//! Fighting many seeded battles in the Arena, to compare two profiles.

mod tally;

use std::num::NonZero;
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum, value_parser};
use indicatif::ProgressBar;
use squad_ai_core::{Preset, Profile};

use crate::{Build, Checkout, Samples, Severity, complaints, files, progress, supervise};
use tally::{Outcome, Tally};

const RUNNER: &str = "res://arena/battle_runner.tscn";
/// Starts each line in which the runner reports a battle.
const REPORT: &str = "BATTLE ";
/// Wall-clock time allowed for each battle, per soldier a side. It only has to catch a hang.
const LIMIT_PER_SOLDIER: Duration = Duration::from_secs(10);

/// Whom a side loses as a battle opens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Loss {
    /// Every squad's leader
    Leaders,
    /// One private from every squad
    Privates,
}

/// A series of battles between the same two sides.
#[derive(Debug, Clone, Args)]
pub struct Battles {
    /// How many battles to fight, each with its own seed
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub seeds: u32,
    /// The seed of the first battle
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    pub first_seed: u32,
    /// Red's profile: easy, normal, hard or a RON file
    #[arg(long, value_name = "PROFILE", default_value = "normal")]
    pub red: PathBuf,
    /// Blue's profile: easy, normal, hard or a RON file
    #[arg(long, value_name = "PROFILE", default_value = "normal")]
    pub blue: PathBuf,
    /// Soldiers a side, the commander included
    #[arg(long, value_name = "N", default_value_t = 13)]
    #[arg(value_parser = value_parser!(u32).range(2..=41))]
    pub size: u32,
    /// Whom red loses as each battle opens
    #[arg(long, value_name = "WHOM")]
    pub red_loses: Option<Loss>,
    /// Whom blue loses as each battle opens
    #[arg(long, value_name = "WHOM")]
    pub blue_loses: Option<Loss>,
    /// Use an optimised extension: minutes to build once, then quicker battles
    #[arg(long)]
    pub optimised: bool,
}

impl Battles {
    /// Fights the series, in one Godot per core, and returns the results as a table.
    pub fn fight(&self, checkout: &Checkout) -> Result<String> {
        let red = profile_file(&self.red, checkout).context("cannot use the --red profile")?;
        let blue = profile_file(&self.blue, checkout).context("cannot use the --blue profile")?;
        let build = if self.optimised {
            Build::Release
        } else {
            Build::Debug
        };
        let samples = Samples::prepare(checkout, build)?;

        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let first = u64::from(self.first_seed);
        let shares = share_out(first..first + u64::from(self.seeds), cores as u64);
        eprintln!("Fighting {} battles...", self.seeds);
        let bar = progress::bar("Battles", self.seeds.into());
        bar.tick();
        let fight = |seeds| self.fight_share(&samples, [&red, &blue], seeds, &bar);
        let outcomes = thread::scope(|scope| {
            let workers: Vec<_> = shares.map(|seeds| scope.spawn(|| fight(seeds))).collect();
            workers
                .into_iter()
                .map(|worker| worker.join().expect("a worker does not panic"))
                .collect::<Result<Vec<_>>>()
        })?;
        Ok(format!("{}\n\n{}", self.title(), Tally(&outcomes.concat())))
    }

    fn fight_share(
        &self,
        samples: &Samples,
        [red, blue]: [&Path; 2],
        seeds: Range<u64>,
        bar: &ProgressBar,
    ) -> Result<Vec<Outcome>> {
        let count = (seeds.end - seeds.start) as u32;
        let mut command = samples.headless(RUNNER);
        command.args(["--first-seed", &seeds.start.to_string()]);
        command.args(["--seeds", &count.to_string()]);
        command.arg("--red").arg(red).arg("--blue").arg(blue);
        command.args(["--size", &self.size.to_string()]);
        for (flag, loss) in [
            ("--red-loses", self.red_loses),
            ("--blue-loses", self.blue_loses),
        ] {
            command.args(loss.iter().flat_map(|loss| [flag, loss.word()]));
        }

        let limit = LIMIT_PER_SOLDIER * self.size.max(12) * count;
        let run = supervise(command, limit, |line| {
            if line.starts_with(REPORT) {
                bar.inc(1);
            } else if !line.is_empty() {
                bar.suspend(|| eprintln!("{line}"));
            }
        })?;
        ensure!(run.exit.success(), "Godot {}", run.exit);
        ensure!(
            complaints(&run.output).all(|complaint| complaint.severity != Severity::Error),
            "Godot reported errors, shown above, so the results cannot be trusted"
        );
        outcomes_in(&run.output, seeds)
    }

    fn title(&self) -> String {
        let side = |name: &str, profile: &Path, loss: Option<Loss>| {
            let loss = loss.map(|loss| format!(", losing {}", loss.word()));
            format!("{name} ({}{})", profile.display(), loss.unwrap_or_default())
        };
        format!(
            "{} against {}, {} a side, seeds {} to {}",
            side("Red", &self.red, self.red_loses),
            side("blue", &self.blue, self.blue_loses),
            self.size,
            self.first_seed,
            u64::from(self.first_seed) + u64::from(self.seeds) - 1
        )
    }
}

impl Loss {
    fn word(self) -> &'static str {
        match self {
            Self::Leaders => "leaders",
            Self::Privates => "privates",
        }
    }
}

/// The absolute path of a preset or of the user's file, once it is known to be valid.
fn profile_file(choice: &Path, checkout: &Checkout) -> Result<PathBuf> {
    let path = match choice.to_str().and_then(Preset::named) {
        Some(preset) => {
            let file = format!("presets/{preset:?}.ron").to_lowercase();
            checkout.addon().join(file)
        }
        None => path::absolute(choice)?,
    };
    ensure!(
        path.is_file(),
        "there is no file {}; name a RON file, or easy, normal or hard",
        path.display()
    );
    Profile::from_ron_bytes(&files::read(&path)?)
        .map_err(|error| anyhow!("{}:{}: {}", choice.display(), error.line, error.cause))?;
    Ok(path)
}

/// Splits `seeds` into at most `parts` runs of nearly equal length.
fn share_out(seeds: Range<u64>, parts: u64) -> impl Iterator<Item = Range<u64>> {
    let cut = move |part| seeds.start + (seeds.end - seeds.start) * part / parts;
    (0..parts)
        .map(move |part| cut(part)..cut(part + 1))
        .filter(|share| !share.is_empty())
}

fn outcomes_in(output: &str, seeds: Range<u64>) -> Result<Vec<Outcome>> {
    let outcomes = output
        .lines()
        .filter_map(|line| line.strip_prefix(REPORT))
        .map(|json| serde_json::from_str(json).with_context(|| format!("cannot read {json}")))
        .collect::<Result<Vec<Outcome>>>()?;
    ensure!(
        outcomes.iter().map(|battle| battle.seed).eq(seeds.clone()),
        "Godot did not report one battle for each of seeds {} to {}",
        seeds.start,
        seeds.end - 1
    );
    Ok(outcomes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_is_fought_once_whatever_the_cores() {
        for (seeds, cores) in [(1, 8), (7, 2), (100, 3), (16, 16)] {
            let fought: Vec<u64> = share_out(5..5 + seeds, cores).flatten().collect();
            assert_eq!(fought, (5..5 + seeds).collect::<Vec<_>>());
        }
        assert_eq!(share_out(1..2, 8).count(), 1);
    }

    #[test]
    fn a_missing_battle_is_an_error_rather_than_a_smaller_sample() {
        let output = r#"BATTLE {"seed":1,"winner":"red","seconds":9,"red_left":3,"blue_left":0,"squad_seconds":{}}"#;
        assert_eq!(outcomes_in(output, 1..2).unwrap().len(), 1);
        assert!(outcomes_in(output, 1..3).is_err());
    }
}
