//! The trials, and what their runs found.

use std::fmt;

use clap::ValueEnum;
use serde::Deserialize;

/// A scene to measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Bodies that are moved, with no AI
    Floor,
    /// Tuned GDScript guards
    Tuned,
    /// Plain GDScript guards
    Plain,
    /// Squads on patrol, with MOVEMENT_GLIDE
    Glide,
    /// The same with MOVEMENT_SLIDE
    Slide,
    /// Two armies of riflemen
    Firefight,
    /// The commander sees a spy and calls every squad
    Alarm,
    /// Everyone is ordered to one place
    Muster,
    /// Everyone is ordered to a place that no path leads to
    Unreachable,
    /// Squads on patrol, on plain Node3D bodies
    Nodes,
    /// The same with no body nodes, as a crowd
    Crowd,
    /// Sliding troopers who fight and hunt in a building
    Building,
    /// Three squads hunt an enemy whom they have lost
    Hunt,
    /// The same in a level ten times the size
    WideHunt,
    /// From a target stepping into view to the meter starting
    SightDelay,
    /// From a squad's order in the alarm to its moving
    AlarmDelay,
    /// The same in the muster
    MusterDelay,
    /// A world of 400 regions that come and go
    Streaming,
    /// A lift beside a mesh of 50,000 polygons
    Lift,
    /// A tile map of 10,000 cells being dug
    Digging,
}

impl Kind {
    pub(super) fn name(self) -> String {
        let value = self.to_possible_value().expect("no kind is hidden");
        value.get_name().to_owned()
    }

    pub(super) const fn with(self, units: u32) -> Trial {
        Trial { kind: self, units }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Trial {
    pub kind: Kind,
    pub units: u32,
}

impl Trial {
    pub const STANDARD: [Self; 23] = [
        Kind::Floor.with(1000),
        Kind::Tuned.with(1000),
        Kind::Plain.with(1000),
        Kind::Glide.with(1000),
        Kind::Slide.with(1000),
        Kind::Firefight.with(1000),
        Kind::Alarm.with(1000),
        Kind::Muster.with(1000),
        Kind::Unreachable.with(1000),
        Kind::Nodes.with(1000),
        Kind::Nodes.with(10_000),
        Kind::Crowd.with(1000),
        Kind::Crowd.with(10_000),
        Kind::Building.with(100),
        Kind::Hunt.with(24),
        Kind::WideHunt.with(24),
        Kind::SightDelay.with(1000),
        Kind::SightDelay.with(10_000),
        Kind::AlarmDelay.with(1000),
        Kind::MusterDelay.with(1000),
        Kind::Streaming.with(8),
        Kind::Lift.with(8),
        Kind::Digging.with(8),
    ];
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.kind.name(), self.units))
    }
}

/// What one run reported. A trial times either frames or delays.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub frame_ms: Vec<f64>,
    /// The frames of a changing level before any soldier is in it.
    pub empty_frame_ms: Vec<f64>,
    pub moved: f64,
    pub contacts: f64,
    pub messages: f64,
    pub attacks: f64,
    pub deaths: f64,
    /// How much the process grew. It is 0 where the system does not say.
    pub memory_bytes: f64,
    /// In seconds of game time.
    pub delays: Vec<f64>,
    /// Samples for which the awaited thing never happened.
    pub missed: f64,
}

impl Findings {
    pub fn mean_ms(&self) -> f64 {
        self.frame_ms.iter().sum::<f64>() / self.frame_ms.len() as f64
    }

    pub fn p99_ms(&self) -> f64 {
        quantile(&self.frame_ms, 0.99)
    }

    pub fn worst_ms(&self) -> f64 {
        quantile(&self.frame_ms, 1.0)
    }

    pub fn worst_empty_ms(&self) -> f64 {
        quantile(&self.empty_frame_ms, 1.0)
    }

    /// What soldiers add to the worst frame of a changing level.
    pub fn added_ms(&self) -> f64 {
        self.worst_ms() - self.worst_empty_ms()
    }

    pub fn median_delay(&self) -> f64 {
        quantile(&self.delays, 0.5)
    }

    /// Infinite if any sample was missed.
    pub fn worst_delay(&self) -> f64 {
        match self.missed {
            0.0 => quantile(&self.delays, 1.0),
            _ => f64::INFINITY,
        }
    }
}

/// Every run of every trial, in the order first run.
#[derive(Default)]
pub struct Results(Vec<(Trial, Vec<Findings>)>);

impl Results {
    pub fn add(&mut self, trial: Trial, findings: Findings) {
        match self.0.iter_mut().find(|(known, _)| *known == trial) {
            Some((_, runs)) => runs.push(findings),
            None => self.0.push((trial, vec![findings])),
        }
    }

    pub fn trials(&self) -> impl Iterator<Item = Trial> + '_ {
        self.0.iter().map(|&(trial, _)| trial)
    }

    /// The median of a figure over a trial's runs. `None` if it was not run or has no such figure.
    pub fn median(&self, trial: Trial, figure: impl Fn(&Findings) -> f64) -> Option<f64> {
        let (_, runs) = self.0.iter().find(|(known, _)| *known == trial)?;
        let figures: Vec<f64> = runs.iter().map(figure).collect();
        Some(quantile(&figures, 0.5)).filter(|median| !median.is_nan())
    }
}

/// The value with that share of the others below it. Not a number if there are none.
fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let index = (sorted.len() as f64 * share) as usize;
    (sorted.get(index).or(sorted.last())).map_or(f64::NAN, |&value| value)
}
