//! Summing up a series of battles.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Red,
    Blue,
    None,
}

/// One battle, as the Arena's runner reports it.
#[derive(Debug, Clone, Deserialize)]
pub(super) struct Outcome {
    pub(super) seed: u64,
    winner: Winner,
    seconds: f64,
    red_left: u32,
    blue_left: u32,
    /// Unit-seconds spent hiding and spent alive, by the number alive in the squad.
    squad_seconds: BTreeMap<u32, (f64, f64)>,
}

/// Displays at least one battle as a table.
pub(super) struct Tally<'a>(pub(super) &'a [Outcome]);

impl Tally<'_> {
    fn rate(
        &self,
        f: &mut fmt::Formatter<'_>,
        label: &str,
        counts: impl Fn(&Outcome) -> bool,
    ) -> fmt::Result {
        let count = self.0.iter().filter(|battle| counts(battle)).count();
        let percent = 100.0 * count as f64 / self.0.len() as f64;
        let [low, high] = wilson(count, self.0.len()).map(|share| 100.0 * share);
        writeln!(
            f,
            "{label:<10}{count:>8}{percent:>8.1}%{low:>8.1}% to {high:.1}%"
        )
    }

    fn hiding_by_squad_size(&self) -> BTreeMap<u32, (f64, f64)> {
        let mut sums = BTreeMap::new();
        for (&size, (hiding, alive)) in self.0.iter().flat_map(|battle| &battle.squad_seconds) {
            let sum = sums.entry(size).or_insert((0.0, 0.0));
            *sum = (sum.0 + hiding, sum.1 + alive);
        }
        sums.retain(|_, (_, alive)| *alive > 0.0);
        sums
    }
}

impl fmt::Display for Tally<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "           battles    share    95% interval")?;
        self.rate(f, "Red wins", |battle| battle.winner == Winner::Red)?;
        self.rate(f, "Blue wins", |battle| battle.winner == Winner::Blue)?;
        // Two last men who kill each other end the battle without winning it.
        self.rate(f, "Ended", |battle| {
            battle.winner != Winner::None || battle.red_left + battle.blue_left == 0
        })?;

        let seconds: f64 = self.0.iter().map(|battle| battle.seconds).sum();
        writeln!(f, "\nMean length {:.1} s", seconds / self.0.len() as f64)?;

        writeln!(f, "\nSquad size   time hiding   unit-seconds")?;
        for (size, (hiding, alive)) in self.hiding_by_squad_size().into_iter().rev() {
            let percent = 100.0 * hiding / alive;
            writeln!(f, "{size:>10}{percent:>13.1}%{alive:>15.0}")?;
        }
        Ok(())
    }
}

/// The Wilson 95% interval of a share, which unlike the normal one holds near 0 and 1.
fn wilson(successes: usize, trials: usize) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (wins, n) = (successes as f64, trials as f64);
    let centre = (wins + Z * Z / 2.0) / (n + Z * Z);
    let reach = Z / (n + Z * Z) * (wins * (n - wins) / n + Z * Z / 4.0).sqrt();
    [(centre - reach).max(0.0), (centre + reach).min(1.0)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_worked_values() {
        let tenths = |wins, trials| wilson(wins, trials).map(|share| (share * 1000.0).round());
        assert_eq!(tenths(50, 100), [404.0, 596.0]);
        assert_eq!(tenths(81, 263), [255.0, 366.0]);
        assert_eq!(tenths(0, 20), [0.0, 161.0]);
        assert_eq!(tenths(20, 20), [839.0, 1000.0]);
    }

    #[test]
    fn the_table_pools_time_across_battles_and_counts_a_mutual_kill_as_ended() {
        let battles: Vec<Outcome> = serde_json::from_str(
            r#"[
            {"seed":1,"winner":"red","seconds":30,"red_left":2,"blue_left":0,"squad_seconds":{"1":[5,10],"10":[0,50]}},
            {"seed":2,"winner":"none","seconds":40,"red_left":0,"blue_left":0,"squad_seconds":{"1":[25,30],"2":[0,0]}},
            {"seed":3,"winner":"none","seconds":140,"red_left":1,"blue_left":1,"squad_seconds":{}}
            ]"#,
        )
        .unwrap();
        let table = Tally(&battles).to_string();
        let rows: Vec<String> = table
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        assert_eq!(rows[1], "Red wins 1 33.3% 6.1% to 79.2%");
        assert_eq!(rows[2], "Blue wins 0 0.0% 0.0% to 56.1%");
        assert_eq!(rows[3], "Ended 2 66.7% 20.8% to 93.9%");
        assert_eq!(rows[5], "Mean length 70.0 s");
        assert_eq!(rows[8..], ["10 0.0% 50", "1 75.0% 40"]);
    }
}
