//! Seeded runs of a scene with no window, shared out among the cores.

use std::num::NonZero;
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use serde::de::DeserializeOwned;
use squad_ai_core::{Preset, Profile};

use crate::{Checkout, Severity, complaints, files, supervise};

/// The absolute path of a preset or of the user's file, once it is known to be valid.
pub fn profile_file(choice: &Path, checkout: &Checkout) -> Result<PathBuf> {
    let path = match choice.to_str().and_then(Preset::named) {
        Some(preset) => checkout
            .addon()
            .join(format!("presets/{preset:?}.ron").to_lowercase()),
        None => path::absolute(choice)?,
    };
    ensure!(
        path.is_file(),
        "there is no file {}; name a RON file, or a preset such as trooper, easy, normal or hard",
        path.display()
    );
    Profile::from_ron_bytes(&files::read(&path)?)
        .map_err(|error| anyhow!("{}:{}: {}", choice.display(), error.line, error.cause))?;
    Ok(path)
}

/// Runs a share of `seeds` on each core, and joins the results in order.
pub fn on_every_core<T: Send>(
    seeds: Range<u64>,
    run: impl Fn(Range<u64>) -> Result<Vec<T>> + Sync,
) -> Result<Vec<T>> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let workers =
            Vec::from_iter(share_out(seeds, cores as u64).map(|share| scope.spawn(|| run(share))));
        let mut results = Vec::new();
        for worker in workers {
            results.extend(worker.join().expect("a worker does not panic")?);
        }
        Ok(results)
    })
}

/// Runs Godot, and reads the JSON of each line that starts with `prefix`.
pub fn reports<T: DeserializeOwned>(
    command: Command,
    limit: Duration,
    prefix: &str,
    bar: &ProgressBar,
) -> Result<Vec<T>> {
    let run = supervise(command, limit, |line| {
        if line.starts_with(prefix) {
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
    (run.output
        .lines()
        .filter_map(|line| line.strip_prefix(prefix)))
    .map(|json| serde_json::from_str(json).with_context(|| format!("cannot read {json}")))
    .collect()
}

/// Splits `seeds` into at most `parts` runs of nearly equal length.
fn share_out(seeds: Range<u64>, parts: u64) -> impl Iterator<Item = Range<u64>> {
    let cut = move |part| seeds.start + (seeds.end - seeds.start) * part / parts;
    (0..parts)
        .map(move |part| cut(part)..cut(part + 1))
        .filter(|share| !share.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_is_run_once_whatever_the_cores() {
        for (seeds, cores) in [(1, 8), (7, 2), (100, 3), (16, 16)] {
            let run: Vec<u64> = share_out(5..5 + seeds, cores).flatten().collect();
            assert_eq!(run, (5..5 + seeds).collect::<Vec<_>>());
        }
        assert_eq!(share_out(1..2, 8).count(), 1);
    }
}
