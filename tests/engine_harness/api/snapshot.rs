//! Holds the public surface to `tests/api.txt`, which has a line for each thing that a game may
//! rely on.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result, ensure};
use squad_ai_cli::Checkout;

use super::surface::{self, Kind};
use super::{RECORD, is_recording};

const FILE: &str = "tests/api.txt";

pub fn check() -> Result<()> {
    let path = Checkout::current().root().join(FILE);
    let released = fs::read_to_string(&path).with_context(|| format!("cannot read {FILE}"))?;
    if let Some(longer) = compare(&released, &present()?, is_recording())? {
        fs::write(path, longer)?;
    }
    Ok(())
}

/// Gives the snapshot's new text, if there are additions to record.
fn compare(released: &str, present: &[String], may_record: bool) -> Result<Option<String>> {
    let released: BTreeSet<&str> = released.lines().collect();
    let present: BTreeSet<&str> = present.iter().map(String::as_str).collect();
    let list = |sign, these: &BTreeSet<&str>, others| -> String {
        let lines = these.difference(others);
        lines.map(|line| format!("{sign} {line}\n")).collect()
    };
    let (gone, added) = (
        list('-', &released, &present),
        list('+', &present, &released),
    );
    ensure!(
        gone.is_empty(),
        "games rely on what was removed or changed:\n{gone}{added}\
         Put it back, and add a new member instead. To break them on purpose, delete its line \
         from {FILE}."
    );
    ensure!(
        added.is_empty() || may_record,
        "these are not in {FILE} yet:\n{added}Record them with `{RECORD}`."
    );
    Ok((!added.is_empty()).then(|| Vec::from_iter(present).join("\n") + "\n"))
}

fn present() -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for class in surface::get()? {
        lines.push(format!("{} extends {}", class.name, class.base));
        lines.extend(class.members.iter().map(|member| {
            let keyword = match member.kind {
                Kind::Property => "var",
                Kind::Method => "func",
                Kind::Signal => "signal",
                Kind::Constant => "const",
            };
            format!("{} {keyword} {}", class.name, member.signature)
        }));
    }
    // Games refer to the kit's scenes and the presets by path.
    for file in squad_ai_cli::walk(&Checkout::current().addon())? {
        let path = file.to_string_lossy().replace('\\', "/");
        if [".tscn", ".tres", ".ron"]
            .iter()
            .any(|it| path.ends_with(it))
        {
            lines.push(format!("res://addons/squad_ai/{path}"));
        }
    }
    Ok(lines)
}

pub fn recording_never_accepts_a_change() -> Result<()> {
    let released = "A var x: int = 1\n";
    let [same, changed, new] =
        ["A var x: int = 1", "A var x: int = 2", "A var y: int = 1"].map(String::from);
    ensure!(compare(released, &[changed], true).is_err(), "a change");
    ensure!(compare(released, &[], true).is_err(), "a removal");
    let grown = [new, same];
    ensure!(compare(released, &grown, false).is_err(), "an addition");
    let recorded = compare(released, &grown, true)?;
    ensure!(recorded.as_deref() == Some("A var x: int = 1\nA var y: int = 1\n"));
    Ok(())
}
