//! The per-user folder that holds fetched engines.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::{Godot, setting};
use crate::files;

/// Written last and holding the executable's path, so a folder without it is a broken fetch.
const READY: &str = "ready";

pub(super) struct Cache {
    root: PathBuf,
}

impl Cache {
    pub(super) fn for_user() -> Result<Self> {
        let root = match setting("SQUAD_AI_CACHE") {
            Some(dir) => path::absolute(dir)?,
            None => dirs::cache_dir()
                .context("this user has no cache folder; set SQUAD_AI_CACHE to one")?
                .join("squad-ai"),
        };
        Ok(Self { root })
    }

    /// Returns the engine kept under `name`. If it is absent or does not start, `fetch` fills an
    /// empty folder and returns the executable in it.
    pub(super) fn get_or_fetch(
        &self,
        name: &str,
        fetch: impl FnOnce(&Path) -> Result<PathBuf>,
    ) -> Result<Godot> {
        let dir = self.root.join(name);
        if let Some(godot) = ready_in(&dir) {
            return Ok(godot);
        }
        let _lock = files::lock(&self.root.join(format!("{name}.lock")), "fetching Godot")?;
        if let Some(godot) = ready_in(&dir) {
            return Ok(godot);
        }

        // Fetched in place, because Debian's build is bound to its folder and cannot be moved.
        if dir.exists() {
            fs::remove_dir_all(&dir).with_context(|| format!("cannot clear {}", dir.display()))?;
        }
        fs::create_dir(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        eprintln!("Fetching Godot, once, into {}", dir.display());
        let godot = Godot::at(&fetch(&dir)?)?;
        let executable = godot.path().strip_prefix(&dir)?.to_string_lossy();
        files::write(&dir.join(READY), executable.as_bytes())?;
        eprintln!("Fetched Godot {}", godot.version());
        Ok(godot)
    }
}

fn ready_in(dir: &Path) -> Option<Godot> {
    let executable = fs::read_to_string(dir.join(READY)).ok()?;
    Godot::at(&dir.join(executable)).ok()
}
