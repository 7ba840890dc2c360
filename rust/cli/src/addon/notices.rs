//! The licences of the crates that are linked into the extension, read from the crates themselves.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::checkout::EXTENSION;
use crate::{Checkout, files};

const PREFACE: &str = "\
The Squad AI library contains the software listed here, unmodified.
Ship this file and LICENSE.txt with your game.

It also contains the Rust standard library, copyright The Rust Project Contributors,
under MIT OR Apache-2.0. Source: https://github.com/rust-lang/rust
";
/// godot-rust's crates name this licence but do not carry its text.
const MPL: &str = include_str!("../../licences/MPL-2.0.txt");
const FILE_PREFIXES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    /// Absent for our own crates.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// A list of the crates and where their source is, and then each distinct licence text once.
pub(super) fn of_linked_crates(checkout: &Checkout) -> Result<String> {
    let mut notices = String::from(PREFACE);
    let mut users_of: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for linked in linked_crates(checkout)? {
        let title = format!("{} {}", linked.name, linked.version);
        let licence = linked.license.as_deref().unwrap_or("the licence below");
        writeln!(notices, "\n{title}, under {licence}")?;
        if let Some(repository) = &linked.repository {
            writeln!(notices, "  Source: {repository}")?;
        }
        for text in linked.licence_texts()? {
            users_of.entry(text).or_default().push(title.clone());
        }
    }
    for (text, users) in users_of {
        let (rule, users) = ("=".repeat(80), users.join("\n"));
        writeln!(notices, "\n{rule}\n{users}\n{rule}\n\n{text}")?;
    }
    Ok(notices)
}

/// `cargo tree` knows what one package links, and `cargo metadata` where each crate is.
fn linked_crates(checkout: &Checkout) -> Result<Vec<Crate>> {
    let ask = |arguments: &str| {
        let output = checkout.cargo().args(arguments.split(' ')).output();
        let output = output.context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "cannot list the extension's crates; Cargo's messages are above"
        );
        Ok(String::from_utf8(output.stdout)?)
    };
    let tree = ask(&format!(
        "tree --package {EXTENSION} --target all --edges normal,no-proc-macro --prefix none"
    ))?;
    let linked: BTreeSet<(&str, &str)> = (tree.lines())
        .filter_map(|line| {
            let (name, rest) = line.split_once(" v")?;
            Some((name, rest.split(' ').next()?))
        })
        .collect();
    let Metadata { mut packages } = serde_json::from_str(&ask("metadata --format-version 1")?)?;
    packages.retain(|it| it.source.is_some() && linked.contains(&(&it.name, &it.version)));
    Ok(packages)
}

impl Crate {
    fn licence_texts(&self) -> Result<BTreeSet<String>> {
        let mut texts = BTreeSet::new();
        for entry in fs::read_dir(self.manifest_path.with_file_name(""))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            if FILE_PREFIXES.iter().any(|it| name.starts_with(it)) && entry.path().is_file() {
                let text = String::from_utf8_lossy(&files::read(&entry.path())?).into_owned();
                texts.insert(text.replace("\r\n", "\n").trim_matches('\n').to_owned());
            }
        }
        match self.license.as_deref() {
            _ if !texts.is_empty() => Ok(texts),
            Some("MPL-2.0") => Ok([MPL.trim_end().to_owned()].into()),
            _ => bail!(
                "the crate {} carries no licence text. Add it to rust/cli/licences and {}",
                self.name,
                file!()
            ),
        }
    }
}
