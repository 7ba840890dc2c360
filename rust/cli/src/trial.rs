//! Setting scripted players on a profile, to see how it stands up to them.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, value_parser};
use serde::Deserialize;

use crate::{Build, Checkout, Samples, progress, series};

const RUNNER: &str = "res://trials/runner.tscn";
/// Wall-clock time allowed for each run. It only has to catch a hang.
const LIMIT_PER_RUN: Duration = Duration::from_secs(120);

/// A way to try to make soldiers look stupid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    /// Waits beside the door of a room that has a back door
    CamperDoor,
    /// The same in a roofed room with no other way in
    CamperDeadEnd,
    /// Waits round the bend of a corridor
    CamperBend,
    /// Waits at the top of the only stair
    CamperStair,
    /// Waits at the end of the only bridge
    CamperBridge,
    /// Kills a man every 4 s from beyond their sight
    Sniper,
    /// The same from a roof with no way up
    SniperRoof,
    /// Runs at the nearest man, firing
    Rusher,
    /// Outruns them, and shoots from beyond their range
    Kiter,
    /// Fires, and then stays down behind a wall
    Hider,
    /// Steps out 14 m before eight men, and stands there
    Stander,
}

/// Seeded runs of scripted players against one profile.
#[derive(Debug, Clone, Args)]
pub struct Trials {
    /// The soldiers' profile: a preset's name or a RON file
    #[arg(long, value_name = "PROFILE", default_value = "trooper")]
    pub profile: PathBuf,
    /// A player to try, and no others. It may be given more than once
    #[arg(long = "player", value_name = "PLAYER")]
    pub players: Vec<Player>,
    /// How many runs each player gets
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    pub seeds: u32,
    /// The seed of the first run
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    pub first_seed: u32,
    /// Show the runs in a window, and print no table
    #[arg(long)]
    pub watch: bool,
    /// Use an optimised extension: minutes to build once, then quicker runs
    #[arg(long)]
    pub optimised: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Killed,
    Won,
    /// The soldiers stood down.
    Left,
    Unfinished,
}

/// One run, as the runner reports it.
#[derive(Deserialize)]
struct Run {
    trial: Player,
    ending: Ending,
    flushed: bool,
    soldiers: u32,
    losses: f64,
    losses_at_one_spot: f64,
    /// Seconds from the first attack on him to the end.
    under_fire: f64,
}

impl Trials {
    /// Runs them, in one Godot per core, and returns the results as a table.
    pub fn run(&self, checkout: &Checkout) -> Result<String> {
        let profile =
            series::profile_file(&self.profile, checkout).context("cannot use the --profile")?;
        let samples = Samples::prepare(
            checkout,
            if self.optimised {
                Build::Release
            } else {
                Build::Debug
            },
        )?;
        let mut players = Player::value_variants().to_vec();
        players.retain(|player| self.players.is_empty() || self.players.contains(player));
        let arguments = |first: u64, count: u64| {
            let words = [first.to_string(), count.to_string()]
                .into_iter()
                .chain(players.iter().map(|it| it.word()));
            std::iter::once(profile.clone().into_os_string()).chain(words.map(Into::into))
        };
        let (first, count) = (u64::from(self.first_seed), u64::from(self.seeds));
        if self.watch {
            return samples
                .show(RUNNER, arguments(first, count))
                .map(|()| String::new());
        }
        let bar = progress::bar("Runs", count * players.len() as u64);
        bar.tick();
        let runs: Vec<Run> = series::on_every_core(first..first + count, |seeds| {
            let (mut command, count) = (samples.headless(RUNNER), seeds.end - seeds.start);
            command.args(arguments(seeds.start, count));
            series::reports(
                command,
                LIMIT_PER_RUN * count as u32 * players.len() as u32,
                "TRIAL ",
                &bar,
            )
        })?;
        ensure!(
            runs.len() == self.seeds as usize * players.len(),
            "Godot did not report every run"
        );
        let title = format!(
            "Scripted players against {}, seeds {first} to {}",
            self.profile.display(),
            first + count - 1
        );
        Ok(format!("{title}\n\n{}", table(&players, &runs)))
    }
}

impl Player {
    fn word(self) -> String {
        self.to_possible_value()
            .map(|value| value.get_name().to_owned())
            .unwrap_or_default()
    }
}

fn table(players: &[Player], runs: &[Run]) -> String {
    let mut text = String::from(concat!(
        "                         or    wins   left  unfin-   soldiers   at one spot   lives under fire\n",
        "player           killed flushed        alone  ished       lost   mean   most\n",
    ));
    for &player in players {
        let runs = Vec::from_iter(runs.iter().filter(|run| run.trial == player));
        let mean = |figure: &dyn Fn(&Run) -> f64| {
            runs.iter().map(|run| figure(run)).sum::<f64>() / runs.len() as f64
        };
        let share = |ending| mean(&|run| 100.0 * f64::from(run.ending == ending));
        let lives =
            (runs.iter().filter(|run| run.ending == Ending::Killed)).map(|run| run.under_fire);
        let span = lives.clone().reduce(f64::min).zip(lives.reduce(f64::max));
        _ = writeln!(
            text,
            "{:<16}{:>6.0}%{:>7.0}%{:>5.0}%{:>6.0}%{:>6.0}%{:>5.1} of{:>3}{:>7.1}{:>7}   {}",
            player.word(),
            share(Ending::Killed),
            mean(&|run| 100.0 * f64::from(run.flushed || run.ending == Ending::Killed)),
            share(Ending::Won),
            share(Ending::Left),
            share(Ending::Unfinished),
            mean(&|run| run.losses),
            runs.first().map_or(0, |run| run.soldiers),
            mean(&|run| run.losses_at_one_spot),
            runs.iter()
                .map(|run| run.losses_at_one_spot)
                .fold(0.0, f64::max),
            span.map(|(least, most)| format!("{least:.1} to {most:.1} s"))
                .unwrap_or_default(),
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_counts_a_man_who_was_flushed_and_lived_and_times_only_those_who_died() {
        let run = |ending, flushed, losses, under_fire| Run {
            trial: Player::Hider,
            ending,
            flushed,
            soldiers: 4,
            losses,
            losses_at_one_spot: losses,
            under_fire,
        };
        let runs = [
            run(Ending::Killed, false, 1.0, 2.0),
            run(Ending::Killed, true, 0.0, 5.5),
            run(Ending::Left, true, 3.0, 60.0),
            run(Ending::Won, false, 4.0, 0.5),
        ];
        let table = table(&[Player::Hider], &runs);
        let row = Vec::from_iter(table.lines().last().unwrap().split_whitespace()).join(" ");
        assert_eq!(row, "hider 50% 75% 25% 25% 0% 2.0 of 4 2.0 4 2.0 to 5.5 s");
    }
}
