//! Building the extension for other systems, with cargo-zigbuild.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::checkout::EXTENSION;
use crate::{Checkout, Engine};

/// As old as the glibc that Godot's own builds ask for.
const GLIBC: &str = "2.28";

/// What a library can be built for, from any machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Target {
    /// The four below
    All,
    /// Linux on x86-64
    Linux,
    /// Linux on arm64
    LinuxArm64,
    /// Windows on x86-64
    Windows,
    /// macOS on both processors
    Macos,
}

/// One run of cargo-zigbuild.
struct Job {
    target: Target,
    /// Its folder in Cargo's target folder.
    triple: &'static str,
    /// The standard libraries that it needs, if not the triple's own.
    parts: Option<[&'static str; 2]>,
    library: &'static str,
}

static JOBS: [Job; 4] = [
    Job {
        target: Target::Linux,
        triple: "x86_64-unknown-linux-gnu",
        parts: None,
        library: "libsquad_ai.so",
    },
    Job {
        target: Target::LinuxArm64,
        triple: "aarch64-unknown-linux-gnu",
        parts: None,
        library: "libsquad_ai.so",
    },
    Job {
        target: Target::Windows,
        triple: "x86_64-pc-windows-gnu",
        parts: None,
        library: "squad_ai.dll",
    },
    Job {
        target: Target::Macos,
        triple: "universal2-apple-darwin",
        parts: Some(["aarch64-apple-darwin", "x86_64-apple-darwin"]),
        library: "libsquad_ai.dylib",
    },
];

/// Builds an optimised library for each target, and returns their paths. All that is missing is
/// reported first, because each build takes minutes.
pub(crate) fn build(
    checkout: &Checkout,
    targets: &[Target],
    engine: Engine,
) -> Result<Vec<PathBuf>> {
    let is_wanted = |job: &&Job| targets.contains(&job.target) || targets.contains(&Target::All);
    let jobs = Vec::from_iter(JOBS.iter().filter(is_wanted));
    let missing = missing_tools(&jobs);
    if !missing.is_empty() {
        let missing = missing.join("\n  ");
        bail!("building for other systems needs more tools. Run:\n  {missing}");
    }
    let target_dir = checkout.target_dir()?;
    (jobs
        .iter()
        .map(|job| job.run(checkout, engine, &target_dir)))
    .collect()
}

impl Job {
    fn run(&self, checkout: &Checkout, engine: Engine, target_dir: &Path) -> Result<PathBuf> {
        let target = match self.triple.contains("linux") {
            true => format!("{}.{GLIBC}", self.triple),
            false => self.triple.to_owned(),
        };
        eprintln!("Building for {target}...");
        let status = (checkout.tool("cargo-zigbuild"))
            .args(["zigbuild", "--package", EXTENSION, "--release"])
            .args(["--target", &target])
            .args(engine.cargo_flags()?)
            .status()
            .context("cannot run cargo-zigbuild")?;
        ensure!(
            status.success(),
            "the extension did not compile for {target}; Cargo's messages are above"
        );
        let dir = target_dir.join(self.triple).join("release");
        Ok(dir.join(self.library))
    }
}

/// The commands that install what is missing.
fn missing_tools(jobs: &[&Job]) -> Vec<String> {
    let mut commands = Vec::new();
    // cargo-zigbuild looks for Zig in these two places, and pip's package brings the second.
    let has_zig =
        || answer("zig", &["version"]).or_else(|| answer("python3", &["-m", "ziglang", "version"]));
    if answer("cargo-zigbuild", &["--version"]).is_none() || has_zig().is_none() {
        commands.push("pip install cargo-zigbuild ziglang".to_owned());
    }

    let triples = jobs.iter().flat_map(|job| match &job.parts {
        Some(parts) => parts.as_slice(),
        None => std::slice::from_ref(&job.triple),
    });
    let absent = Vec::from_iter(triples.copied().filter(|triple| !has_std(triple)));
    if !absent.is_empty() {
        commands.push(format!("rustup target add {}", absent.join(" ")));
    }
    commands
}

fn has_std(triple: &str) -> bool {
    let is_built_from_source = env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some();
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    is_built_from_source
        || answer(rustc, &["--print", "target-libdir", "--target", triple])
            .is_some_and(|dir| Path::new(dir.trim()).is_dir())
}

/// What a program prints, if it is there and succeeds.
fn answer(program: impl AsRef<OsStr>, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    (output.status.success()).then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
