//! Getting a Godot project ready to run with the addon.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
#[cfg(unix)]
use std::os::unix::fs::symlink as symlink_dir;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::checkout::ADDON;
use crate::{Godot, files, supervise};

pub(crate) const MANIFEST: &str = "res://addons/squad_ai/squad_ai.gdextension";
/// Where Godot keeps the manifests that it has found.
pub(crate) const EXTENSION_LIST: &str = ".godot/extension_list.cfg";
const IMPORT_LIMIT: Duration = Duration::from_secs(300);

/// A folder with a `project.godot`.
#[derive(Debug, Clone)]
pub struct Project {
    dir: PathBuf,
}

impl Project {
    /// The project in `dir`, which need not exist yet.
    pub fn at(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into() }
    }

    /// The folder that `res://` stands for.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// A command that runs `godot` on this project.
    pub fn command(&self, godot: &Godot) -> Command {
        let mut command = godot.command();
        command.arg("--path").arg(&self.dir);
        command
    }

    /// The same with no window, running as fast as it can at 60 frames a game second.
    pub fn headless(&self, godot: &Godot) -> Command {
        let mut command = self.command(godot);
        command.args(["--headless", "--no-header", "--fixed-fps", "60"]);
        command
    }

    /// Makes `addon` appear in the project: as a link, so that edits made in Godot reach the
    /// original, or as a copy where links are not allowed.
    pub fn link_addon(&self, addon: &Path) -> Result<()> {
        let link = self.dir.join(ADDON);
        if fs::read_link(&link).is_ok_and(|target| target != addon) {
            // The checkout has moved. Windows counts a link to a folder as a folder.
            fs::remove_dir(&link).or_else(|_| files::remove(&link))?;
        }
        if !link.exists() {
            fs::create_dir_all(self.dir.join("addons"))
                .with_context(|| format!("cannot write in {}", self.dir.display()))?;
            // A failure leaves no link, which is dealt with next.
            let _ = symlink_dir(addon, &link);
        }
        if !link.is_symlink() {
            Self::at(link).mirror(&[("", addon)])?;
        }
        self.register_extension()
    }

    /// Makes the project a copy of some files and folders, each given after its place in the
    /// project. Later sources win. Whatever else is in the project is removed.
    pub fn mirror(&self, sources: &[(&str, &Path)]) -> Result<()> {
        let mut wanted = BTreeMap::new();
        for &(place, source) in sources {
            let place = Path::new(place);
            if source.is_file() {
                wanted.insert(place.to_owned(), source.to_owned());
                continue;
            }
            for file in files::walk(source)? {
                wanted.insert(place.join(&file), source.join(&file));
            }
        }
        for (file, source) in &wanted {
            files::copy(source, &self.dir.join(file))?;
        }
        for file in files::walk(&self.dir)? {
            let in_use = is_sidecar(&file) && wanted.contains_key(&file.with_extension(""));
            if !in_use && !wanted.contains_key(&file) {
                files::remove(&self.dir.join(file))?;
            }
        }
        Ok(())
    }

    /// Lists the extension in Godot's cache. An extension that Godot first discovers in the
    /// middle of a headless import crashes it at exit (godotengine/godot#111048).
    pub fn register_extension(&self) -> Result<()> {
        let path = self.dir.join(EXTENSION_LIST);
        let list = fs::read_to_string(&path).unwrap_or_default();
        let mut lines: Vec<&str> = list.lines().collect();
        if !lines.contains(&MANIFEST) {
            lines.push(MANIFEST);
        }
        files::write(&path, (lines.join("\n") + "\n").as_bytes())
    }

    /// Imports the project's assets and scripts, unless nothing has changed since last time.
    /// Returns what Godot printed during the latest import.
    pub fn import(&self, godot: &Godot) -> Result<String> {
        let cache = self.dir.join(".godot/squad_ai");
        let _lock = files::lock(&cache.join("import.lock"), "importing")?;
        let (stamp, log) = (cache.join("import.stamp"), cache.join("import.log"));
        if fs::read_to_string(&stamp).ok() == Some(self.fingerprint(godot)?)
            && let Ok(output) = fs::read_to_string(&log)
        {
            return Ok(output);
        }

        eprintln!("Importing {}...", self.dir.display());
        let mut command = self.command(godot);
        command.args(["--headless", "--import"]);
        let run = supervise(command, IMPORT_LIMIT, |_| {})?;
        ensure!(
            run.exit.success(),
            "{}\nGodot's import of {} {}. Delete its .godot folder and try again.",
            run.output,
            self.dir.display(),
            run.exit
        );
        files::write(&log, run.output.as_bytes())?;
        files::write(&stamp, self.fingerprint(godot)?.as_bytes())?;
        Ok(run.output)
    }

    fn fingerprint(&self, godot: &Godot) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        godot.version().hash(&mut hasher);
        for file in files::walk(&self.dir)? {
            let metadata = fs::metadata(self.dir.join(&file))?;
            (file, metadata.len(), metadata.modified()?).hash(&mut hasher);
        }
        Ok(hasher.finish().to_string())
    }
}

/// Whether this is a file that Godot writes beside another, such as `icon.svg.import`.
pub(crate) fn is_sidecar(file: &Path) -> bool {
    file.extension()
        .is_some_and(|extension| extension == "uid" || extension == "import")
}
