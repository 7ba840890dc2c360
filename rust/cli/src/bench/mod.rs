//! Measuring whole physics frames in a headless Godot, beside guards written in GDScript.

mod chart;
mod memory;
mod report;
mod rig;
mod trial;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use crate::{Checkout, progress};
use report::Report;
use rig::Rig;
use trial::{Kind, Results, Trial};

/// Which measurements to take.
#[derive(Debug, Clone, Args)]
pub struct Bench {
    /// How often to run each trial. The median is reported
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u32).range(1..=100))]
    pub repeats: u32,
    /// Run only these trials
    #[arg(long, value_name = "TRIALS", value_delimiter = ',')]
    pub only: Vec<Kind>,
    /// Instead, measure cost against the number of units, and draw it in this SVG file
    #[arg(long, value_name = "FILE", conflicts_with = "only")]
    pub chart: Option<PathBuf>,
}

impl Bench {
    /// Takes the measurements, and returns them as tables.
    pub fn run(&self, checkout: &Checkout) -> Result<String> {
        let mut trials = match self.chart {
            Some(_) => chart::trials(),
            None => Trial::STANDARD.to_vec(),
        };
        trials.retain(|trial| self.only.is_empty() || self.only.contains(&trial.kind));
        let rig = Rig::prepare(checkout)?;
        let results = self.interleave(&rig, &trials)?;
        if let Some(file) = &self.chart {
            chart::draw(&results, file)?;
        }
        trials.retain(|trial| self.chart.is_none() && memory::TRIALS.contains(trial));
        let weights = trials.iter().map(|&trial| memory::weigh_core(&rig, trial));
        let core_memory = weights.collect::<Result<_>>()?;
        Ok(Report {
            results: &results,
            core_memory,
        }
        .to_string())
    }

    /// Each round runs every trial once, so that a slow spell of the machine falls on all alike.
    fn interleave(&self, rig: &Rig, trials: &[Trial]) -> Result<Results> {
        let runs = u64::from(self.repeats) * trials.len() as u64;
        eprintln!("Running {runs} trials, one at a time. Leave the machine idle...");
        let bar = progress::bar("Trials", runs);
        bar.tick();
        let mut results = Results::default();
        for _ in 0..self.repeats {
            for &trial in trials {
                results.add(trial, rig.run(trial, None)?);
                bar.inc(1);
            }
        }
        Ok(results)
    }
}
