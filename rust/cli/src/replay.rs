//! Playing a recording back without Godot, and telling what the soldiers decided.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use squad_ai_core::{
    Event, MessageKind, ObjectiveEvent, Replay, Simulation, UnitEvent, UnitId, VERSION,
};

/// Writes a line to `out` for each decision in the recording, then a verdict.
pub fn replay(file: &Path, out: &mut impl Write) -> Result<()> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let in_file = |error| anyhow!("{}: {error}", file.display());
    let mut replay = Replay::new(&bytes).map_err(in_file)?;
    let made_by = replay.made_by();
    if made_by != VERSION {
        writeln!(
            out,
            "This recording was made by Squad AI {made_by}, and this is {VERSION}. Its soldiers may decide otherwise."
        )?;
    }
    let mut steps = 0_u64;
    while let Some(events) = replay.step().map_err(in_file)? {
        steps += 1;
        let simulation = replay.simulation();
        for line in events
            .iter()
            .filter_map(|event| describe(event, simulation))
        {
            // Names come from the file, which must not get to drive the terminal.
            let line = line.replace(char::is_control, " ");
            writeln!(out, "{:8.2}  {line}", simulation.now())?;
        }
    }
    let seconds = replay.simulation().now();
    writeln!(
        out,
        "All {steps} steps ({seconds:.1} s) were decided as recorded."
    )?;
    Ok(())
}

/// `None` for what is too frequent to be worth reading.
fn describe(event: &Event, simulation: &Simulation) -> Option<String> {
    let name = |unit: &UnitId| simulation.name_of(*unit).unwrap_or("(gone)");
    Some(match event {
        Event::Unit(unit, event) => {
            let what = match event {
                UnitEvent::StateChanged { from, to } => {
                    format!("{from:?} -> {to:?}. {}", simulation.explain(*unit))
                }
                UnitEvent::RankChanged(rank) => format!("rank {rank:?}"),
                UnitEvent::PlanChanged(plan) => format!("plan {plan:?}"),
                UnitEvent::PanicChanged(true) => "panics".into(),
                UnitEvent::AttackRequested(body) => {
                    format!("attacks {}", simulation.body_name(*body)?)
                }
                UnitEvent::BodyFound(body) => {
                    format!("finds {} dead", simulation.body_name(*body)?)
                }
                UnitEvent::MessageSent(message) => match message.kind {
                    MessageKind::StatusRequest | MessageKind::Ok => return None,
                    kind => format!("radios {kind:?} to {}", name(&message.receiver)),
                },
                _ => return None,
            };
            format!("{}: {what}", name(unit))
        }
        Event::Objective(_, ObjectiveEvent::SlotAssigned { unit, slot }) => {
            format!("{}: takes slot {slot}", name(unit))
        }
        Event::Objective(_, ObjectiveEvent::Completed(unit)) => {
            format!("{}: completes the objective", name(unit))
        }
        Event::Objective(..) => return None,
    })
}
