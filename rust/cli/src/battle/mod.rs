//! Fighting many seeded battles in the Arena, to compare two profiles.

mod tally;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use indicatif::ProgressBar;

use crate::series::{self, profile_file};
use crate::{Build, Checkout, Samples, progress};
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
    /// Red's profile: a preset's name or a RON file
    #[arg(long, value_name = "PROFILE", default_value = "normal")]
    pub red: PathBuf,
    /// Blue's profile: a preset's name or a RON file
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

        let first = u64::from(self.first_seed);
        eprintln!("Fighting {} battles...", self.seeds);
        let bar = progress::bar("Battles", self.seeds.into());
        bar.tick();
        let fight = |seeds| self.fight_share(&samples, [&red, &blue], seeds, &bar);
        let outcomes = series::on_every_core(first..first + u64::from(self.seeds), fight)?;
        Ok(format!("{}\n\n{}", self.title(), Tally(&outcomes)))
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
        one_for_each(series::reports(command, limit, REPORT, bar)?, seeds)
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

fn one_for_each(outcomes: Vec<Outcome>, seeds: Range<u64>) -> Result<Vec<Outcome>> {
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
    fn a_missing_battle_is_an_error_rather_than_a_smaller_sample() {
        let output = r#"{"seed":1,"winner":"red","seconds":9,"red_left":3,"blue_left":0,"squad_seconds":{}}"#;
        let outcomes = || vec![serde_json::from_str(output).unwrap()];
        assert_eq!(one_for_each(outcomes(), 1..2).unwrap().len(), 1);
        assert!(one_for_each(outcomes(), 1..3).is_err());
    }
}
