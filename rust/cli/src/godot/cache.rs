//! The per-user folder that holds fetched engines and export templates.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::setting;
use crate::files;

/// Written last and holding the fetched file's path, so a folder without it is a broken fetch.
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

    /// Opens the file kept under `name`. If it is absent or does not open, `fetch` fills an empty
    /// folder and returns the file in it.
    pub(super) fn get_or_fetch<T>(
        &self,
        name: &str,
        fetch: impl FnOnce(&Path) -> Result<PathBuf>,
        open: impl Fn(PathBuf) -> Result<T>,
    ) -> Result<T> {
        let dir = self.root.join(name);
        let ready = || open(dir.join(fs::read_to_string(dir.join(READY)).ok()?)).ok();
        if let Some(kept) = ready() {
            return Ok(kept);
        }
        let _lock = files::lock(&self.root.join(format!("{name}.lock")), "fetching Godot")?;
        if let Some(kept) = ready() {
            return Ok(kept);
        }

        // Fetched in place, because Debian's build is bound to its folder and cannot be moved.
        if dir.exists() {
            fs::remove_dir_all(&dir).with_context(|| format!("cannot clear {}", dir.display()))?;
        }
        fs::create_dir(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
        eprintln!("Fetching {name}, once, into {}", self.root.display());
        let path = fetch(&dir)?;
        let within = path.strip_prefix(&dir)?.to_string_lossy().into_owned();
        let fetched = open(path)?;
        files::write(&dir.join(READY), within.as_bytes())?;
        Ok(fetched)
    }
}
