//! Weighing the core, by replaying a trial in this process with an allocator that counts.

use std::alloc::System;

use anyhow::Result;
use cap::Cap;
use squad_ai_core::Replay;

use super::rig::Rig;
use super::trial::{Kind, Trial};
use crate::files;

/// Soldiers hold the least on patrol, and the most while they fight.
pub const TRIALS: [Trial; 2] = [Kind::Glide.with(1000), Kind::Firefight.with(1000)];

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

/// In bytes of heap.
#[derive(Clone, Copy)]
pub struct CoreMemory {
    pub trial: Trial,
    /// The copy of the navigation mesh, and the cover found on it.
    pub level: f64,
    /// Everything else, shared out.
    pub per_unit: f64,
}

pub fn weigh_core(rig: &Rig, trial: Trial) -> Result<CoreMemory> {
    eprintln!("Replaying {trial} to weigh the core...");
    let scratch = tempfile::tempdir()?;
    let recording = scratch.path().join("trial.ron");
    rig.run(trial, Some(&recording))?;
    let mut replay = Replay::new(&files::read(&recording)?)?;
    while replay.step()?.is_some() {}

    let mut simulation = replay.into_simulation();
    let level = freed_by(|| simulation.set_ground(Vec::new()));
    let per_unit = freed_by(|| drop(simulation)) / f64::from(trial.units);
    Ok(CoreMemory {
        trial,
        level,
        per_unit,
    })
}

fn freed_by(action: impl FnOnce()) -> f64 {
    let before = ALLOCATOR.allocated();
    action();
    before as f64 - ALLOCATOR.allocated() as f64
}
