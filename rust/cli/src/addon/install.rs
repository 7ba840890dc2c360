//! Copying the addon into a game, over any older copy, without touching the user's own work.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Addon, RECEIPT, Receipt, name_of, receipt_of};
use crate::checkout::ADDON;
use crate::project::is_sidecar;
use crate::{Platform, Project, files};

/// An install of the addon into one game.
#[derive(Debug)]
pub struct Installation {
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

    /// Adds to `addon` the libraries that the game already has for other platforms, so that a team
    /// on several systems can share one folder. Returns those platforms.
    pub fn adopt_other_libraries(&self, addon: &mut Addon) -> Result<Vec<&'static Platform>> {
        let mut adopted = Vec::new();
        for library in Platform::all().map(|platform| platform.library) {
            let path = self.target().join("bin").join(library);
            if addon.has_library(library) || !path.is_file() {
                continue;
            }
            let contents = files::read(&path)?;
            // One that is damaged or misnamed stays unlisted, so an export warns of it.
            if let Ok(platform) = Platform::of(&path, &contents)
                && platform.library == library
            {
                addon.libraries.insert(platform, contents);
                adopted.push(platform);
            }
        }
        Ok(adopted)
    }

    /// Copies the addon in. Returns the files that were left as they are, because the user has
    /// changed them.
    pub fn carry_out(&self, addon: &Addon) -> Result<Vec<PathBuf>> {
        let target = self.target();
        let old: Receipt = fs::read(target.join(RECEIPT))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default();
        for (name, library) in addon.libraries() {
            // Windows does not let a loaded library be replaced.
            files::write(&target.join(name), library)
                .context("cannot replace the library. If the game or Godot is open, close it")?;
        }

        let sources = addon.sources()?;
        let new = receipt_of(&sources);
        let mut kept = Vec::new();
        for (name, contents) in &sources {
            let path = target.join(name);
            let present = checksum_of(&path)?;
            if present.is_none() || present.as_ref() == old.get(name) {
                files::write(&path, contents)?;
            } else if present.as_ref() != new.get(name) && !is_sidecar(&path) {
                kept.push(path);
            }
        }

        // Walking the folder, not the receipt, keeps a damaged receipt from reaching outside it.
        for file in files::walk(&target)? {
            let name = name_of(&file);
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
