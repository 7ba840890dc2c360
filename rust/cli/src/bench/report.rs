//! The figures, and how they stand against the project's targets.

use std::fmt::{self, Formatter};

use super::memory::CoreMemory;
use super::trial::{Findings, Kind, Results, Trial};

type Figure = fn(&Findings) -> f64;

/// A heading, the decimal places, and the figure.
type Column = (&'static str, usize, Figure);

const FRAME_COLUMNS: [Column; 8] = [
    ("mean ms", 2, Findings::mean_ms),
    ("p99 ms", 2, Findings::p99_ms),
    ("moved", 0, |run| run.moved),
    ("contacts", 0, |run| run.contacts),
    ("messages", 0, |run| run.messages),
    ("attacks", 0, |run| run.attacks),
    ("deaths", 0, |run| run.deaths),
    ("grew MB", 0, |run| run.memory_bytes / 1e6),
];

const DELAY_COLUMNS: [Column; 4] = [
    ("median s", 2, Findings::median_delay),
    ("worst s", 2, Findings::worst_delay),
    ("samples", 0, |run| run.delays.len() as f64),
    ("missed", 0, |run| run.missed),
];

const CHANGE_COLUMNS: [Column; 3] = [
    ("added ms", 2, Findings::added_ms),
    ("worst ms", 2, Findings::worst_ms),
    ("if empty", 2, Findings::worst_empty_ms),
];

#[derive(Clone, Copy)]
enum Limit {
    AtLeast(f64),
    AtMost(f64),
}

struct Target {
    what: String,
    /// `None` if its trials were not run.
    measured: Option<f64>,
    limit: Limit,
}

pub struct Report<'a> {
    pub results: &'a Results,
    pub core_memory: Vec<CoreMemory>,
}

impl Report<'_> {
    /// Lists the trials that have the first column's figure.
    fn table(&self, f: &mut Formatter, columns: &[Column]) -> fmt::Result {
        let has_figure = |&trial: &Trial| self.results.median(trial, columns[0].2).is_some();
        let trials: Vec<Trial> = self.results.trials().filter(has_figure).collect();
        if trials.is_empty() {
            return Ok(());
        }
        write!(f, "{:18}", "Trial, units")?;
        for (heading, ..) in columns {
            write!(f, "{heading:>10}")?;
        }
        for trial in trials {
            write!(f, "\n{trial:18}")?;
            for &(_, places, figure) in columns {
                let median = self.results.median(trial, figure).unwrap_or(f64::NAN);
                write!(f, "{median:10.places$}")?;
            }
        }
        writeln!(f, "\n")
    }

    fn targets(&self) -> Vec<Target> {
        use Kind::*;
        use Limit::*;
        let ratio = |above: Trial, below: Trial, figure: Figure| {
            let median = |trial| self.results.median(trial, figure);
            Some(median(above)? / median(below)?).filter(|ratio| ratio.is_finite())
        };
        let mut targets = Vec::new();
        let mut add = |what: String, measured, limit| {
            targets.push(Target {
                what,
                measured,
                limit,
            })
        };
        for (above, below, limit) in [
            (Tuned, Glide, AtLeast(4.0)),
            (Plain, Glide, AtLeast(12.0)),
            (Glide, Floor, AtMost(1.5)),
            (Plain, Slide, AtLeast(1.0)),
            (Firefight, Floor, AtMost(4.0)),
        ] {
            let measured = ratio(above.with(1000), below.with(1000), Findings::mean_ms);
            let what = format!("{} / {}, time", above.name(), below.name());
            add(what, measured, limit);
        }
        for kind in [Glide, Firefight, Alarm, Muster, Unreachable] {
            let spike = (self.results).median(kind.with(1000), |run| run.p99_ms() / run.mean_ms());
            add(format!("{}, p99 / mean", kind.name()), spike, AtMost(2.5));
        }
        let spike = (self.results).median(Building.with(100), |run| run.worst_ms() / run.mean_ms());
        add("building, worst / mean".into(), spike, AtMost(3.0));
        let crowd = ratio(Crowd.with(10_000), Tuned.with(1000), Findings::mean_ms);
        add("crowd 10000 / tuned 1000".into(), crowd, AtMost(1.0));
        let patrol = self.results.median(Glide.with(1000), Findings::mean_ms);
        for kind in [Streaming, Lift, Digging] {
            let added = self.results.median(kind.with(8), Findings::added_ms);
            let share = added.zip(patrol).map(|(added, patrol)| added / patrol);
            add(
                format!("{}, added / glide", kind.name()),
                share,
                AtMost(2.0),
            );
        }
        let growths: [(&str, Figure); 2] = [
            ("time", Findings::mean_ms),
            ("memory", |run| run.memory_bytes),
        ];
        for (name, figure) in growths {
            let growth = ratio(Crowd.with(10_000), Crowd.with(1000), figure);
            add(format!("crowd 10000 / 1000, {name}"), growth, AtMost(11.0));
        }
        for memory in &self.core_memory {
            let what = format!("{}, core KB a unit", memory.trial.kind.name());
            add(what, Some(memory.per_unit / 1e3), AtMost(4.0));
        }
        for (trial, seconds) in [
            (SightDelay.with(1000), 0.25),
            (SightDelay.with(10_000), 0.25),
            (AlarmDelay.with(1000), 1.0),
            (MusterDelay.with(1000), 1.0),
        ] {
            let worst = self.results.median(trial, Findings::worst_delay);
            add(format!("{trial}, worst s"), worst, AtMost(seconds));
        }
        targets
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.table(f, &FRAME_COLUMNS)?;
        self.table(f, &DELAY_COLUMNS)?;
        self.table(f, &CHANGE_COLUMNS)?;
        for CoreMemory {
            trial,
            level,
            per_unit,
        } in &self.core_memory
        {
            let level = level / 1e6;
            writeln!(
                f,
                "After {trial} the core holds {per_unit:.0} bytes a unit, and {level:.1} MB for the level.\n"
            )?;
        }
        self.targets().iter().try_for_each(|target| target.fmt(f))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some(measured) = self.measured else {
            return Ok(());
        };
        let (wanted, is_met) = match self.limit {
            Limit::AtLeast(least) => (format!("at least {least}"), measured >= least),
            Limit::AtMost(most) => (format!("at most {most}"), measured <= most),
        };
        let verdict = if is_met { "met" } else { "MISSED" };
        writeln!(f, "{:30}{measured:8.2}   {wanted:14}{verdict}", self.what)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report_of(runs: impl IntoIterator<Item = (Kind, Findings)>) -> Vec<String> {
        let mut results = Results::default();
        for (kind, findings) in runs {
            let trial = Trial::STANDARD.into_iter().find(|trial| trial.kind == kind);
            results.add(trial.unwrap(), findings);
        }
        let report = Report {
            results: &results,
            core_memory: Vec::new(),
        };
        let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        report.to_string().lines().map(tidy).collect()
    }

    fn steady(ms: f64) -> Findings {
        Findings {
            frame_ms: vec![ms; 600],
            ..Findings::default()
        }
    }

    #[test]
    fn a_target_is_judged_on_medians_and_left_out_if_its_trials_were_not_run() {
        let glides = [3.0, 90.0, 4.0].map(|ms| (Kind::Glide, steady(ms)));
        let lines = report_of(glides.into_iter().chain([(Kind::Floor, steady(2.0))]));
        assert!(lines.contains(&"glide / floor, time 2.00 at most 1.5 MISSED".into()));
        assert!(lines.contains(&"glide, p99 / mean 1.00 at most 2.5 met".into()));
        assert!(!lines.iter().any(|line| line.contains("tuned")));
    }

    #[test]
    fn a_changing_level_is_judged_by_what_soldiers_add_to_its_worst_frame() {
        let lift = Findings {
            frame_ms: vec![1.0, 19.0, 1.0],
            empty_frame_ms: vec![10.0, 1.0, 1.0],
            ..Findings::default()
        };
        let lines = report_of([(Kind::Glide, steady(3.0)), (Kind::Lift, lift)]);
        assert!(lines.contains(&"lift, added / glide 3.00 at most 2 MISSED".into()));
    }

    #[test]
    fn a_man_who_never_moves_misses_the_target_however_quick_the_rest() {
        let findings = Findings {
            delays: vec![0.1; 999],
            missed: 1.0,
            ..Findings::default()
        };
        let lines = report_of([(Kind::AlarmDelay, findings)]);
        assert!(lines.contains(&"alarm-delay 1000, worst s inf at most 1 MISSED".into()));
    }
}
