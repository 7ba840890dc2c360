//! The addon as a game receives it, whether it is installed or comes in a zip.

mod builds;
mod install;
mod manifest;
mod notices;
mod package;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub use builds::Builds;
pub use install::Installation;
pub use package::Package;

use crate::project::is_sidecar;
use crate::{Checkout, Engine, Platform, files};

/// Lists what was installed, so that the next install can tell our files from the user's.
const RECEIPT: &str = ".installed.json";
/// Anything else in the folder is an editor's backup, a log or the like.
const SHIPPED_KINDS: [&str; 13] = [
    "gd",
    "gdextension",
    "gdshader",
    "glb",
    "godot",
    "jpg",
    "md",
    "png",
    "ron",
    "svg",
    "tres",
    "tscn",
    "wav",
];

/// The checksum of each file, by its path within the addon.
type Receipt = BTreeMap<String, String>;

/// The contents of some files, by their paths within a folder.
type Files = BTreeMap<String, Vec<u8>>;

/// The contents of `addons/squad_ai`.
#[derive(Default)]
pub struct Addon {
    sources: Files,
    libraries: BTreeMap<&'static Platform, Vec<u8>>,
    engine: Engine,
}

impl Addon {
    /// The checkout's addon with its licences, and as yet no library.
    pub fn of(checkout: &Checkout, engine: Engine) -> Result<Self> {
        let mut sources = Self::read(&checkout.addon())?.sources;
        let licence = files::read(&checkout.root().join("LICENSE"))?;
        let notices = notices::of_linked_crates(checkout)?.into_bytes();
        sources.insert("LICENSE.txt".into(), licence);
        sources.insert("THIRD_PARTY.txt".into(), notices);
        Ok(Self {
            sources,
            engine,
            ..Self::default()
        })
    }

    /// The files of `dir` that belong in a game. Its `bin` may hold a debug build, and is left out.
    pub fn read(dir: &Path) -> Result<Self> {
        Ok(Self {
            sources: read_shipped(dir, "bin")?,
            ..Self::default()
        })
    }

    /// Adds a build of the extension.
    pub fn add_library(&mut self, path: &Path) -> Result<()> {
        let contents = files::read(path)?;
        let platform = Platform::of(path, &contents)?;
        ensure!(
            !self.has_library(platform.library),
            "{} is a second library for {}. Give one",
            path.display(),
            platform.name
        );
        self.libraries.insert(platform, contents);
        Ok(())
    }

    /// The platforms that it has a library for.
    pub fn platforms(&self) -> Vec<&'static str> {
        Vec::from_iter(self.libraries.keys().map(|platform| platform.name))
    }

    fn has_library(&self, library: &str) -> bool {
        (self.libraries.keys()).any(|platform| platform.library == library)
    }

    fn libraries(&self) -> impl Iterator<Item = (String, &[u8])> {
        let libraries = self.libraries.iter();
        libraries.map(|(platform, bytes)| (format!("bin/{}", platform.library), bytes.as_slice()))
    }

    /// All but the libraries, with a manifest that lists just those.
    fn sources(&self) -> Result<Files> {
        let mut sources = self.sources.clone();
        if let Some(text) = sources.get_mut(manifest::FILE) {
            let platforms = self.libraries.keys().copied();
            *text = manifest::listing(str::from_utf8(text)?, platforms, self.engine)?.into();
        }
        Ok(sources)
    }
}

fn receipt_of(sources: &Files) -> Receipt {
    let line = |(name, contents): (&String, &Vec<u8>)| (name.clone(), files::checksum(contents));
    sources.iter().map(line).collect()
}

/// The files of `dir` that belong in a game, apart from those in its folder `except`.
fn read_shipped(dir: &Path, except: &str) -> Result<Files> {
    let mut shipped = Files::new();
    for file in files::walk(dir)? {
        if file.starts_with(except) {
            continue;
        }
        let path = dir.join(&file);
        if is_shipped(&path) {
            shipped.insert(name_of(&file), files::read(&path)?);
        } else {
            eprintln!("Leaving out {}", path.display());
        }
    }
    Ok(shipped)
}

fn is_shipped(path: &Path) -> bool {
    if is_sidecar(path) {
        let owner: PathBuf = path.with_extension("");
        return owner.is_file() && is_shipped(&owner);
    }
    let is_hidden =
        (path.file_name()).is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let kind = path.extension().unwrap_or_default();
    !is_hidden && SHIPPED_KINDS.iter().any(|shipped| kind == *shipped)
}

/// A relative path, spelt the same on every system.
fn name_of(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/")
}
