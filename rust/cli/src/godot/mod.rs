//! Finding a Godot to run, or fetching one.

mod cache;
mod debian;
mod official;
mod template;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::supervise;
use cache::Cache;

/// The oldest Godot that can load the extension, as in the manifest.
const OLDEST: (u32, u32) = (4, 5);
const NAMES_ON_PATH: [&str; 3] = ["godot4", "godot", "Godot"];
const BY_HAND: &str = "To do it by hand, download Godot 4.5 or newer from \
    https://godotengine.org/download and set GODOT4_BIN to the path of its executable.";

/// A Godot executable that is known to start and to be new enough.
#[derive(Debug, Clone)]
pub struct Godot {
    path: PathBuf,
    version: String,
}

impl Godot {
    /// Takes the Godot named by `GODOT4_BIN`, else one on `PATH`, else the one in the user's
    /// cache, fetching it if need be.
    pub fn obtain() -> Result<Self> {
        if let Some(path) = setting("GODOT4_BIN") {
            return Self::at(Path::new(&path)).context(
                "GODOT4_BIN does not name a usable Godot. Set it to the executable of \
                 Godot 4.5 or newer, or unset it to have one fetched.",
            );
        }
        match Self::on_path() {
            Some(godot) => Ok(godot),
            None => Self::fetch().with_context(|| format!("cannot fetch Godot. {BY_HAND}")),
        }
    }

    /// Checks the executable at `path`.
    pub fn at(path: &Path) -> Result<Self> {
        let mut command = Command::new(path);
        command.args(["--headless", "--version"]);
        let run = supervise(command, Duration::from_secs(60), |_| {})?;
        let (version, number) = run
            .output
            .lines()
            .find_map(|line| Some((line, major_and_minor(line)?)))
            .with_context(|| {
                let (path, output) = (path.display(), run.output.trim());
                format!("{path} printed no Godot version: {output}")
            })?;
        ensure!(
            number >= OLDEST && number.0 == OLDEST.0,
            "{} is version {version}",
            path.display()
        );
        Ok(Self {
            path: path.to_owned(),
            version: version.to_owned(),
        })
    }

    /// The executable.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What `--version` printed.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// A command that runs this Godot.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        // Containers run as root, and the warning about it would count as a complaint.
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        command
    }

    fn on_path() -> Option<Self> {
        env::split_paths(&env::var_os("PATH")?)
            .flat_map(|dir| NAMES_ON_PATH.map(|name| dir.join(name)))
            .map(|path| path.with_extension(env::consts::EXE_EXTENSION))
            .filter(|path| path.is_file())
            .find_map(|path| {
                Self::at(&path)
                    .inspect_err(|reason| eprintln!("Looking for another Godot: {reason:#}"))
                    .ok()
            })
    }

    fn fetch() -> Result<Self> {
        let cache = Cache::for_user()?;
        let open = |path: PathBuf| Self::at(&path);
        let wants_official = official::mirror().or(official::chosen_release()).is_some();
        match debian::codename() {
            Some(codename) if !wants_official => {
                cache.get_or_fetch("godot-debian", |dir| debian::fetch(&codename, dir), open)
            }
            _ => {
                let release = official::release()?;
                let fetch = |dir: &Path| official::fetch(&release, dir);
                cache.get_or_fetch(&format!("godot-{release}"), fetch, open)
            }
        }
    }
}

/// An environment variable, counting an empty one as unset.
fn setting(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Reads a line such as `4.6.3.stable.official.1a2b3c` or `4.5.stable.mono`.
fn major_and_minor(line: &str) -> Option<(u32, u32)> {
    let mut parts = line.split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}
