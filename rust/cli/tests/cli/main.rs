//! The command line, as a user meets it.

mod battle;
mod features;
#[cfg(target_os = "linux")]
mod fetch;
mod install;
mod package;
mod project;
mod replay;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn squad_ai() -> Command {
    Command::new(env!("CARGO_BIN_EXE_squad-ai"))
}

/// What a command printed when it failed, as it must have.
#[track_caller]
fn refusal(output: Output) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success(), "it succeeded: {message}");
    assert!(!message.contains("panicked"), "{message}");
    message
}

#[track_caller]
fn assert_mentions(message: &str, phrase: &str) {
    assert!(message.contains(phrase), "no \"{phrase}\" in:\n{message}");
}

fn write(path: impl AsRef<Path>, text: &str) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn read(path: impl AsRef<Path>) -> Option<String> {
    fs::read_to_string(path).ok()
}
