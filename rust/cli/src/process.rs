//! Running Godot under watch.
//!
//! Godot's exit code says little: a script error does not end it and a crash can hang it.
//! So every unattended run has a deadline, and its output is read for complaints.

use std::fmt;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// How a supervised process ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// By itself, or by crashing.
    Finished(ExitStatus),
    /// It was killed after this long.
    TimedOut(Duration),
}

impl Exit {
    /// Whether the process ended by itself with code 0.
    pub fn success(self) -> bool {
        matches!(self, Self::Finished(status) if status.success())
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished(status) => write!(f, "ended with {status}"),
            Self::TimedOut(limit) => write!(f, "timed out after {} s", limit.as_secs()),
        }
    }
}

/// A finished run.
#[derive(Debug, Clone)]
pub struct Run {
    /// How it ended.
    pub exit: Exit,
    /// Standard output and standard error, in the order written, without colour codes.
    pub output: String,
}

/// Runs `command` to its end or until `limit`, showing each line of output to `on_line`.
pub fn supervise(
    mut command: Command,
    limit: Duration,
    mut on_line: impl FnMut(&str),
) -> Result<Run> {
    let deadline = Instant::now() + limit;
    let (reader, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // The command holds our copy of the pipe's writing end, which would keep it open for ever.
    drop(command);

    let lines = read_lines(reader);
    let mut output = String::new();
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(line) = lines.recv_timeout(left)
    {
        on_line(&line);
        output.push_str(&line);
        output.push('\n');
    }
    let exit = wait_or_kill(&mut child, deadline)?.map_or(Exit::TimedOut(limit), Exit::Finished);
    Ok(Run { exit, output })
}

fn read_lines(pipe: io::PipeReader) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        for line in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            let plain = console::strip_ansi_codes(line.trim_end()).into_owned();
            if sender.send(plain).is_err() {
                break;
            }
        }
    });
    receiver
}

fn wait_or_kill(child: &mut Child, deadline: Instant) -> io::Result<Option<ExitStatus>> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        if Instant::now() >= deadline {
            child.kill()?;
            child.wait()?;
            return Ok(None);
        }
        thread::sleep(Duration::from_millis(2));
    }
}

/// How bad a [`Complaint`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// `push_warning`, or the engine's own.
    Warning,
    /// An engine error, script error, leak, panic or crash.
    Error,
}

/// A line in which Godot reports that something is wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Complaint<'a> {
    /// How bad it is.
    pub severity: Severity,
    /// The whole line.
    pub line: &'a str,
}

/// Picks the complaints out of Godot's output.
pub fn complaints(output: &str) -> impl Iterator<Item = Complaint<'_>> {
    const ERROR_PREFIXES: [&str; 4] = ["ERROR:", "SCRIPT ERROR:", "SHADER ERROR:", "USER ERROR:"];
    const ERROR_PHRASES: [&str; 4] = [
        "leaked at exit",
        "were leaked",
        "Program crashed",
        "panicked at",
    ];
    output.lines().filter_map(|line| {
        let severity = if ERROR_PREFIXES.iter().any(|text| line.starts_with(text))
            || ERROR_PHRASES.iter().any(|text| line.contains(text))
        {
            Severity::Error
        } else if line.starts_with("WARNING:") || line.starts_with("USER WARNING:") {
            Severity::Warning
        } else {
            return None;
        };
        Some(Complaint { severity, line })
    })
}
