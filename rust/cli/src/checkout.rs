//! The source tree, and building the extension in it.

use std::env;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{Engine, Platform, files};

/// Where the addon lives, in the checkout and in every project.
pub(crate) const ADDON: &str = "addons/squad_ai";
/// The package that builds the library.
pub(crate) const EXTENSION: &str = "squad-ai-godot";

/// Which build of the extension to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Build {
    /// Quick to rebuild. The simulation is optimised even so.
    Debug,
    /// What a game ships.
    Release,
}

/// A checkout of this repository.
#[derive(Debug, Clone)]
pub struct Checkout {
    root: PathBuf,
}

impl Checkout {
    /// The checkout that this program was compiled from.
    pub fn current() -> Self {
        let mut root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
        root.pop();
        root.pop();
        Self { root }
    }

    /// The top folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The addon's folder.
    pub fn addon(&self) -> PathBuf {
        self.root.join(ADDON)
    }

    /// The folder of the project that holds the samples.
    pub fn samples(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// Compiles the extension and returns the library's path in Cargo's target folder.
    pub fn build_extension(&self, build: Build, engine: Engine) -> Result<PathBuf> {
        let output = (self.cargo())
            .args(["build", "--package", EXTENSION])
            .arg("--message-format=json-render-diagnostics")
            .args((build == Build::Release).then_some("--release"))
            .args(engine.cargo_flags()?)
            .output()
            .context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "the extension did not compile; Cargo's messages are above"
        );
        library_in(&String::from_utf8_lossy(&output.stdout))
            .with_context(|| format!("Cargo did not report building {}", library_name()))
    }

    /// Compiles the extension and puts it in the addon's `bin` folder.
    pub fn build_addon(&self, build: Build) -> Result<()> {
        let library = self.build_extension(build, Engine::Standard)?;
        files::copy(&library, &self.addon_library()?)
    }

    /// Where [`Self::build_addon`] puts the library.
    pub fn addon_library(&self) -> Result<PathBuf> {
        Ok(self.addon().join("bin").join(Platform::host()?.library))
    }

    /// Cargo's target folder, wherever it has been moved.
    pub(crate) fn target_dir(&self) -> Result<PathBuf> {
        #[derive(Deserialize)]
        struct Metadata {
            target_directory: PathBuf,
        }

        let output = (self.cargo())
            .args(["metadata", "--format-version=1", "--no-deps"])
            .output()
            .context("cannot run cargo")?;
        let metadata: Metadata = serde_json::from_slice(&output.stdout)
            .context("cannot find Cargo's target folder; its messages are above")?;
        Ok(metadata.target_directory)
    }

    /// Cargo, run in the checkout, with its messages shown to the user.
    pub(crate) fn cargo(&self) -> Command {
        self.tool(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
    }

    /// The same for a program that runs Cargo.
    pub(crate) fn tool(&self, program: impl AsRef<OsStr>) -> Command {
        let mut tool = Command::new(program);
        tool.current_dir(&self.root).stderr(Stdio::inherit());
        forget_outer_package(&mut tool);
        tool
    }
}

/// What Cargo calls the extension on this system.
fn library_name() -> String {
    format!("{DLL_PREFIX}squad_ai{DLL_SUFFIX}")
}

/// `cargo run` and `cargo test` describe the running package in the environment. A build script
/// that watches those variables would rebuild whenever the caller changed.
fn forget_outer_package(cargo: &mut Command) {
    const PREFIXES: [&str; 3] = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_"];
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            cargo.env_remove(&name);
        }
    }
}

/// Asking Cargo where it put the library honours every way of moving the target folder.
fn library_in(cargo_messages: &str) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Artifact {
        filenames: Vec<PathBuf>,
    }

    cargo_messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
        .flat_map(|artifact| artifact.filenames)
        .find(|path| path.ends_with(library_name()))
}
