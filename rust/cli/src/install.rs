//! Copying the addon into a game, over any older copy, without touching the user's own work.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::checkout::{ADDON, library_name};
use crate::project::is_sidecar;
use crate::{Project, files};

/// Lists what was installed, so that the next install can tell our files from the user's.
const RECEIPT: &str = ".installed.json";

/// The checksum of each file, by its path within the addon.
type Receipt = BTreeMap<String, String>;

/// An install of the addon into one game.
#[derive(Debug)]
pub struct Installation {
    addon: PathBuf,
    game: Project,
}

impl Installation {
    /// Checks that `addon` can go into the folder `game`, before time is spent on a build.
    pub fn plan(addon: &Path, game: &Path) -> Result<Self> {
        ensure!(
            !game.is_file(),
            "{} is a file; name the folder that holds project.godot",
            game.display()
        );
        let installation = Self {
            addon: addon.to_owned(),
            game: Project::at(game),
        };
        let target = installation.target();
        ensure!(
            target.canonicalize().ok() != Some(addon.canonicalize()?),
            "{} is the addon's own source; name your game's folder",
            target.display()
        );
        Ok(installation)
    }

    /// Where the addon goes.
    pub fn target(&self) -> PathBuf {
        self.game.dir().join(ADDON)
    }

    /// Copies the addon with `library` as its extension. Returns the files that were left as
    /// they are, because the user has changed them.
    pub fn carry_out(&self, library: &Path) -> Result<Vec<PathBuf>> {
        let target = self.target();
        let old: Receipt = fs::read(target.join(RECEIPT))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default();
        files::copy(library, &target.join("bin").join(library_name()))?;

        let mut new = Receipt::new();
        let mut kept = Vec::new();
        for file in files::walk(&self.addon)? {
            if file.starts_with("bin") {
                continue;
            }
            let name = file.to_string_lossy().replace('\\', "/");
            let contents = files::read(&self.addon.join(&file))?;
            let checksum = files::checksum(&contents);
            let path = target.join(&file);
            let present = checksum_of(&path)?;
            if present.is_none() || present.as_ref() == old.get(&name) {
                files::write(&path, &contents)?;
            } else if present.as_ref() != Some(&checksum) && !is_sidecar(&file) {
                kept.push(path);
            }
            new.insert(name, checksum);
        }

        // Walking the folder, not the receipt, keeps a damaged receipt from reaching outside it.
        for file in files::walk(&target)? {
            let name = file.to_string_lossy().replace('\\', "/");
            let path = target.join(file);
            let retired = old.get(&name).filter(|_| !new.contains_key(&name));
            if retired.is_some() && retired == checksum_of(&path)?.as_ref() {
                files::remove(&path)?;
            }
        }

        files::write(&target.join(RECEIPT), &serde_json::to_vec_pretty(&new)?)?;
        if self.game.dir().join("project.godot").exists() {
            self.game.register_extension()?;
        }
        Ok(kept)
    }
}

fn checksum_of(path: &Path) -> Result<Option<String>> {
    let contents = path.exists().then(|| files::read(path)).transpose()?;
    Ok(contents.map(|contents| files::checksum(&contents)))
}
