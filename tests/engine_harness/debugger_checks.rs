//! Checks of the debugging tools that take more than one process.

use std::fs;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use squad_ai_cli::{Checkout, Project, Run, supervise};
use squad_ai_core::{Event, Replay, UnitEvent};

use crate::{stage, trial, verdict};

const LIMIT: Duration = Duration::from_secs(300);

pub fn trials() -> [Trial; 2] {
    [
        trial(
            "debugger::the_tab_follows_a_running_game".into(),
            the_tab_follows_a_running_game,
        ),
        trial(
            "debugger::a_recorded_outpost_run_replays".into(),
            a_recorded_outpost_run_replays,
        ),
    ]
}

/// Opens `tests/debugger` in the editor, which plays it and hears from it on a loopback port.
fn the_tab_follows_a_running_game() -> Result<()> {
    let (godot, checkout) = (&stage::get()?.godot, Checkout::current());
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let tests = checkout.root().join("tests");
    let project = Project::at(scratch.join("debugger"));
    project.mirror(&[
        ("", &tests.join("debugger")),
        ("addons/squad_ai", &checkout.addon()),
        ("tests/harness", &tests.join("engine/harness")),
        ("tests/support", &tests.join("engine/support")),
    ])?;
    project.register_extension()?;
    // The editor would reopen the panels of the last run, and the tab must start unseen.
    let _ = fs::remove_dir_all(project.dir().join(".godot/editor"));

    let [debugger, language, adapter] = free_ports()?;
    let mut command = project.command(godot);
    stage::rehome(&mut command, &scratch.join("debugger-home"));
    command
        .args(["--headless", "--editor"])
        .args(["--debug-server", &format!("tcp://127.0.0.1:{debugger}")])
        .args(["--lsp-port", &language.to_string()])
        .args(["--dap-port", &adapter.to_string()])
        .args(["--", "story"]);
    project.import(godot)?;
    passed(&supervise(command, LIMIT, |_| {})?)
}

fn free_ports() -> Result<[u16; 3]> {
    let listen = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    let held = [listen()?, listen()?, listen()?];
    let port = |index: usize| held[index].local_addr().map(|address| address.port());
    Ok([port(0)?, port(1)?, port(2)?])
}

/// The replay checks each step's digest. Its changes of state must also be those that the game saw.
fn a_recorded_outpost_run_replays() -> Result<()> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outpost.replay");
    let _ = fs::remove_file(&file);
    let mut command = stage::get()?.script("res://tests/harness/runner.gd", "jolt");
    command.env("SQUAD_AI_RECORDING", &file);
    command.args(["res://tests/samples/record_outpost.gd", "record"]);
    let run = supervise(command, LIMIT, |_| {})?;
    passed(&run)?;
    let lines = run.output.lines();
    let seen: Vec<&str> = lines
        .filter_map(|line| line.strip_prefix("@state "))
        .collect();

    let mut replay = Replay::new(&fs::read(&file)?)?;
    let mut replayed = Vec::new();
    while let Some(events) = replay.step()? {
        for event in events {
            if let Event::Unit(unit, UnitEvent::StateChanged { to, .. }) = event {
                let name = replay.simulation().name_of(unit).unwrap_or_default();
                replayed.push(format!("{} {name}", to as u8));
            }
        }
    }
    ensure!(seen.len() > 10, "too little happened: {seen:?}");
    ensure!(
        replayed == seen,
        "the game saw {seen:?}\nthe replay gave {replayed:?}"
    );
    Ok(())
}

fn passed(run: &Run) -> Result<()> {
    let (faults, output) = (
        verdict::faults(run).join("\n"),
        verdict::excerpt(&run.output),
    );
    ensure!(faults.is_empty(), "{faults}\n\nGodot printed:\n{output}");
    Ok(())
}
